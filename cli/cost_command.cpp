#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <map>

#include "analysis/experiments/cost/cost.hpp"
#include "analysis/sheet/sheet_changes.hpp"
#include "cli/army_options.hpp"
#include "cli/job_options.hpp"
#include "cli/progress.hpp"
#include "cli/reporting.hpp"
#include "cli/shared_options.hpp"
#include "rules/text/numbers.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::cli {
namespace {

constexpr std::uint64_t default_cost_trials = 200;
constexpr std::size_t default_pairs = 2000, default_candidates = 100;

// By the profile's name. One that no army may have is taken off the list.
std::map<std::string, int> read_army_limits(const Arguments& given, analysis::ArmyList& list) {
  std::map<std::string, int> limits;
  for (const std::string& typed : given.list("at-most")) {
    const std::size_t equals = typed.rfind('=');
    const std::optional<int> most =
        equals == std::string::npos ? std::nullopt : rules::parse_whole_number(typed.substr(equals + 1));
    if (!most || *most < 0) {
      throw rules::BadInput(fmt::format("--at-most {}: write a profile and a whole number, as in --at-most {}=1",
                                        rules::printable(typed), list.names().back()));
    }
    const std::string& name = list.names()[list.find(typed.substr(0, equals), "--at-most")];
    if (!limits.emplace(name, *most).second)
      throw rules::BadInput(fmt::format("--at-most: {} has two limits; keep one", rules::in_quotes(name)));
  }
  for (const auto& [name, most] : limits) {
    if (most == 0) list.leave_out(list.find(name, "--at-most"));
  }
  return limits;
}

analysis::CostRequest cost_request(Invocation& call) {
  const Arguments& given = call.arguments();
  analysis::ArmyList list = army_list(call);
  const std::map<std::string, int> limits = read_army_limits(given, list);
  const std::size_t profiles = list.names().size();
  if (profiles < 2) throw rules::BadInput("cost prices profiles against each other, so it needs two or more");
  analysis::PricingRequest pricing;
  pricing.today.prices = list.prices();
  if (std::ranges::max(pricing.today.prices) == 0)
    throw rules::BadInput(
        R"(no profile has a price; write one in the column "points", and the rest are priced against it)");
  pricing.today.budget = army_budget(call, list);
  for (const std::string& name : list.names())
    pricing.today.most.push_back(limits.contains(name) ? limits.at(name) : std::numeric_limits<int>::max());
  if (const auto anchor = given.text("anchor")) {
    pricing.anchor = list.find(*anchor, "--anchor");
    if (pricing.today.prices[*pricing.anchor] == 0)
      throw rules::BadInput(
          fmt::format("--anchor: {} has no price to keep; give it one, or choose another", rules::in_quotes(*anchor)));
  }
  pricing.step = static_cast<int>(given.count("step").value_or(1));
  pricing.pairs = given.count("pairs").value_or(std::max(default_pairs, 100 * profiles));
  if (pricing.pairs < 10 * profiles)
    throw rules::BadInput(fmt::format("--pairs: {} profiles need at least {}", profiles, 10 * profiles));
  pricing.seed = seed(call);
  const rules::Program program = compile_rules(call, list.book());
  analysis::match_totals(program.plan, sim::Tally{}, list.sides());  // refuses rules with no winner
  return {std::move(list), std::move(pricing), effort(call, default_cost_trials).trials,
          static_cast<std::size_t>(given.count("candidates").value_or(default_candidates))};
}

analysis::Costing cost_with_progress(Invocation& call, const analysis::CostRequest& request) {
  std::atomic<std::size_t> played = 0;
  const std::size_t pairs = request.pairs_in_all();
  const Progress progress(call, fmt::format("About {} pairs of armies", analysis::show_count(pairs)),
                          [&] { return std::min(0.99, static_cast<double>(played) / static_cast<double>(pairs)); });
  return analysis::find_costs(request, call.runner(), played);
}

ExitStatus perform_cost(Invocation& call) {
  const analysis::CostRequest request = cost_request(call);
  const rules::Rulebook& book = request.list.book();
  analysis::OutputRequest wanted = output_request(call);
  std::optional<analysis::OutputFile> overlay;
  if (const auto path = output_path(call, "overlay", "json")) make_room_for(overlay.emplace(*path, book.files), wanted);
  analysis::Outputs outputs(wanted, book.files);

  const analysis::Costing costing = cost_with_progress(call, request);
  if (costing.pricing.prices.empty()) throw sim::Interrupted();
  analysis::Report report = analysis::cost_report(request, costing);
  const analysis::Job job = describe_job(call, book, effort(call, default_cost_trials));
  report.title = job.title;
  report.provenance = job.provenance;
  if (costing.stopped) {
    show_unfinished(wanted, report);
    throw sim::Interrupted();
  }
  if (outputs.shows_everything()) {
    const rules::Rulebook priced = rules::with_settings(book, request.list.pricing(costing.pricing.printed()));
    report.rules = analysis::rule_sheet_with_changes({"today's rules", &book}, {{"the fair price list", &priced}});
  }
  deliver(call, outputs, report);
  if (overlay && costing.pricing.has_prices()) {
    overlay->write(analysis::prices_overlay(request, costing));
    overlay->commit();
  } else if (overlay) {
    call.warn(fmt::format("{} was not written, as no prices were found", overlay->path()));
  }
  return exit_done;
}

}  // namespace

Command cost_command() {
  const Options own{
      {"anchor", name_value("PROFILE"), "The profile that keeps its price (default: one that is middling value today)"},
      {"step", count_value("N", 1, 1'000'000), "Round the fair prices to multiples of N"},
      {"at-most", name_value("PROFILE=N"), "No army may have more than N of this profile; may be repeated", true},
      {"overlay", path_value(), "Write the fair prices as an overlay, for --with"},
      {"pairs", count_value("N", 20, 1'000'000),
       "Pairs of random armies that the prices rest on; four times as many halve the intervals (default 2,000, or 100 "
       "for each profile)"},
      {"candidates", count_value("N", 0, 100'000),
       "Armies to try in each search for the strongest; 0 skips the searches (default 100)"}};
  return {
      .name = "cost",
      .summary = "What should each unit cost, and can the prices be broken?",
      .operands = "SCENARIO",
      .about =
          "Plays random armies against each other, and finds the points at which armies of equal cost win equally "
          "often. It says which of today's prices are bargains, and how much of the result no prices can explain.\n\n"
          "Then it searches for the strongest legal army, at today's prices and at the fair ones, and plays each "
          "against a field of random armies. The scenario needs two sides with an army, and a column 'points' in "
          "its profiles. A new profile's cell there may be blank.",
      .options = join({army_options(), own, rule_options(),
                       play_options("Games for each pair of armies", default_cost_trials, 2), output_options()}),
      .examples = {{"A quick look, with no search", "sandtable cost squads --pairs 100 --trials 50 --candidates 0"},
                   {"Prices in fives, with troopers kept as they are",
                    "sandtable cost squads --among kind --budget 600 --anchor troopers --step 5 --overlay fair.json"},
                   {"With a limit on the armies", "sandtable cost squads --at-most walker=1"}},
      .perform = perform_cost};
}

}  // namespace sandtable::cli
