#include "analysis/experiments/sensitivity/sensitivity.hpp"
#include "analysis/sheet/rule_sheet.hpp"
#include "cli/progress.hpp"
#include "cli/reporting.hpp"
#include "cli/shared_options.hpp"

namespace sandtable::cli {
namespace {

constexpr std::uint64_t sensitivity_trials = 50'000;
constexpr std::uint64_t usual_readings = 128;
constexpr std::uint64_t most_readings = 65'536;

std::vector<analysis::Quantity> measures_to_explain(const Invocation& call, const rules::MeasurePlan& plan) {
  if (call.arguments().has("measure")) {
    return analysis::select_quantities(plan, call.arguments().list("measure"), "--measure");
  }
  const std::vector<analysis::Quantity> leading = analysis::leading_quantities(plan);
  if (leading.empty()) throw rules::BadInput("these rules have no headline measure; name one with --measure");
  return {leading.front()};
}

void ask_about_guesses(Invocation& call, analysis::SensitivityRequest& request) {
  request.readings = call.arguments().count("readings").value_or(usual_readings);
  request.load_with = [files = rule_files(call), made = settings(call)](const std::vector<std::string>& rivals) {
    rules::RuleFiles with_rivals = files;
    with_rivals.overlays.insert(with_rivals.overlays.end(), rivals.begin(), rivals.end());
    return rules::with_settings(rules::load_rulebook(with_rivals), made);
  };
  for (const std::string& warning : analysis::keep_to_guesses(request)) call.warn(warning);
  if (request.factors.empty()) {
    throw rules::BadInput("--assumed: there is no guess to vary, as every number is stated and no rival is listed");
  }
}

ExitStatus perform_sensitivity(Invocation& call) {
  const Arguments& given = call.arguments();
  if (given.has("readings") && !given.has("assumed")) throw rules::BadInput("--readings needs --assumed");
  const analysis::Effort games = effort(call, sensitivity_trials);
  analysis::SensitivityRequest request{.book = load_rules(call), .seed = games.seed, .trials = games.trials};
  request.program = compile_rules(call, request.book);
  call.warn(request.program.idle_gaps);  // other settings may fall in them
  request.measures = measures_to_explain(call, request.program.plan);
  request.factors = analysis::list_factors(request.book, analysis::parse_varies(given.all("vary"), request.book));
  if (given.has("assumed")) {
    ask_about_guesses(call, request);
  } else {
    request.factors = analysis::with_labels_paired(request.factors);
  }
  if (request.factors.empty()) {
    throw rules::BadInput(
        "these rules have no parameter and no band to move; name a side's count or an attribute with --vary");
  }
  std::vector<std::string> inputs = request.book.files;
  inputs.insert(inputs.end(), request.book.rivals.begin(), request.book.rivals.end());
  analysis::Outputs outputs = open_outputs(call, inputs);

  const analysis::Sensitivity found = [&] {
    const Progress progress(call, request.games());
    return analysis::measure_sensitivity(call.runner(), request);
  }();
  analysis::Report report = analysis::sensitivity_report(request, found);
  report.provenance = provenance(call, request.book);
  report.provenance.seed = request.seed;
  report.provenance.trials = request.trials;
  if (outputs.shows_everything()) report.rules = analysis::rule_sheet(request.book);
  deliver(call, outputs, report);
  return found.stopped ? exit_interrupted : exit_done;
}

}  // namespace

Command sensitivity_command() {
  const Options own{
      {"measure", name_value("M"), "The measures to explain, parted by commas (default: the first that 'run' shows)",
       true},
      {"vary", name_value("NAME[=LO:HI]"),
       "Move only this name, or every band of this table or column, over its usual range or this one; may be repeated",
       true},
      {"assumed", flag(), "Move only what is not marked as stated, and the rival overlays, all at once"},
      {"readings", count_value("N", 2, most_readings),
       "With --assumed, how many readings of the rules to sample (default 128)"}};
  return {.name = "sensitivity",
          .summary = "Which rule matters most?",
          .operands = "SCENARIO",
          .about =
              "Takes each parameter, band's top and number in a profile from one end of its plausible range to the "
              "other, on the same dice, and ranks the effects. Where no plausible range is written, a number moves by "
              "a quarter of itself and a band's top by a twentieth of the dice.\n\n"
              "With --assumed it samples all the guesses together, and tells how far a result rests on them.",
          .options = join({own, rule_options(), play_options("Games at each end of each range", sensitivity_trials),
                           output_options()}),
          .examples = {{"What decides the ambush?", "sandtable sensitivity bridge_ambush --measure win_rate.indians"},
                       {"How far does it rest on guesses?", "sandtable sensitivity bridge_ambush --assumed"},
                       {"One column of a chart",
                        "sandtable sensitivity generals --measure left_rate.timid --vary chart.timid"}},
          .perform = perform_sensitivity};
}

}  // namespace sandtable::cli
