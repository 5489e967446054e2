#include <fmt/format.h>

#include "analysis/experiments/proofread.hpp"
#include "analysis/writers/amount.hpp"
#include "analysis/writers/text_layout.hpp"
#include "cli/command.hpp"
#include "cli/progress.hpp"
#include "cli/shared_options.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::cli {
namespace {

constexpr std::uint64_t check_trials = 10'000;

std::string so_many(std::size_t count, const std::string& noun) {
  return count == 0 ? "no " + noun + "s" : analysis::show_count(count, noun);
}

std::string findings_text(const analysis::Proof& proof) {
  std::string text;
  for (const rules::Diagnostic& warning : proof.warnings) text += rules::describe(warning) + "\n\n";
  for (const rules::Diagnostic& note : proof.notes) {
    text += note.place.source ? rules::location(note.place) + ": note:\n" : "note:\n";
    text += analysis::paragraph(note.message, {}, analysis::Ink::plain, 2) + "\n";
  }
  return text;
}

ExitStatus perform_check(Invocation& call) {
  const sim::Games games{.seed = seed(call), .count = call.arguments().count("trials").value_or(check_trials)};
  const rules::Rulebook book = rules::with_settings(rules::load_rulebook(rule_files(call)), settings(call));
  rules::Program program;
  sim::Tally tally;
  try {
    program = rules::compile(book);
    if (call.arguments().has("listing")) Invocation::print(rules::listing(program) + "\n");
    sim::check_deployment(program);
    const Progress progress(call, games.count);
    if (games.count > 0) tally = call.runner().play(program, games);
  } catch (const rules::BadInput&) {
    call.warn(analysis::proofread(book, program, {}).warnings);
    throw;
  }
  const analysis::Proof proof = analysis::proofread(book, program, tally);
  Invocation::print(findings_text(proof));
  if (!call.arguments().has("quiet")) {
    Invocation::print(
        analysis::paragraph(fmt::format("{}: no errors, {} and {}, with {} played.",
                                        call.arguments().operands().front(), so_many(proof.warnings.size(), "warning"),
                                        so_many(proof.notes.size(), "note"), so_many(games.count, "game")),
                            {}));
  }
  return call.arguments().has("strict") && !proof.warnings.empty() ? exit_bad_input : exit_done;
}

}  // namespace

Command check_command() {
  return {.name = "check",
          .summary = "Proofread the rules",
          .operands = "SCENARIO",
          .about =
              "Reads the rules, plays a short run, and reports each finding with its place.\n\n"
              "Errors, such as a gap or an overlap in a table, stop every command and exit with 2. Warnings are likely "
              "mistakes: a name that nothing reads, a row that no throw can reach, a rule that loops. Notes are what "
              "the run showed and you may have meant: a row never reached, a test that always went one way, games "
              "left unfinished.",
          .options = join({rule_options(),
                           play_options("Games to play (0 for none)", check_trials, 0),
                           {{"strict", flag(), "Exit with 2 if there are warnings"},
                            {"listing", flag(), "Also print the bytecode, beside the rules that it came from"}}}),
          .examples = {{"Proofread a scenario", "sandtable check bridge_ambush"},
                       {"Proofread it with two overlays",
                        "sandtable check bridge_ambush --with duck --with cover --strict"}},
          .perform = perform_check};
}

}  // namespace sandtable::cli
