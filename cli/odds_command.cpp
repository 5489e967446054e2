#include <fmt/format.h>

#include "analysis/odds/chances.hpp"
#include "analysis/odds/given.hpp"
#include "analysis/odds/odds_report.hpp"
#include "analysis/sheet/rule_sheet.hpp"
#include "cli/command.hpp"
#include "cli/reporting.hpp"
#include "cli/shared_options.hpp"

namespace sandtable::cli {
namespace {

rules::Rulebook rules_asked_about(Invocation& call) {
  const Arguments& arguments = call.arguments();
  if (arguments.operands().size() == 2) {
    rules::Rulebook book = load_rules(call, rule_files(call), {});
    compile_rules(call, book);  // a fault anywhere in the files is reported by every command
    return book;
  }
  for (const char* option : {"with", "figure", "after"}) {
    if (arguments.has(option)) throw rules::BadInput(fmt::format("--{} needs a SCENARIO before the THROW", option));
  }
  if (arguments.operands().front().ends_with(".json")) {
    throw rules::BadInput("odds needs a THROW after the scenario: a test, a table, an action or a dice formula");
  }
  return analysis::bare_rulebook();
}

ExitStatus perform_odds(Invocation& call) {
  const Arguments& arguments = call.arguments();
  const rules::Rulebook book = rules_asked_about(call);
  rules::Question question{rules::typed_text("THROW", arguments.operands().back()),
                           arguments.text("figure").value_or("")};
  if (const auto after = arguments.text("after")) question.after = rules::typed_text("--after", *after);
  const analysis::OddsRequest request{std::move(question), settings(call),
                                      analysis::parse_varies(arguments.all("vary"), book)};
  analysis::Outputs outputs = open_outputs(call, book.files);
  rules::Diagnostics warnings;
  analysis::Report report = analysis::odds_report(book, request, call.runner(), warnings);
  call.warn(warnings);
  const rules::Rulebook in_force = analysis::pose(book, request.question, request.values).book;
  report.provenance = provenance(call, in_force);
  if (arguments.operands().size() == 2) {
    report.notes.emplace_back("Unless told otherwise, the first figure throws as deployed, at his nearest enemy.");
    if (outputs.shows_everything()) report.rules = analysis::rule_sheet(in_force);
  }
  deliver(call, outputs, report);
  return exit_done;
}

}  // namespace

Command odds_command() {
  return {
      .name = "odds",
      .summary = "Give the exact chances of a dice formula, test, table or action",
      .operands = "[SCENARIO] THROW",
      .about =
          "THROW is a formula such as '4d6 keep highest 3' or '2d6 >= 8', or the name of one of the scenario's tests, "
          "tables or actions. For an action, the outcome is what it gives, or else what its target loses.\n\n"
          "Here --set and --vary also fix any name that the throw uses: an argument, an attribute, a value, or 'range' "
          "for every range. 'figure' is who throws, and 'target.kind' is an attribute of the argument 'target'.",
      .options =
          join({{{"vary", name_value("NAME=VALUES"), "Make a grid over LO:HI[:STEP] or A,B,C; may be repeated", true},
                 {"figure", name_value("NAME"), "Who throws (default: the first deployed)"},
                 {"after", name_value("FORMULA"), "For an action: what to ask once it is done"}},
                rule_options(),
                {threads_option(), quiet_option()},
                output_options()}),
      .examples = {{"Dice alone", "sandtable odds '4d6 keep highest 3'"},
                   {"Successes from pools of different sizes", "sandtable odds '(n)d6 count 5+' --vary n=1:6"},
                   {"Hit chance by range and rounds",
                    "sandtable odds bridge_ambush hit --vary range=4:24:4 --vary rounds=1:3"},
                   {"One column of a table", "sandtable odds generals chart --set character=timid"}},
      .perform = perform_odds};
}

}  // namespace sandtable::cli
