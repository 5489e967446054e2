#include "analysis/estimates/quantity.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <set>

#include "analysis/estimates/distribution.hpp"
#include "rules/text/lists.hpp"
#include "rules/text/numbers.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::analysis {
namespace {

using MeasureKind = rules::MeasureInfo::Kind;

struct Statistic {
  Quantity::Kind kind;
  const char* name;
  const char* title;
};

constexpr std::array<Statistic, 4> named_statistics{{{Quantity::Kind::median, "median", "median"},
                                                     {Quantity::Kind::p95, "p95", "95th percentile"},
                                                     {Quantity::Kind::p99, "p99", "99th percentile"},
                                                     {Quantity::Kind::longest, "longest", "longest"}}};

Quantity quantity_of_cell(const rules::MeasurePlan& plan, rules::Cell cell) {
  const rules::Series& series = plan.series[cell.series];
  const rules::MeasureInfo& measure = plan.measures[series.measure];
  std::string title = measure.title;
  for (std::size_t axis = 0; axis < cell.labels.size(); ++axis) {
    title += ", " + (series.axes[axis].named_in_cells ? series.axes[axis].name + " " : "") + cell.labels[axis];
  }
  std::string name = cell.name;
  return {Quantity::Kind::ratio, std::move(name), std::move(title), measure.percent, std::move(cell)};
}

bool is_whole_distribution(const rules::MeasurePlan& plan, int series) {
  return plan.measures[plan.series[series].measure].kind == MeasureKind::distribution &&
         plan.series[series].axes.size() == 1;
}

Quantity statistic_of(const rules::MeasurePlan& plan, int series, Quantity::Kind kind, const std::string& name,
                      const std::string& title) {
  const rules::MeasureInfo& mean = plan.measures[plan.measures[plan.series[series].measure].mean];
  // The measure may be split by a label of the same name, which keeps it.
  const bool taken = rules::find_cell(plan, mean.name + "." + name).has_value();
  return {kind, mean.name + (taken ? ".statistic." : ".") + name, mean.title + (taken ? ", overall " : ", ") + title,
          kind == Quantity::Kind::at_least, rules::Cell{.series = series}};
}

Quantity deviation_of(const rules::MeasurePlan& plan, int series) {
  return statistic_of(plan, series, Quantity::Kind::sd, "sd", "standard deviation");
}

Quantity share_of_at_least(const rules::MeasurePlan& plan, int series, int least) {
  Quantity share = statistic_of(plan, series, Quantity::Kind::at_least, fmt::format("at_least.{}", least),
                                fmt::format("at least {}", least));
  share.least = least;
  return share;
}

// None, unless the series is the whole of a distribution.
std::vector<Quantity> statistics_of_series(const rules::MeasurePlan& plan, int series) {
  if (!is_whole_distribution(plan, series)) return {};
  std::vector<Quantity> found;
  found.reserve(named_statistics.size());
  for (const Statistic& one : named_statistics)
    found.push_back(statistic_of(plan, series, one.kind, one.name, one.title));
  return found;
}

bool is_split_finely(const rules::Series& series) {
  return std::ranges::any_of(series.axes, [](const rules::Axis& axis) {
    return axis.kind == rules::Axis::Kind::figure || axis.kind == rules::Axis::Kind::number;
  });
}

// Either a slip of spelling, or a word left out, as in "hit_rate.Ann" for "hit_rate.figure.Ann".
std::string likely_measure(std::string_view typed, const std::vector<std::string>& names) {
  const std::size_t dot = typed.find('.');
  const auto longer = std::ranges::find_if(names, [&](const std::string& name) {
    return dot != std::string_view::npos && name.starts_with(typed.substr(0, dot + 1)) &&
           name.ends_with(typed.substr(dot));
  });
  return longer != names.end() ? *longer : rules::closest(typed, names);
}

[[noreturn]] void refuse_measure(const rules::MeasurePlan& plan, std::string_view name, std::string_view option) {
  std::vector<std::string> names;
  std::vector<std::string> parts;
  for (const Quantity& quantity : list_quantities(plan)) {
    names.push_back(quantity.name);
    if (quantity.name.starts_with(std::string(name) + ".")) parts.push_back(quantity.name);
  }
  if (!parts.empty()) {
    throw rules::BadInput(fmt::format("{}: {} is not one measure but several{}", option, rules::in_quotes(name),
                                      rules::suggestion("", parts)));
  }
  std::vector<std::string> families;
  for (const rules::MeasureInfo& measure : plan.measures) {
    if (measure.kind != MeasureKind::automatic) families.push_back(measure.name);
    if (measure.name != name) names.push_back(measure.name);
  }
  const std::string likely = likely_measure(name, names);
  throw rules::BadInput(fmt::format(
      "{}: unknown measure {}; {}", option, rules::in_quotes(name),
      likely.empty()
          ? fmt::format("these rules have {}, and 'sandtable run --all' shows their parts", fmt::join(families, ", "))
          : "did you mean " + rules::in_quotes(likely) + "?"));
}

}  // namespace

const rules::MeasureInfo& measure_of(const rules::MeasurePlan& plan, const Quantity& quantity) {
  const rules::MeasureInfo& measure = plan.measures[plan.series[quantity.cell.series].measure];
  return quantity.kind == Quantity::Kind::ratio ? measure : plan.measures[measure.mean];
}

std::vector<Quantity> list_quantities(const rules::MeasurePlan& plan, const std::vector<rules::RowId>& seen) {
  std::vector<rules::Cell> cells = rules::list_cells(plan, seen);
  std::vector<Quantity> all;
  auto cell = cells.begin();
  for (int series = 0; series < std::ssize(plan.series); ++series) {
    std::ranges::move(statistics_of_series(plan, series), std::back_inserter(all));
    for (; cell != cells.end() && cell->series == series; ++cell) all.push_back(quantity_of_cell(plan, *cell));
  }
  return all;
}

std::vector<Quantity> further_statistics(const rules::MeasurePlan& plan, const std::vector<rules::RowId>& seen) {
  std::vector<Quantity> all;
  for (int series = 0; series < std::ssize(plan.series); ++series) {
    if (!is_whole_distribution(plan, series)) continue;
    all.push_back(deviation_of(plan, series));
    for (const rules::RowId row : seen) {
      if (row.counter == plan.series[series].top) all.push_back(share_of_at_least(plan, series, row.key));
    }
  }
  return all;
}

std::vector<Quantity> default_quantities(const rules::MeasurePlan& plan) {
  std::vector<Quantity> all = list_quantities(plan);
  std::erase_if(all, [&](const Quantity& quantity) {
    return measure_of(plan, quantity).kind == MeasureKind::automatic ||
           is_split_finely(plan.series[quantity.cell.series]);
  });
  return all;
}

std::vector<Quantity> leading_quantities(const rules::MeasurePlan& plan) {
  constexpr std::size_t few = 3;
  std::vector<Quantity> wins;
  std::vector<Quantity> headlines;
  std::vector<Quantity> first;
  for (const Quantity& quantity : default_quantities(plan)) {
    const rules::MeasureInfo& measure = measure_of(plan, quantity);
    const std::size_t splits = quantity.cell.labels.size() - (measure.kind == MeasureKind::share ? 1 : 0);
    if (measure.kind == MeasureKind::outcome) {
      if (splits == 1) wins.push_back(quantity);
    } else if (splits == 0) {
      if (measure.headline) headlines.push_back(quantity);
      if (first.size() < few) first.push_back(quantity);
    }
  }
  std::ranges::move(headlines.empty() ? first : headlines, std::back_inserter(wins));
  return wins;
}

std::optional<Quantity> quantity_named(const rules::MeasurePlan& plan, std::string_view name) {
  if (auto cell = rules::find_cell(plan, name)) return quantity_of_cell(plan, std::move(*cell));
  for (int series = 0; series < std::ssize(plan.series); ++series) {
    if (!is_whole_distribution(plan, series)) continue;
    std::vector<Quantity> statistics = statistics_of_series(plan, series);
    statistics.push_back(deviation_of(plan, series));
    if (const std::optional<int> least = rules::parse_whole_number(name.substr(name.rfind('.') + 1)))
      statistics.push_back(share_of_at_least(plan, series, *least));
    for (Quantity& statistic : statistics) {
      if (statistic.name == name) return std::move(statistic);
    }
  }
  return std::nullopt;
}

Quantity find_quantity(const rules::MeasurePlan& plan, std::string_view name, std::string_view option) {
  if (auto found = quantity_named(plan, rules::composed(name))) return std::move(*found);
  refuse_measure(plan, name, option);
}

std::vector<Quantity> quantities_called(const rules::MeasurePlan& plan, std::string_view typed,
                                        const std::vector<rules::RowId>& seen) {
  const std::string name = rules::composed(typed);
  if (auto one = quantity_named(plan, name)) return {std::move(*one)};
  const std::string start = name.ends_with('*') ? name.substr(0, name.size() - 1) : name + ".";
  std::vector<Quantity> found = list_quantities(plan, seen);
  std::erase_if(found, [&](const Quantity& quantity) { return !quantity.name.starts_with(start); });
  return found;
}

bool has_numbered_cells(const rules::MeasurePlan& plan, std::string_view name) {
  std::vector<rules::RowId> zeros;
  zeros.reserve(plan.series.size());
  for (const rules::Series& series : plan.series) zeros.push_back({series.top, 0});
  std::ranges::sort(zeros);
  return quantities_called(plan, name, zeros).size() > quantities_called(plan, name).size();
}

std::vector<std::string> rejoin_names(const rules::MeasurePlan& plan, const std::vector<std::string>& pieces) {
  return rules::rejoin_at_commas(pieces, [&](const std::string& name) {
    return !quantities_called(plan, name).empty() || has_numbered_cells(plan, name);
  });
}

std::vector<Quantity> select_quantities(const rules::MeasurePlan& plan, const std::vector<std::string>& names,
                                        std::string_view option, const std::vector<rules::RowId>& seen) {
  std::vector<Quantity> chosen;
  std::set<std::string> taken;
  for (const std::string& name : rejoin_names(plan, names)) {
    std::vector<Quantity> found = quantities_called(plan, name, seen);
    if (found.empty()) refuse_measure(plan, name, option);
    for (Quantity& quantity : found) {
      if (taken.insert(quantity.name).second) chosen.push_back(std::move(quantity));
    }
  }
  return chosen;
}

Estimate estimate(const rules::MeasurePlan& plan, const Quantity& quantity, Evidence evidence) {
  const rules::Series& series = plan.series[quantity.cell.series];
  if (quantity.kind == Quantity::Kind::ratio) {
    const rules::MeasureInfo& measure = plan.measures[series.measure];
    const bool parts_a_whole = measure.kind == MeasureKind::share || measure.kind == MeasureKind::distribution;
    return evidence.ratio(quantity.cell.top, quantity.cell.bottom,
                          {measure.never_negative, measure.percent || parts_a_whole});
  }
  const Distribution distribution(series, evidence);
  if (quantity.kind == Quantity::Kind::longest) return distribution.longest();
  if (quantity.kind == Quantity::Kind::sd) return distribution.standard_deviation();
  if (quantity.kind == Quantity::Kind::at_least)
    return distribution.share(quantity.least, std::numeric_limits<int>::max());
  if (quantity.kind == Quantity::Kind::median) return distribution.quantile(0.5);
  return distribution.quantile(quantity.kind == Quantity::Kind::p95 ? 0.95 : 0.99);
}

Amount amount_of(const Estimate& estimate, bool percent) {
  const Unit unit = percent ? Unit::percent : Unit::number;
  if (estimate.support == Support::nearly) {
    return {.value = std::nextafter(estimate.value, 0.5), .unit = unit};
  }
  if (estimate.low == estimate.high) return {.value = estimate.value, .unit = unit, .rough = estimate.is_rough()};
  return {estimate.value, estimate.low, estimate.high, unit, estimate.is_rough()};
}

Amount amount_of(const Quantity& quantity, const Estimate& estimate) { return amount_of(estimate, quantity.percent); }

}  // namespace sandtable::analysis
