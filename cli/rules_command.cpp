#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "analysis/sheet/export_sheets.hpp"
#include "analysis/sheet/name_lists.hpp"
#include "analysis/sheet/outline.hpp"
#include "analysis/sheet/rule_sheet.hpp"
#include "analysis/writers/markdown.hpp"
#include "analysis/writers/terminal.hpp"
#include "cli/command.hpp"
#include "cli/reporting.hpp"
#include "cli/shared_options.hpp"
#include "rules/book/merge/file_finder.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::cli {
namespace {

void export_and_list(const Invocation& call, const rules::Rulebook& book, const std::string& folder) {
  const std::vector<std::filesystem::path> paths = analysis::export_sheets(book, folder);
  for (const std::filesystem::path& path : paths) call.inform("Wrote " + rules::printable(path.string()));
  call.inform(
      fmt::format("Edit the sheets, then play them by adding --with {}", rules::printable(paths.back().string())));
}

// An include is looked for beside the overlay, and then in the library. Overlays apply in the order of their names.
std::vector<std::string> overlays_as_includes(const rules::RuleFiles& files, const std::filesystem::path& overlay) {
  namespace fs = std::filesystem;
  const rules::FileFinder finder(files.library);
  const fs::path scenario = finder.find_scenario(files.scenario);
  std::vector<std::string> includes;
  for (const std::string& name : files.overlays) {
    const fs::path path = finder.find_overlay(name, scenario);
    const bool is_shipped = !files.library.empty() && path.generic_string().starts_with(files.library.generic_string());
    includes.push_back(
        fs::proximate(path, is_shipped ? files.library : fs::absolute(overlay).parent_path()).generic_string());
  }
  std::ranges::stable_sort(includes, {}, [](const std::string& path) { return fs::path(path).stem().string(); });
  return includes;
}

std::string changes_as_overlay(const Invocation& call, const std::string& path) {
  const rules::RuleFiles files = rule_files(call);
  const rules::Rulebook book = rules::load_rulebook(files);
  return rules::overlay_text(book, settings(call), "Changes to " + book.title, overlays_as_includes(files, path));
}

void write_whole_file(const std::string& path, const std::string& text, const std::vector<std::string>& inputs) {
  analysis::OutputFile file(path, inputs);
  file.write(text);
  file.commit();
}

ExitStatus perform_rules(Invocation& call) {
  const Arguments& arguments = call.arguments();
  const rules::Rulebook book = load_rules(call);
  const rules::Program program = compile_rules(call, book);
  analysis::OutputRequest request = output_request(call);
  const bool to_files =
      !request.files.empty() || arguments.has("export") || arguments.has("outline") || arguments.has("overlay");
  const bool prints = !request.quiet && !to_files;
  if (to_files && arguments.has("markdown")) {
    throw rules::BadInput(
        "--markdown goes to standard output and cannot go with another output; run the command twice");
  }
  request.quiet = true;
  analysis::Outputs outputs(request, book.files);

  if (const auto path = output_path(call, "outline", "json"))
    write_whole_file(*path, analysis::outline_json(rule_files(call), book, program), book.files);
  if (const auto path = output_path(call, "overlay", "json"))
    write_whole_file(*path, changes_as_overlay(call, *path), book.files);
  if (const auto folder = arguments.text("export")) export_and_list(call, book, *folder);
  if (to_files && request.files.empty()) return exit_done;

  analysis::RuleSheet sheet{.title = book.title};
  if (!arguments.has("names")) sheet = analysis::rule_sheet(book);
  sheet.sections.push_back(analysis::event_section(program));
  sheet.sections.push_back(analysis::setting_section(book));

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
                         "Write each table and roster as CSV, with an overlay that reads them back"},
                        {"overlay", path_value(), "Write what --with and --set change as one overlay"},
                        {"outline", path_value(),
                         "Write the scenario's names, grids, measures and variants as JSON, for programs"}},
                       rule_options(),
                       {quiet_option()},
                       output_options()}),
      .examples = {{"The rules with a variant in force", "sandtable rules bridge_ambush --with duck"},
                   {"What can be changed", "sandtable rules generals --names"},
                   {"Tables to edit in a spreadsheet", "sandtable rules generals --export sheets"}},
      .perform = perform_rules};
}

}  // namespace sandtable::cli
