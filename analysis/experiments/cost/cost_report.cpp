#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "analysis/estimates/quantity.hpp"
#include "analysis/experiments/cost/cost.hpp"
#include "analysis/experiments/matchups/matchup_findings.hpp"
#include "analysis/experiments/matchups/matchups_report.hpp"
#include "rules/text/lists.hpp"

namespace sandtable::analysis {
namespace {

std::string price_verdict_text(PriceVerdict verdict) {
  constexpr std::array<const char*, 6> words{"anchor", "fair", "bargain", "dear", "unsure", "new"};
  return words.at(static_cast<std::size_t>(verdict));
}

Datum price_or_blank(int price) { return price == 0 ? Datum{} : Datum{std::int64_t{price}}; }

std::string verdicts_on_prices(const CostRequest& request, const Pricing& pricing) {
  const auto those = [&](const std::string& lead, PriceVerdict verdict) {
    std::vector<std::string> names;
    for (std::size_t profile = 0; profile < pricing.prices.size(); ++profile) {
      const FairPrice& price = pricing.prices[profile];
      if (price.verdict != verdict) continue;
      std::string& name = names.emplace_back(request.list.names()[profile]);
      if (!price.is_known() || verdict == PriceVerdict::fair || verdict == PriceVerdict::unsure) continue;
      const int today = request.pricing.today.prices[profile];
      name += today == 0 ? fmt::format(" (fair at {})", price.printed)
                         : fmt::format(" ({}, fair at {})", today, price.printed);
    }
    return names.empty() ? "" : fmt::format(" {}: {}.", lead, rules::listed_with_and(names));
  };
  return fmt::format("The anchor is {}, at {} points.", request.list.names()[pricing.anchor],
                     pricing.prices[pricing.anchor].printed) +
         those("Bargains", PriceVerdict::bargain) + those("Too dear", PriceVerdict::dear) +
         those("New", PriceVerdict::unpriced) + those("Fair already", PriceVerdict::fair) +
         those("Unsure", PriceVerdict::unsure);
}

std::string why_there_are_no_prices(const CostRequest& request, const Pricing& pricing) {
  const bool anchor_is_known = pricing.prices[pricing.anchor].is_known();
  if (request.pricing.anchor && !anchor_is_known) {
    return fmt::format(
        "No prices were found: the anchor, {}, is not known to be worth anything. Try another --anchor, or more "
        "--pairs.",
        request.list.names()[pricing.anchor]);
  }
  return fmt::format(
      "No prices were found: one more unit is not known to help an army{}. If it does, more --pairs may show it.",
      anchor_is_known ? ", unless it is " + request.list.names()[pricing.anchor] : "");
}

std::string finding_on_misfit(const Misfit& misfit) {
  if (!misfit.share.has_value()) return "The armies are not known to make any difference to who wins.";
  return fmt::format(
      "{}Of the differences between results, beyond the dice, {} is what no prices can explain. A typical score is {} "
      "percentage points from what the armies' worth predicts.",
      misfit.share.low > 0.5 ? "No prices can serve: who meets whom matters more than what they cost. " : "",
      show(amount_of(misfit.share, true)),
      show(Amount{100 * misfit.typical.value, 100 * misfit.typical.low, 100 * misfit.typical.high}));
}

// To even out any one link of a ring, the winner's price must rise against the loser's, and that cannot hold all round.
std::vector<Ring> rings_that_matter(const Costing& costing) {
  constexpr double clear_lead = 0.05;
  return costing.pure ? costing.pure->table.rings(clear_lead) : std::vector<Ring>{};
}

std::string finding_on_ring_of_prices(const PureArmies& pure, const Ring& ring) {
  return "No prices can even out a ring, and armies of one profile form one: " +
         ring_in_words(pure.table, ring, pure.names);
}

std::string finding_on_strongest(const CostRequest& request, const Costing& costing) {
  const StrongestArmy& today = *costing.at_today;
  std::string text = fmt::format("At today's prices the strongest army found is {}, which scores {} against the field.",
                                 request.list.describe(today.army), show(amount_of(today.score, true)));
  if (!costing.at_new) return text;
  const StrongestArmy& fair = *costing.at_new;
  text += fmt::format(" At the fair prices it is {}, which scores {}.", request.list.describe(fair.army),
                      show(amount_of(fair.score, true)));
  if (fair.score.low > today.score.high)
    return text + " So the fair prices are the easier to break; --at-most may mend that.";
  return fair.score.high < today.score.low ? text : text + " It is unsure which prices are harder to break.";
}

DisplayTable price_table(const CostRequest& request, const Pricing& pricing) {
  DisplayTable table{.title = "Prices", .columns = {request.list.attribute(), "today", "fair", "worth", "today's is"}};
  for (std::size_t profile = 0; profile < pricing.prices.size(); ++profile) {
    const FairPrice& price = pricing.prices[profile];
    table.rows.push_back({request.list.names()[profile], price_or_blank(request.pricing.today.prices[profile]),
                          price_or_blank(price.is_known() ? price.printed : 0), amount_of(price.worth, false),
                          price_verdict_text(price.verdict)});
  }
  return table;
}

Chart price_chart(const CostRequest& request, const Pricing& pricing) {
  Chart chart{.kind = Chart::Kind::differences,
              .title = "Worth, less today's price",
              .caption = "Bargains are above 0.",
              .label_title = request.list.attribute(),
              .value_title = "Points",
              .series = {ChartSeries{"Worth, less today's price"}}};
  for (std::size_t profile = 0; profile < pricing.prices.size(); ++profile) {
    const FairPrice& price = pricing.prices[profile];
    const int today = request.pricing.today.prices[profile];
    if (today == 0 || profile == pricing.anchor) continue;
    chart.labels.push_back(request.list.names()[profile]);
    chart.series[0].values.push_back(
        {price.worth.value - today, price.worth.low - today, price.worth.high - today, Unit::change});
    chart.marked.push_back(price.verdict == PriceVerdict::bargain || price.verdict == PriceVerdict::dear);
  }
  return chart;
}

void add_estimate_as_facts(Report& report, const std::string& key, const Estimate& estimate) {
  report.facts.insert(report.facts.end(),
                      {{key, estimate.value}, {key + ".low", estimate.low}, {key + ".high", estimate.high}});
}

void add_strongest_armies(Report& report, const CostRequest& request, const Costing& costing) {
  report.findings.push_back(finding_on_strongest(request, costing));
  DisplayTable table{.title = "The strongest armies found",
                     .columns = {"prices", "army", "cost", "score", "armies tried"},
                     .shown = Shown::files_only};
  const auto add = [&](const std::string& prices, const std::string& key, const StrongestArmy& found) {
    table.rows.push_back({prices, request.list.describe(found.army), std::int64_t{found.cost},
                          amount_of(found.score, true), static_cast<std::int64_t>(found.tried)});
    report.facts.push_back({"strongest_army." + key, request.list.describe(found.army)});
    add_estimate_as_facts(report, "strongest_score." + key, found.score);
  };
  add("today's", "today", *costing.at_today);
  if (costing.at_new || !costing.stopped) add("fair", "fair", costing.at_new.value_or(*costing.at_today));
  report.blocks.emplace_back(std::move(table));
  report.notes.push_back(
      fmt::format("The field is random legal armies that spend nearly all their points. The strongest met {} more of "
                  "them, on fresh dice, for its score. A stronger army may exist.",
                  show_count(request.search().opponents / 2 * 2)));
}

// The ends in steps are rounded outward, so that they hold the printed price.
DataTable price_data(const CostRequest& request, const Costing& costing) {
  const Pricing& pricing = costing.pricing;
  const double step = request.pricing.step;
  const auto count_in = [](const std::optional<StrongestArmy>& found, std::size_t profile) {
    return found ? Datum{std::int64_t{found->army[profile]}} : Datum{};
  };
  std::vector<DataRow> rows;
  for (std::size_t profile = 0; profile < pricing.prices.size(); ++profile) {
    const FairPrice& price = pricing.prices[profile];
    const bool is_anchor = profile == pricing.anchor && price.is_known();
    rows.push_back({label_datum(request.list.names()[profile]), price_or_blank(request.pricing.today.prices[profile]),
                    price_or_blank(price.is_known() ? price.printed : 0),
                    is_anchor ? price.printed : step * std::floor(price.worth.low / step),
                    is_anchor ? price.printed : step * std::ceil(price.worth.high / step),
                    price_verdict_text(price.verdict), price.worth.value, price.worth.low, price.worth.high,
                    count_in(costing.at_today, profile),
                    count_in(costing.at_new ? costing.at_new : costing.at_today, profile)});
  }
  return {{"name", "points", "fair_points", "low", "high", "verdict", "worth", "worth_low", "worth_high",
           "in_strongest_today", "in_strongest_fair"},
          rows_from(std::move(rows))};
}

std::vector<std::string> cost_warnings(const CostRequest& request, const Costing& costing) {
  const Pricing& pricing = costing.pricing;
  std::vector<std::string> warnings = limit_warnings(costing.met);
  if (pricing.finished && !pricing.settled)
    warnings.emplace_back(
        "the prices were still moving after the last round, so they may be out by more than their intervals; try more "
        "--pairs");
  for (std::size_t profile = 0; profile < pricing.prices.size() && pricing.has_prices(); ++profile) {
    const FairPrice& price = pricing.prices[profile];
    const std::string& name = request.list.names()[profile];
    if (!price.is_known())
      warnings.push_back(name + " is not known to be worth anything, so its price is left as it is");
    if (price.printed > request.pricing.today.budget)
      warnings.push_back(name + " is worth more than the whole budget; try a larger --budget");
  }
  return warnings;
}

std::string cost_subtitle(const CostRequest& request, const Costing& costing) {
  return fmt::format(
      "{}{} of armies of {} points, {} each, seed {}; ± is the 95% interval", costing.stopped ? "INTERRUPTED: " : "",
      show_count(costing.pricing.last_round.pairs.size(), "pair"), show_count(request.pricing.today.budget),
      show_count(request.trials, "game"), request.pricing.seed);
}

}  // namespace

Report cost_report(const CostRequest& request, const Costing& costing) {
  const Pricing& pricing = costing.pricing;
  Report report{request.list.book().title, cost_subtitle(request, costing)};
  report.findings = {
      pricing.has_prices() ? verdicts_on_prices(request, pricing) : why_there_are_no_prices(request, pricing),
      finding_on_misfit(pricing.misfit)};
  const std::vector<Ring> rings = rings_that_matter(costing);
  if (!rings.empty()) report.findings.push_back(finding_on_ring_of_prices(*costing.pure, rings.front()));
  report.facts = {{"budget", std::int64_t{request.pricing.today.budget}},
                  {"anchor", request.list.names()[pricing.anchor]},
                  {"pairs", static_cast<std::int64_t>(request.pricing.pairs)}};
  if (costing.pure) report.facts.push_back({"rings", static_cast<std::int64_t>(rings.size())});
  add_estimate_as_facts(report, "unexplained", pricing.misfit.share);
  report.blocks.emplace_back(price_table(request, pricing));
  if (Chart chart = price_chart(request, pricing); pricing.has_prices() && !chart.labels.empty())
    report.blocks.emplace_back(std::move(chart));
  report.notes = {
      "Today's price is fair if it is surely within 5% of the worth, or half a step. The verdicts allow for the number "
      "of profiles."};
  if (costing.at_today) add_strongest_armies(report, request, costing);
  if (costing.pure) {
    Chart chart = heat_map_of_scores(costing.pure->table, costing.pure->names, costing.pure->names);
    chart.title = fmt::format("Armies of one profile at {} prices", pricing.has_prices() ? "the fair" : "today's");
    chart.caption = "The row's score against the column, from both seats.";
    chart.series_title = request.list.attribute();
    chart.label_title = "against " + request.list.attribute();
    report.blocks.emplace_back(std::move(chart));
  } else if (request.list.names().size() > most_pure_armies) {
    report.notes.emplace_back("So long a list is not looked through for rings; 'matchups' does that.");
  }
  report.warnings = cost_warnings(request, costing);
  report.data = price_data(request, costing);
  return report;
}

}  // namespace sandtable::analysis
