#include "analysis/experiments/run/run_results.hpp"

#include <algorithm>

namespace sandtable::analysis {
namespace {

std::vector<const Measured*> measured_in(const RunResults& results, const rules::Series& series, bool ratios) {
  const auto number = static_cast<int>(&series - results.plan.series.data());
  const auto series_of = [](const Measured& measured) { return measured.quantity.cell.series; };
  std::vector<const Measured*> found;
  for (auto measured = std::ranges::lower_bound(results.all, number, {}, series_of);
       measured != results.all.end() && series_of(*measured) == number; ++measured) {
    if ((measured->quantity.kind == Quantity::Kind::ratio) == ratios) found.push_back(&*measured);
  }
  return found;
}

}  // namespace

std::vector<Measured> measure_each(const rules::MeasurePlan& plan, std::vector<Quantity> quantities,
                                   Evidence evidence) {
  std::vector<Measured> measured;
  measured.reserve(quantities.size());
  for (Quantity& quantity : quantities) {
    const Estimate found = estimate(plan, quantity, evidence);
    measured.push_back({std::move(quantity), found});
  }
  return measured;
}

RunResults::RunResults(const rules::MeasurePlan& measure_plan, Evidence known)
    : plan(measure_plan), evidence(known), all(measure_each(plan, list_quantities(plan, evidence.seen()), evidence)) {}

std::vector<const Measured*> RunResults::cells(const rules::Series& series) const {
  return measured_in(*this, series, true);
}

std::vector<const Measured*> RunResults::statistics(const rules::Series& series) const {
  return measured_in(*this, series, false);
}

bool RunResults::is_headline(const rules::Series& series) const {
  const rules::MeasureInfo& own = measure(series);
  return own.headline || (own.mean >= 0 && plan.measures[own.mean].headline);
}

}  // namespace sandtable::analysis
