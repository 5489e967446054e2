#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analysis/estimates/limits_met.hpp"
#include "analysis/estimates/rough.hpp"
#include "analysis/experiments/compare/compare.hpp"
#include "analysis/experiments/compare/compare_charts.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::analysis {
namespace {

using Presence = ComparedMeasure::Presence;

std::string compared_verdict(const ComparedMeasure& measure) {
  if (measure.presence == Presence::base_only) return "base only";
  if (measure.presence == Presence::variant_only) return "variant only";
  return std::string(verdict_of(measure.difference, measure.real));
}

// To two digits, as it is only a guide. There is none for a change that may be luck.
std::optional<std::uint64_t> games_at_a_table(const ComparedMeasure& measure) {
  const double games = measure.difference.games_to_notice();
  if (!measure.real || !(games < 1e18)) return std::nullopt;
  const double unit = std::pow(10, std::max(0.0, std::floor(std::log10(games)) - 1));
  return static_cast<std::uint64_t>(std::round(games / unit) * unit);
}

std::string change_sentence(const ComparedMeasure& measure) {
  const Difference& difference = measure.difference;
  const std::string name = rules::in_quotes(measure.quantity.title);
  const std::string base = show_value(amount_of(measure.quantity, difference.base));
  const std::string variant = show_value(amount_of(measure.quantity, difference.variant));
  if (measure.presence != Presence::both) {
    const bool in_base = measure.presence == Presence::base_only;
    return fmt::format("only the {} has {}, at {}.", in_base ? "base" : "variant", name, in_base ? base : variant);
  }
  if (difference.identical) return fmt::format("{} stays at {}: not one game differed.", name, base);
  if (std::isnan(difference.p_value)) {
    return fmt::format("{} goes from {} to {}, on too few games to judge.", name, base, variant);
  }
  const std::string change = fmt::format("{} goes from {} to {} ({})", name, base, variant,
                                         show(change_of(measure.quantity.percent, difference.change)));
  const std::optional<std::uint64_t> games = games_at_a_table(measure);
  if (!games) return change + (measure.real ? ", a real change." : ", which is within noise.");
  return fmt::format("{}. That is real, and at a table it would take about {} of each version to notice.", change,
                     show_count(*games, "game"));
}

std::string count_sentence(const ComparedVariant& variant, const std::string& already_told) {
  const auto real = std::ranges::count_if(variant.measures, &ComparedMeasure::real);
  if (real == 0) return fmt::format("None of the {} measures changed by more than noise.", variant.measures.size());
  const ComparedMeasure& plainest = *std::ranges::find_if(variant.measures, &ComparedMeasure::real);
  const std::string count = fmt::format("{} of {} measures really changed", real, variant.measures.size());
  if (plainest.quantity.name == already_told) return count + ", and none more plainly.";
  return count + ". Most plainly, " + change_sentence(plainest);
}

void add_compare_findings(Report& report, const CompareRequest& request, const Comparison& comparison) {
  for (std::size_t i = 0; i < request.variants.size(); ++i) {
    const ComparedVariant& variant = comparison.variants[i];
    if (request.variants[i].rules_hash == request.base.rules_hash) {
      report.findings.push_back(
          fmt::format("The variant ({}) has the same rules as the base, so every difference is "
                      "exactly 0.",
                      request.variants[i].name));
      continue;
    }
    if (variant.measures.empty()) continue;
    const ComparedMeasure* first = comparison.leading.empty() ? nullptr : variant.find(comparison.leading.front());
    if (first == nullptr) first = &variant.measures.front();
    report.findings.push_back(fmt::format("With {}, {}", request.variants[i].name, change_sentence(*first)));
    if (request.variants.size() == 1 && variant.measures.size() > 1) {
      report.findings.push_back(count_sentence(variant, first->quantity.name));
    }
  }
}

DataRow displayed_change(const ComparedMeasure& measure) {
  const Quantity& quantity = measure.quantity;
  const Difference& difference = measure.difference;
  const std::optional<std::uint64_t> games = games_at_a_table(measure);
  const auto bare = [&](const Estimate& estimate) { return show_value(amount_of(quantity, estimate)); };
  return {quantity.name,
          bare(difference.base),
          bare(difference.variant),
          change_of(quantity.percent, difference.identical ? certain(0) : difference.change),
          compared_verdict(measure),
          games ? Datum(show_count(*games)) : Datum()};
}

// A terminal gets about a screen: the leading measures, any that one version lacks, and the plainest real changes.
void add_change_tables(Report& report, const std::string& name, const Comparison& comparison,
                       const ComparedVariant& variant) {
  DisplayTable all{.title = name + ": easiest to notice first",
                   .columns = {"measure", "base", "variant", "difference", "verdict", "to notice"},
                   .shown = Shown::files_only};
  DisplayTable brief = all;
  brief.shown = Shown::terminal_only;
  const std::size_t most_real = comparison.variants.size() == 1 ? 10 : 4;
  std::size_t real = 0;
  for (const ComparedMeasure& measure : variant.measures) {
    all.rows.push_back(displayed_change(measure));
    const bool leading = std::ranges::find(comparison.leading, measure.quantity.name) != comparison.leading.end();
    const bool unsplit_alone = measure.presence != Presence::both && measure.quantity.cell.labels.empty();
    if ((measure.real && ++real <= most_real) || leading || unsplit_alone) brief.rows.push_back(all.rows.back());
  }
  if (const std::size_t hidden = all.rows.size() - brief.rows.size(); hidden > 0) {
    brief.caption = fmt::format("{} more measures are in --csv and --html; --measure picks any.", hidden);
  }
  report.blocks.emplace_back(std::move(brief));
  report.blocks.emplace_back(std::move(all));
}

DataTable compare_data(const CompareRequest& request, const Comparison& comparison) {
  std::vector<DataRow> rows;
  for (std::size_t i = 0; i < comparison.variants.size(); ++i) {
    for (const ComparedMeasure& measure : comparison.variants[i].measures) {
      const Difference& difference = measure.difference;
      const auto in_unit = [&](double value) { return amount_of(measure.quantity, certain(value)); };
      const auto changed = [&](double value) { return change_of(measure.quantity.percent, certain(value)); };
      const std::optional<std::uint64_t> games = games_at_a_table(measure);
      rows.push_back({measure.quantity.name, in_unit(difference.base.value), in_unit(difference.variant.value),
                      changed(difference.change.value), changed(difference.change.low), changed(difference.change.high),
                      compared_verdict(measure), games ? Datum(static_cast<std::int64_t>(*games)) : Datum(),
                      difference.effect_size(), difference.p_value, difference.pairing_gain(),
                      in_unit(difference.base.low), in_unit(difference.base.high), in_unit(difference.variant.low),
                      in_unit(difference.variant.high), request.variants[i].name});
    }
  }
  return {{"measure", "base", "variant", "difference", "low", "high", "verdict", "games_to_notice", "effect_size",
           "p_value", "pairing_gain", "base_low", "base_high", "variant_low", "variant_high", "variant_name"},
          rows_from(std::move(rows))};
}

void add_compare_warnings(Report& report, const CompareRequest& request, const Comparison& comparison) {
  const auto add_limits = [&](const Version& version, const sim::Tally& tally) {
    for (const std::string& warning : limit_warnings(limits_met(version.program.plan, tally))) {
      report.warnings.push_back(version.name + ": " + warning);
    }
  };
  add_limits(request.base, comparison.base);
  for (std::size_t i = 0; i < request.variants.size(); ++i)
    add_limits(request.variants[i], comparison.variants[i].tally);
  RoughMeasures rough;
  for (const ComparedVariant& variant : comparison.variants) {
    for (const ComparedMeasure& measure : variant.measures) {
      const bool asked = !request.measures.empty();
      rough.add(measure.quantity.name, measure.difference.change,
                asked ? RoughMeasures::Interest::asked : RoughMeasures::Interest::listed);
    }
  }
  std::ranges::move(rough.warnings(" in its difference"), std::back_inserter(report.warnings));
  const std::string games = show_count(comparison.base.games);
  if (comparison.stopped) {
    report.warnings.push_back(fmt::format("interrupted: these results are from the first {} games only", games));
  } else if (!comparison.precise) {
    const bool capped = comparison.base.games == request.effort.trials;
    report.warnings.push_back(fmt::format("--precision was not reached in {} games{}", games,
                                          capped ? "; raise --trials" : ", as a mean differed in none of them"));
  }
}

}  // namespace

Report compare_report(const CompareRequest& request, const Comparison& comparison) {
  Report report{.title = request.base.program.title};
  report.subtitle = fmt::format("{}{} games of each version on the same dice, seed {}; the base is {}",
                                comparison.stopped ? "INTERRUPTED after " : "", show_count(comparison.base.games),
                                request.effort.seed, request.base.name);
  add_compare_findings(report, request, comparison);
  for (Chart& chart : compare_charts(request, comparison)) report.blocks.emplace_back(std::move(chart));
  for (std::size_t i = 0; i < request.variants.size(); ++i) {
    add_change_tables(report, request.variants[i].name, comparison, comparison.variants[i]);
    report.facts.push_back({fmt::format("variant_{}_rules_hash", i + 1), request.variants[i].rules_hash});
  }
  report.notes = {
      "Intervals are 95%. 'Real' allows for the number of measures compared. 'To notice' is the games of each "
      "version that would show the change at a table, four times in five."};
  report.data = compare_data(request, comparison);
  add_compare_warnings(report, request, comparison);
  return report;
}

}  // namespace sandtable::analysis
