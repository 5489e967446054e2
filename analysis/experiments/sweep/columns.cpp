#include "analysis/experiments/sweep/columns.hpp"

#include <algorithm>
#include <set>

namespace sandtable::analysis {
namespace {

bool have_same_cells(const rules::MeasurePlan& one, const rules::MeasurePlan& other) {
  return std::ranges::equal(one.measures, other.measures, {}, &rules::MeasureInfo::name, &rules::MeasureInfo::name) &&
         std::ranges::equal(one.series, other.series, [](const rules::Series& left, const rules::Series& right) {
           return left.measure == right.measure && left.top == right.top && left.bottom == right.bottom &&
                  std::ranges::equal(left.axes, right.axes, [](const rules::Axis& ours, const rules::Axis& theirs) {
                    return ours.name == theirs.name && ours.labels == theirs.labels &&
                           ours.splits_divisor == theirs.splits_divisor;
                  });
         });
}

class ColumnList {
 public:
  void add(const rules::MeasurePlan& plan, const Quantity& quantity, bool leads) {
    if (!names_.insert(quantity.name).second) return;
    const bool wins =
        measure_of(plan, quantity).kind == rules::MeasureInfo::Kind::outcome && !quantity.cell.labels.empty();
    columns.push_back({quantity.name, quantity.title, quantity.percent, leads, wins});
  }

  std::vector<SweepColumn> columns;

 private:
  std::set<std::string> names_;
};

void add_default_columns(ColumnList& list, const rules::MeasurePlan& plan) {
  const std::vector<Quantity> leaders = leading_quantities(plan);
  for (const Quantity& quantity : default_quantities(plan)) {
    list.add(plan, quantity, std::ranges::find(leaders, quantity.name, &Quantity::name) != leaders.end());
  }
}

}  // namespace

std::vector<SweepColumn> choose_columns(const std::vector<rules::Program>& programs, std::vector<std::string> names,
                                        const RowsMet& rows_met) {
  ColumnList list;
  for (std::size_t which = 0; names.empty() && which < programs.size(); ++which) {
    if (which > 0 && have_same_cells(programs[which].plan, programs[which - 1].plan)) continue;
    add_default_columns(list, programs[which].plan);
  }
  for (const rules::Program& program : programs) names = rejoin_names(program.plan, names);
  for (const std::string& name : names) {
    bool known = false;
    for (const rules::Program& program : programs) {
      const bool is_family = !quantity_named(program.plan, name) && has_numbered_cells(program.plan, name);
      const std::vector<rules::RowId> seen = is_family ? rows_met(program) : std::vector<rules::RowId>{};
      for (const Quantity& quantity : quantities_called(program.plan, name, seen)) {
        list.add(program.plan, quantity, true);
        known = true;
      }
    }
    if (!known) find_quantity(programs.front().plan, name, "--measure");
  }
  return list.columns;
}

ColumnReader::ColumnReader(std::vector<SweepColumn> columns, rules::MeasurePlan usual)
    : columns_(std::move(columns)), usual_(std::move(usual)), usual_quantities_(find_in(usual_)) {}

ColumnReader::Found ColumnReader::find_in(const rules::MeasurePlan& plan) const {
  Found found;
  found.reserve(columns_.size());
  for (const SweepColumn& column : columns_) found.push_back(quantity_named(plan, column.name));
  return found;
}

std::vector<Estimate> ColumnReader::read(const rules::MeasurePlan& plan, Evidence evidence) const {
  const Found unusual = have_same_cells(plan, usual_) ? Found{} : find_in(plan);
  std::vector<Estimate> estimates;
  estimates.reserve(columns_.size());
  for (const std::optional<Quantity>& quantity : unusual.empty() ? usual_quantities_ : unusual) {
    estimates.push_back(quantity ? estimate(plan, *quantity, evidence) : Estimate{});
  }
  return estimates;
}

std::vector<SideWins> wins_of_sides(const rules::MeasurePlan& plan, Evidence evidence) {
  const auto series = std::ranges::find_if(plan.series, [&](const rules::Series& one) {
    return plan.measures[one.measure].kind == rules::MeasureInfo::Kind::outcome && one.axes.size() == 1;
  });
  std::vector<SideWins> wins;
  for (std::int32_t side = 0; series != plan.series.end() && side < std::ssize(series->axes[0].labels); ++side) {
    const Estimate share = evidence.ratio({series->top, side}, rules::bottom_row(*series, side), {.fraction = true});
    if (share.has_value()) wins.push_back({series->axes[0].labels[side], {share.value, share.low, share.high}});
  }
  return wins;
}

PointResult conclude_point(const PointPart& whole, const ColumnReader& reader) {
  return {.point = whole.point,
          .values = whole.values,
          .estimates = reader.read(whole.plan, whole.tally),
          .met = limits_met(whole.plan, whole.tally),
          .wins = wins_of_sides(whole.plan, whole.tally),
          .method = whole.method};
}

}  // namespace sandtable::analysis
