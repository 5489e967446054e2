#include <fmt/format.h>

#include "analysis/sheet/export_sheets.hpp"
#include "analysis/sheet/name_lists.hpp"
#include "analysis/sheet/rule_sheet.hpp"
#include "analysis/writers/markdown.hpp"
#include "analysis/writers/terminal.hpp"
#include "cli/command.hpp"
#include "cli/reporting.hpp"
#include "cli/shared_options.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::cli {
namespace {

void export_and_list(const Invocation& call, const rules::Rulebook& book, const std::string& folder) {
  const std::vector<std::filesystem::path> paths = analysis::export_sheets(book, folder);
  for (const std::filesystem::path& path : paths) call.inform("Wrote " + rules::printable(path.string()));
  call.inform(
      fmt::format("Edit the sheets, then play them by adding --with {}", rules::printable(paths.back().string())));
}

ExitStatus perform_rules(Invocation& call) {
  const Arguments& arguments = call.arguments();
  const rules::Rulebook book = load_rules(call);
  const rules::Program program = compile_rules(call, book);
  analysis::OutputRequest request = output_request(call);
  const bool to_files = !request.files.empty() || arguments.has("export");
  const bool prints = !request.quiet && !to_files;
  if (to_files && arguments.has("markdown")) {
    throw rules::BadInput(
        "--markdown goes to standard output and cannot go with another output; run the command twice");
  }
  request.quiet = true;
  analysis::Outputs outputs(request, book.files);

  analysis::RuleSheet sheet{.title = book.title};
  if (!arguments.has("names")) sheet = analysis::rule_sheet(book);
  sheet.sections.push_back(analysis::event_section(program));
  sheet.sections.push_back(analysis::setting_section(book));

  if (const auto folder = arguments.text("export")) export_and_list(call, book, *folder);
  outputs.write({.title = book.title,
                 .subtitle = "The rules in force",
                 .provenance = provenance(call, book),
                 .data = analysis::setting_data(book),
                 .rules = sheet});
  if (arguments.has("markdown")) {
    Invocation::print(analysis::markdown_text(sheet));
  } else if (prints) {
    Invocation::print(analysis::terminal_text(sheet, analysis::standard_output_style()));
  }
  return exit_done;
}

}  // namespace

Command rules_command() {
  return {
      .name = "rules",
      .summary = "Print the rules in force, and the names that --set takes",
      .operands = "SCENARIO",
      .about =
          "Prints the rules as they stand after overlays and settings, with the chance of each band and whether each "
          "rule is stated, inferred or assumed. Then come the events that triggers can use, and every name that --set "
          "and --vary take.\n\n"
          "--html and --xlsx hold the same sheet; --csv and --json list the names with their values and limits.",
      .options = join({{{"markdown", flag(), "Print Markdown and not plain text"},
                        {"names", flag(), "Print only the events and the names"},
                        {"export", path_value("FOLDER"),
                         "Write each table and roster as CSV, with an overlay that reads them back"}},
                       rule_options(),
                       {quiet_option()},
                       output_options()}),
      .examples = {{"The rules with a variant in force", "sandtable rules bridge_ambush --with duck"},
                   {"What can be changed", "sandtable rules generals --names"},
                   {"Tables to edit in a spreadsheet", "sandtable rules generals --export sheets"}},
      .perform = perform_rules};
}

}  // namespace sandtable::cli
