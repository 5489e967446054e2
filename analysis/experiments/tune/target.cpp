#include "analysis/experiments/tune/target.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <span>

#include "rules/text/numbers.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::analysis {
namespace {

using Relation = Target::Relation;

constexpr double endless = std::numeric_limits<double>::infinity();
constexpr double noise = 1e-9;

struct Sign {
  std::string_view text;
  Relation relation;
};

// Longer spellings come first.
constexpr std::array<Sign, 8> signs{{{"<=", Relation::at_most},
                                     {">=", Relation::at_least},
                                     {"==", Relation::equal},
                                     {"≤", Relation::at_most},
                                     {"≥", Relation::at_least},
                                     {"=", Relation::equal},
                                     {"<", Relation::at_most},
                                     {">", Relation::at_least}}};

constexpr std::array<std::string_view, 4> tolerance_marks{"+/-", "+-", "±", ":"};

[[noreturn]] void refuse_target(std::string_view argument, std::string_view cause) {
  throw rules::BadInput(fmt::format("--target {}: {}", rules::printable(argument), cause));
}

// In "50%+-1" the 1 is a percentage too.
double target_number(std::string_view text, std::string_view argument) {
  text = rules::trimmed(text);
  if (text.ends_with('%')) text.remove_suffix(1);
  const std::optional<double> number = rules::parse_number(text);
  if (!number) refuse_target(argument, rules::in_quotes(text) + " is not a number such as 0.5 or 50%");
  return *number;
}

void read_amounts(Target& target, std::string_view text, std::string_view argument) {
  const auto in_unit = [&](std::string_view part, bool percent) {
    return target_number(part, argument) / (percent || part.find('%') != std::string_view::npos ? 100 : 1);
  };
  for (const std::string_view mark : tolerance_marks) {
    const std::size_t at = text.find(mark);
    if (at == std::string_view::npos) continue;
    if (target.relation != Relation::equal) refuse_target(argument, "a limit is one number; only = takes a tolerance");
    const std::string_view first = text.substr(0, at);
    const double second = in_unit(text.substr(at + mark.size()), first.find('%') != std::string_view::npos);
    const bool is_range = mark == ":";
    // "50+-3%" is a percentage throughout, but "0.5+-3%" is not.
    const bool is_percentage = is_range || (target.criterion.quantity.percent && target_number(first, argument) > 1);
    target.value = in_unit(first, is_percentage && text.ends_with('%'));
    target.typed_tolerance = is_range ? (second - target.value) / 2 : second;
    if (*target.typed_tolerance <= 0) {
      refuse_target(argument, is_range ? "the range is empty; write LO:HI" : "the tolerance must be above 0");
    }
    if (is_range) target.value += *target.typed_tolerance;
    return;
  }
  target.value = in_unit(text, false);
}

// What follows the sign, if it is a measure and not a number. False if it is not.
bool read_other_measure(Target& target, std::string_view text, const rules::MeasurePlan& plan,
                        std::string_view argument) {
  std::string_view name = rules::trimmed(text);
  if (name.empty() || std::string_view("0123456789+-.,:").find(name.front()) != std::string_view::npos) return false;
  std::string tolerance;
  for (const std::string_view mark : std::span(tolerance_marks).first(3)) {
    const std::size_t at = name.rfind(mark);
    if (at == std::string_view::npos || quantity_named(plan, name)) continue;
    tolerance = name.substr(at);
    name = rules::trimmed(name.substr(0, at));
  }
  const Quantity& first = target.criterion.quantity;
  const Quantity& second = target.criterion.minus.emplace(find_quantity(plan, name, "--target"));
  if (first.name == second.name) refuse_target(argument, "a measure always equals itself; name two");
  if (first.percent != second.percent) {
    refuse_target(argument, fmt::format("{} is a rate and {} is not, so they cannot be set against each other",
                                        rules::in_quotes((first.percent ? first : second).name),
                                        rules::in_quotes((first.percent ? second : first).name)));
  }
  read_amounts(target, "0" + tolerance, argument);
  if (first.percent && target.typed_tolerance.value_or(0) >= 1) {
    refuse_target(argument, "any two rates are as near as that; write two points as 0.02 or 2%");
  }
  return true;
}

void check_possible(const Target& target, const rules::MeasureInfo& measure, std::string_view argument) {
  const std::string name = rules::in_quotes(target.criterion.quantity.name);
  if (measure.never_negative && target.value < 0 && target.relation != Relation::at_least) {
    refuse_target(argument, fmt::format("no setting can meet that, as {} is never below 0", name));
  }
  // A designer's own rate may pass 100%, but a bare 60 far more likely means 60%.
  const bool meant = measure.kind == rules::MeasureInfo::Kind::ratio && argument.find('%') != std::string_view::npos;
  if (target.criterion.quantity.percent && target.value > 1 && !meant) {
    refuse_target(argument,
                  fmt::format("that is impossible, as {} is a rate from 0 to 1; write half as 0.5 or 50%", name));
  }
}

Target parse_target(std::string_view argument, const rules::MeasurePlan& plan) {
  for (const Sign& sign : signs) {
    const std::size_t at = argument.rfind(sign.text);
    if (at == std::string_view::npos || at == 0) continue;
    Target target{.relation = sign.relation};
    target.criterion.quantity = find_quantity(plan, rules::trimmed(argument.substr(0, at)), "--target");
    const std::string_view rest = argument.substr(at + sign.text.size());
    if (read_other_measure(target, rest, plan, argument)) return target;
    read_amounts(target, rest, argument);
    check_possible(target, measure_of(plan, target.criterion.quantity), argument);
    return target;
  }
  refuse_target(argument, R"(write MEASURE=V, "MEASURE<=V" or "MEASURE>=V"; a shell needs the quotes round < and >)");
}

double tolerance_at(double level, bool percent) {
  if (percent) return std::clamp(std::min(level, std::abs(1 - level)) / 10, 0.001, 0.01);
  return level == 0 ? 0.01 : std::abs(level) / 50;
}

double usual_tolerance(const Target& target) {
  const double tolerance = tolerance_at(target.level.value_or(target.value), target.criterion.quantity.percent);
  if (!target.level) return tolerance;
  // A level comes from play, so only its first digit counts.
  const double place = std::pow(10, std::floor(std::log10(tolerance)));
  return std::round(tolerance / place) * place * (target.criterion.minus ? 2 : 1);
}

double error_of(const Estimate& result) { return std::isnan(result.half_width()) ? 0 : result.half_width() / z_95; }

// So that exact results which differ only in their last digits tie.
double without_noise(double tolerances) { return std::round(tolerances / noise) * noise; }

}  // namespace

double Target::tolerance() const { return typed_tolerance.value_or(usual_tolerance(*this)); }

double Target::resolution() const { return std::min(tolerance(), usual_tolerance(*this)) / 4; }

Span Target::accepted() const {
  if (is_objective()) return {-endless, endless};
  if (relation == Relation::at_most) return {-endless, value + noise};
  if (relation == Relation::at_least) return {value - noise, endless};
  return {value - tolerance() - noise, value + tolerance() + noise};
}

Span Target::aim(double margin, bool whole) const {
  // A percentile is a whole number, and one that sits on its limit is safely there.
  if (criterion.quantity.kind != Quantity::Kind::ratio || is_objective()) return accepted();
  const double inset = relation == Relation::equal && !typed_tolerance && !whole ? tolerance() / 2 : margin;
  const double kept = relation == Relation::equal ? std::min(inset, tolerance() / 2) : inset;
  Span span{accepted().low + kept, accepted().high - kept};
  if (criterion.minus) return span;
  if (value >= 0) span.high = std::max(span.high, 0.0);
  if (criterion.quantity.percent && value <= 1) span.low = std::min(span.low, 1.0);
  return span;
}

std::string Target::text() const {
  const Quantity& quantity = criterion.quantity;
  const std::string title = rules::in_quotes(quantity.title);
  if (is_objective()) return (relation == Relation::highest ? "the highest " : "the lowest ") + title;
  const double scale = quantity.percent ? 100 : 1;
  const std::string other = criterion.minus ? rules::in_quotes(criterion.minus->title)
                                            : fmt::format("{:.6g}{}", value * scale, quantity.percent ? "%" : "");
  if (relation != Relation::equal) {
    return fmt::format("{} at {} {}", title, relation == Relation::at_most ? "most" : "least", other);
  }
  if (criterion.minus) return fmt::format("{} = {}, within {}", title, other, tolerance_text());
  return fmt::format("{} = {} ± {:.6g}", title, other, tolerance() * scale);
}

std::string Target::tolerance_text() const {
  if (!criterion.quantity.percent) return fmt::format("{:.6g}", tolerance());
  const std::string points = fmt::format("{:.6g}", tolerance() * 100);
  return points + (points == "1" ? " point" : " points");
}

std::vector<Target> parse_targets(const std::vector<std::string>& arguments, const rules::MeasurePlan& plan) {
  std::vector<Target> targets;
  for (const std::string& argument : arguments) {
    const Target target = parse_target(argument, plan);
    for (const Target& earlier : targets) {
      const Span a = earlier.accepted();
      const Span b = target.accepted();
      if (earlier.criterion.name() == target.criterion.name() && (a.high < b.low || b.high < a.low)) {
        refuse_target(argument, "no setting can meet both that and " + rules::printable(earlier.text()));
      }
    }
    targets.push_back(target);
  }
  return targets;
}

Aims::Aims(const std::vector<Target>& targets, const std::vector<double>& margins) {
  const Target& last = targets.back();
  if (last.is_objective()) cost_sign_ = last.relation == Relation::lowest ? 1 : -1;
  for (std::size_t i = 0; i < targets.size(); ++i) {
    aims_.push_back(targets[i].aim(margins[i], last.is_objective()));
    tolerances_.push_back(targets[i].tolerance());
  }
}

double Aims::miss(const std::vector<Estimate>& results, double doubt) const {
  double squares = 0;
  for (std::size_t i = 0; i < aims_.size(); ++i) {
    if (i >= results.size() || !results[i].has_value()) return endless;
    const double outside = std::max(aims_[i].low - results[i].value, results[i].value - aims_[i].high);
    const double miss = std::max(0.0, outside + doubt * error_of(results[i])) / tolerances_[i];
    squares += miss * miss;
  }
  return without_noise(std::sqrt(squares));
}

Score Aims::score(const std::vector<Estimate>& results, double doubt, double change) const {
  Score score{.miss = miss(results, doubt), .change = change};
  if (cost_sign_ == 0 || score.miss == endless) return score;
  const Estimate& result = results[aims_.size() - 1];
  score.cost = without_noise((cost_sign_ * result.value + doubt * error_of(result)) / tolerances_.back());
  return score;
}

}  // namespace sandtable::analysis
