#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "analysis/experiments/proofread.hpp"
#include "analysis/sheet/findings.hpp"
#include "analysis/writers/amount.hpp"
#include "analysis/writers/text_layout.hpp"
#include "cli/command.hpp"
#include "cli/progress.hpp"
#include "cli/reporting.hpp"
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

// Written even when there are errors, since those are what it is for.
void write_findings(const Invocation& call, const rules::Rulebook& book, const rules::Diagnostics& errors,
                    const analysis::Proof& proof) {
  analysis::OutputRequest request = output_request(call);
  request.quiet = true;
  // Rules that did not load have no list of their files.
  std::vector<std::string> inputs = book.files;
  inputs.push_back(call.arguments().operands().front());
  std::ranges::copy(call.arguments().all("with"), std::back_inserter(inputs));
  for (const rules::Diagnostic& error : errors) {
    if (error.place.source && error.place.source->is_file) inputs.push_back(error.place.source->name);
  }
  analysis::Report report = analysis::findings_report(errors, proof);
  report.title = call.arguments().operands().front();
  report.provenance = provenance(call, book);
  if (book.files.empty()) report.provenance.rules_hash.clear();
  analysis::Outputs(request, inputs).write(report);
}

ExitStatus perform_check(Invocation& call) {
  const sim::Games games{.seed = seed(call), .count = call.arguments().count("trials").value_or(check_trials)};
  const analysis::OutputRequest request = output_request(call);
  const bool prints = std::ranges::count(request.files, "-", &analysis::OutputRequest::File::path) == 0;
  if (!prints && call.arguments().has("listing"))
    throw rules::BadInput("--listing goes to standard output, so the findings need a file");
  static_cast<void>(analysis::Outputs(request, {}));  // to refuse a bad path before anything is printed or played
  rules::Rulebook book;
  rules::Program program;
  sim::Tally tally;
  try {
    book = rules::with_settings(rules::load_rulebook(rule_files(call)), settings(call));
    program = rules::compile(book);
    if (call.arguments().has("listing")) Invocation::print(rules::listing(program) + "\n");
    sim::check_deployment(program);
    const Progress progress(call, games.count);
    if (games.count > 0) tally = call.runner().play(program, games);
  } catch (const rules::BadInput& error) {
    const analysis::Proof so_far{.warnings = analysis::proofread(book, program, {}).warnings};
    call.warn(so_far.warnings);
    write_findings(call, book, error.diagnostics(), so_far);
    throw;
  }
  const analysis::Proof proof = analysis::proofread(book, program, tally);
  write_findings(call, book, {}, proof);
  if (prints) Invocation::print(findings_text(proof));
  if (prints && !call.arguments().has("quiet")) {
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
                            {"listing", flag(), "Also print the bytecode, beside the rules that it came from"}},
                           output_options()}),
          .examples = {{"Proofread a scenario", "sandtable check bridge_ambush"},
                       {"Proofread it with two overlays",
                        "sandtable check bridge_ambush --with duck --with cover --strict"}},
          .perform = perform_check};
}

}  // namespace sandtable::cli
