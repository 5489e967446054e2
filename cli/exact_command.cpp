#include "analysis/experiments/exact_solution.hpp"
#include "analysis/experiments/run/run_report.hpp"
#include "cli/job_options.hpp"
#include "cli/progress.hpp"
#include "cli/reporting.hpp"
#include "cli/shared_options.hpp"

namespace sandtable::cli {
namespace {

sim::ExactResult solve_the_scenario(Invocation& call, const rules::Program& program) {
  const Progress progress(call, 0);
  return analysis::exact_solution(program, exact_options(call));
}

ExitStatus perform_exact(Invocation& call) {
  const rules::Rulebook book = load_rules(call);
  const rules::Program program = compile_rules(call, book);
  const analysis::Job job = describe_job(call, book, std::nullopt);
  analysis::check_measures(job, program.plan);
  analysis::Outputs outputs = open_outputs(call, book.files);
  const analysis::Report report = analysis::exact_report(job, program.plan, solve_the_scenario(call, program));
  deliver(call, outputs, report);
  // A CSV has no room for what was left out, and when it takes standard output there is no summary to say it.
  if (call.arguments().text("csv") == "-") {
    for (const std::string& note : report.notes) call.inform(note);
  }
  return exit_done;
}

}  // namespace

Command exact_command() {
  Option threads = threads_option();
  threads.help = "Accepted for scripts' sake; the solver uses one thread";
  return {
      .name = "exact",
      .summary = "Follow every throw of a small game: what is it exactly?",
      .operands = "SCENARIO",
      .about =
          "Works out every measure exactly, by following every outcome of every throw and merging games that "
          "reach the same state. That suits a duel or a single general. A battle has too many states: exact then "
          "says so, and 'sandtable run' is the way.",
      .options = join({rule_options(), {memory_option(), threads, quiet_option()}, view_options(), output_options()}),
      .examples = {{"The generals, with no sampling error", "sandtable exact generals"},
                   {"One measure, for a script",
                    "sandtable exact generals --set bounds=8 --measure left_rate --csv -"}},
      .perform = perform_exact};
}

}  // namespace sandtable::cli
