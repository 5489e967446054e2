#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "analysis/estimates/rough.hpp"
#include "analysis/experiments/sensitivity/sensitivity.hpp"
#include "analysis/experiments/sensitivity/spread.hpp"
#include "analysis/sheet/wording.hpp"
#include "rules/text/lists.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::analysis {
namespace {

constexpr std::size_t effects_on_a_screen = 12;

std::string range_source_name(Factor::Source source) {
  if (source == Factor::Source::plausible) return "plausible";
  if (source == Factor::Source::usual) return "default";
  return source == Factor::Source::typed ? "typed" : "rival";
}

std::string factor_range(const Factor& factor) {
  if (factor.source == Factor::Source::rival) return "rival";
  return factor.from() + " to " + factor.to() + (factor.source == Factor::Source::usual ? " *" : "");
}

std::string effect_phrase(const Quantity& quantity, const Effect& effect) {
  const Factor& factor = effect.factor;
  const std::string change = show(change_of(quantity.percent, effect.difference.change));
  if (factor.source == Factor::Source::rival) return fmt::format("the rival {} ({})", factor.name, change);
  return fmt::format("{} ({} from {} to {})", factor.name, change, factor.from(), factor.to());
}

// Whether the intervals settle that one effect is the larger.
bool is_larger(const Effect& effect, const Effect& other) {
  const Estimate& ours = effect.difference.change;
  const Estimate& theirs = other.difference.change;
  return std::abs(ours.value) - std::abs(theirs.value) > ours.half_width() + theirs.half_width();
}

std::string ranking_sentence(const Quantity& quantity, const MeasureEffects& measure, bool guesses) {
  std::vector<std::string> largest;
  const Effect* first = nullptr;
  for (const Effect& effect : measure.effects) {
    if (!effect.real || largest.size() == 3) continue;
    if (largest.empty()) first = &effect;
    largest.push_back(effect_phrase(quantity, effect));
  }
  const std::string subject =
      guesses && !measure.readings.empty()
          ? "It"
          : fmt::format("{}, today {},", rules::in_quotes(quantity.title), show(amount_of(quantity, measure.today)));
  if (first == nullptr) return subject + " is moved by nothing here more than by noise.";
  const char* verb = guesses ? "rests" : "depends";
  const bool has_rival = std::ranges::any_of(measure.effects, [&](const Effect& effect) {
    return &effect != first && !std::isnan(effect.difference.change.half_width()) && !is_larger(*first, effect);
  });
  if (has_rival) {
    return fmt::format("{} {} on {}. Which rule matters most is unsure.", subject, verb,
                       rules::listed_with_and(largest));
  }
  std::string sentence = fmt::format("{} {} most on {}", subject, verb, largest.front());
  if (largest.size() > 1)
    sentence += fmt::format(", and also on {}", fmt::join(largest.begin() + 1, largest.end(), " and "));
  return sentence + ".";
}

// An effect compares only the two ends, so it understates a factor whose peak or trough lies between them.
std::optional<std::string> turning_note(const Quantity& quantity, const MeasureEffects& measure) {
  std::vector<std::string> names;
  for (const Effect& effect : measure.effects) {
    const Estimate& from = effect.difference.base;
    const Estimate& to = effect.difference.variant;
    if (effect.factor.labelled) continue;
    if (measure.today.low > std::max(from.high, to.high) || measure.today.high < std::min(from.low, to.low)) {
      names.push_back(effect.factor.name);
    }
  }
  if (names.empty()) return std::nullopt;
  return fmt::format("Both ends of {} move {} the same way from today, so the effect understates it: sweep it.",
                     fmt::join(names, ", "), rules::in_quotes(quantity.title));
}

Chart tornado_chart(const Quantity& quantity, const MeasureEffects& measure, Shown shown) {
  Chart chart{.kind = Chart::Kind::tornado,
              .title = quantity.title + ", at each end of each range",
              .label_title = "rule",
              .value_title = quantity.title,
              .series = {{"low end"}, {"high end"}},
              .reference = measure.centre.value,
              .shown = shown};
  if (!measure.centre.has_value()) chart.reference.reset();
  chart.caption = fmt::format("The line is {}, {}.", measure.readings.empty() ? "today's value" : "the mean reading",
                              show_value(amount_of(quantity, measure.centre)));
  for (const Effect& effect : measure.effects) {
    if (chart.labels.size() == (shown == Shown::terminal_only ? effects_on_a_screen : 30)) break;
    if (effect.difference.identical) continue;
    chart.labels.push_back(effect.factor.name + (effect.factor.labelled ? ": " + factor_range(effect.factor) : ""));
    chart.series[0].values.push_back(amount_of(quantity, effect.difference.base));
    chart.series[1].values.push_back(amount_of(quantity, effect.difference.variant));
    chart.marked.push_back(effect.real);
  }
  return chart;
}

DisplayTable effects_table(const Quantity& quantity, const MeasureEffects& measure, Shown shown) {
  DisplayTable table{.title = "Effect on " + rules::in_quotes(quantity.title) + ", largest first",
                     .columns = {"name", "basis", "today", "range", "effect", "verdict"},
                     .shown = shown};
  const std::size_t most = shown == Shown::terminal_only ? effects_on_a_screen : measure.effects.size();
  std::size_t idle = 0;
  bool defaulted = false;
  for (const Effect& effect : measure.effects) {
    idle += effect.difference.identical ? 1 : 0;
    if (table.rows.size() == most || (effect.difference.identical && shown == Shown::terminal_only)) continue;
    const Factor& factor = effect.factor;
    table.rows.push_back(
        {factor.name, written(factor.basis), factor.today, factor_range(factor),
         change_of(quantity.percent, effect.difference.identical ? certain(0) : effect.difference.change),
         std::string(verdict_of(effect.difference, effect.real))});
    table.marked.push_back(factor.basis == rules::Basis::assumed);
    defaulted = defaulted || factor.source == Factor::Source::usual;
  }
  if (const std::size_t hidden = measure.effects.size() - table.rows.size(); hidden > 0) {
    table.caption = fmt::format("{} more are in --csv and --html; {} of them changed no game. ", hidden, idle);
  }
  if (defaulted) {
    table.caption +=
        "* No plausible range is written, so a number moves by a quarter of itself and a band's top by a "
        "twentieth of the dice.";
  }
  return table;
}

DataTable sensitivity_data(const SensitivityRequest& request, const Sensitivity& found) {
  std::vector<DataRow> rows;
  for (std::size_t i = 0; i < found.measures.size(); ++i) {
    const Quantity& quantity = request.measures[i];
    const auto in_unit = [&](double value) { return amount_of(quantity, certain(value)); };
    const auto changed = [&](double value) { return change_of(quantity.percent, certain(value)); };
    for (const auto& [factor, difference, real] : found.measures[i].effects) {
      const auto datum = factor.labelled ? label_datum : typed_datum;
      rows.push_back({factor.name, written(factor.basis), changed(difference.change.value),
                      changed(difference.change.low), changed(difference.change.high), quantity.name,
                      std::string(verdict_of(difference, real)), datum(factor.today), datum(factor.from()),
                      datum(factor.to()), range_source_name(factor.source), in_unit(found.measures[i].today.value),
                      in_unit(difference.base.value), in_unit(difference.variant.value)});
    }
  }
  return {{"name", "basis", "effect", "low", "high", "measure", "verdict", "today", "from", "to", "range", "at_today",
           "at_from", "at_to"},
          rows_from(std::move(rows))};
}

}  // namespace

Report sensitivity_report(const SensitivityRequest& request, const Sensitivity& found) {
  const bool guesses = request.readings > 0;
  Report report{.title = request.program.title};
  report.subtitle = fmt::format("{}{} rules moved {}, {} games at each end, seed {}",
                                found.stopped ? "INTERRUPTED: " : "", request.factors.size(),
                                guesses ? "together" : "one at a time", show_count(request.trials), request.seed);
  RoughMeasures rough;
  for (std::size_t i = 0; i < found.measures.size(); ++i) {
    const Quantity& quantity = request.measures[i];
    const MeasureEffects& measure = found.measures[i];
    rough.add(quantity.name, measure.today, RoughMeasures::Interest::asked);
    report_spread(report, request.program.plan, quantity, measure);
    report.findings.push_back(ranking_sentence(quantity, measure, guesses));
    for (const Shown shown : {Shown::terminal_only, Shown::files_only}) {
      if (Chart chart = tornado_chart(quantity, measure, shown); !chart.labels.empty())
        report.blocks.emplace_back(std::move(chart));
      report.blocks.emplace_back(effects_table(quantity, measure, shown));
    }
    if (const auto note = turning_note(quantity, measure); note && !guesses) report.notes.push_back(*note);
  }
  report.notes.push_back(
      fmt::format("An effect is the change from the low end to the high end, {}. Intervals are 95%; "
                  "'real' allows for the number of effects.",
                  guesses ? "averaged over the other guesses" : "with all else as it is today"));
  report.data = sensitivity_data(request, found);
  if (guesses) report.facts.push_back({"readings", static_cast<std::int64_t>(found.finished)});
  report.warnings = limit_warnings(found.limits);
  std::ranges::move(rough.warnings(), std::back_inserter(report.warnings));
  report.warnings.insert(report.warnings.end(), found.warnings.begin(), found.warnings.end());
  if (found.stopped) {
    report.warnings.push_back(fmt::format("interrupted: only {} of {} {} were finished", found.finished,
                                          guesses ? request.readings : request.factors.size(),
                                          guesses ? "readings" : "rules"));
  }
  return report;
}

}  // namespace sandtable::analysis
