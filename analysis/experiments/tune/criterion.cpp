#include "analysis/experiments/tune/criterion.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/estimates/difference.hpp"
#include "analysis/experiments/contrast.hpp"

namespace sandtable::analysis {
namespace {

// How strongly one estimate runs low when the other runs high. A game has one outcome, so for two outcomes that is
// known. Other measures are not tallied against each other, so they get the worst case.
double opposition(double first, double second, bool are_outcomes) {
  const double rest = (1 - first) * (1 - second);
  return are_outcomes && rest > 0 ? std::min(std::sqrt(first * second / rest), 1.0) : 1;
}

}  // namespace

std::string Criterion::name() const { return minus ? quantity.name + " - " + minus->name : quantity.name; }

std::string Criterion::title() const { return minus ? quantity.title + " less " + minus->title : quantity.title; }

std::vector<Quantity> Criterion::quantities() const {
  return minus ? std::vector{quantity, *minus} : std::vector{quantity};
}

Amount Criterion::amount(const Estimate& estimate) const {
  return minus ? change_of(quantity.percent, estimate) : amount_of(quantity, estimate);
}

// The two intervals are combined end by end, as in Newcombe's interval for a difference of proportions.
Estimate Criterion::estimate(const rules::Program& program, Evidence evidence) const {
  const Estimate first = estimate_named(program, quantity.name, evidence);
  if (!minus) return first;
  const Estimate second = estimate_named(program, minus->name, evidence);
  const bool are_outcomes = std::ranges::all_of(quantities(), [&](const Quantity& one) {
    const std::optional<Quantity> here = quantity_named(program.plan, one.name);
    return here && measure_of(program.plan, *here).kind == rules::MeasureInfo::Kind::outcome;
  });
  const double opposed = opposition(first.value, second.value, are_outcomes);
  const auto joined = [&](double a, double b) { return std::sqrt(a * a + b * b + 2 * opposed * a * b); };
  const double value = first.value - second.value;
  return {value, value - joined(first.value - first.low, second.high - second.value),
          value + joined(first.high - first.value, second.value - second.low),
          joined(first.standard_error, second.standard_error),
          first.is_rough() || second.is_rough() ? Support::few_games : Support::sound};
}

}  // namespace sandtable::analysis
