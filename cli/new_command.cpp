#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "analysis/writers/output_file.hpp"
#include "cli/command.hpp"
#include "cli/library.hpp"
#include "cli/shared_options.hpp"
#include "embedded/starter_scenario_json.hpp"
#include "rules/text/json.hpp"
#include "rules/text/shell.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::cli {
namespace {

namespace fs = std::filesystem;

std::string typed_path(const std::string& path) { return rules::printable(rules::quoted_for_shell(path)); }

std::string unused_param_name(const rules::Rulebook& book) {
  std::string name = "my_bonus";
  for (int copy = 2; std::ranges::count(book.params, name, &rules::Param::name) > 0; ++copy)
    name = fmt::format("my_bonus_{}", copy);
  return name;
}

// Changes nothing as it stands, and shows each kind of change with the scenario's own names.
std::string starter_changes(const rules::Rulebook& book) {
  const std::string bonus = unused_param_name(book);
  std::string text = "\n  // To change a number, remove the // before it.\n  \"params\": {\n";
  for (const rules::Param& param : book.params) {
    const std::string entry = fmt::format("{}: {},", rules::json_quoted(param.name), param.value);
    text += param.about.empty() ? fmt::format("    // {}\n", entry)
                                : fmt::format("    // {:<26} // {}\n", entry, rules::printable(param.about));
  }
  if (book.tests.empty()) return text + "  }\n}\n";
  return text +
         fmt::format(R"(    "{0}": {{"value": 0, "basis": "assumed", "about": "A new number, for the modifier below"}}
  }},

  // A modifier changes a test's target number. Give it an "if" to say when.
  "tests": {{
    {1}: {{"modifiers": {{"{0}": {{"add": "{0}"}}}}}}
  }},

  // A trigger answers an event; "sandtable rules --names" lists them.
  "triggers": {{
    // "my_trigger": {{"on": {2}, "do": "say {{self}} has no luck"}}
  }}
}}
)",
                     bonus, rules::json_quoted(book.tests.front().name),
                     rules::json_quoted(book.tests.front().name + ".failed"));
}

// An include is read from the new file's folder; a shipped scenario is found by its name from anywhere.
std::string include_path(const std::string& scenario, const fs::path& file) {
  if (!fs::is_regular_file(scenario)) return scenario;
  return fs::proximate(scenario, fs::absolute(file).parent_path()).generic_string();
}

struct Starter {
  std::string text, command;
};

Starter starter_for(Invocation& call, const std::string& file) {
  const Arguments& arguments = call.arguments();
  const std::optional<std::string> base = arguments.has("overlay") ? arguments.text("overlay") : arguments.text("from");
  const std::string run = "sandtable run " + typed_path(file);
  if (!base) return {std::string(embedded::starter_scenario_json), run};
  const rules::Rulebook book = load_rules(call, {*base, {}, shipped_library()}, {});
  if (arguments.has("overlay")) {
    return {
        "// An overlay holds only what differs, and merges with the scenario by name. null removes an entry.\n"
        "{\n  \"format\": 1,\n  \"about\": \"Say here what this changes.\",\n" +
            starter_changes(book),
        fmt::format("sandtable compare {} --with {}", typed_path(*base), typed_path(file))};
  }
  return {fmt::format("// All of the included scenario, with your changes merged in by name. null removes an entry.\n"
                      "{{\n  \"format\": 1,\n  \"title\": \"My scenario\",\n  \"include\": [{}],\n{}",
                      rules::json_quoted(include_path(*base, file)), starter_changes(book)),
          run};
}

ExitStatus perform_new(Invocation& call) {
  call.arguments().refuse_both("overlay", "from", "a file is either an overlay or a scenario");
  std::string file = call.arguments().operands().front();
  if (file != "-" && fs::path(file).has_filename() && !fs::path(file).has_extension()) file += ".json";
  std::error_code unknown;
  if (file != "-" && fs::exists(fs::symlink_status(file, unknown))) {
    throw rules::BadInput(rules::printable(file) + " is already there, and new never overwrites; choose another name");
  }
  const Starter starter = starter_for(call, file);
  analysis::OutputFile output(file);
  output.write(starter.text);
  output.commit();
  if (file != "-") Invocation::print(fmt::format("Wrote {}. Try:\n  {}\n", rules::printable(file), starter.command));
  return exit_done;
}

}  // namespace

Command new_command() {
  return {.name = "new",
          .summary = "Write a commented starter scenario or overlay",
          .operands = "FILE",
          .about =
              "Writes a file that runs as it is, with comments that say what to change. With no option it is a small, "
              "whole game. An existing file is never overwritten.",
          .options = {{"overlay", path_value("SCENARIO"), "Write an overlay for this scenario, to use with --with"},
                      {"from", path_value("SCENARIO"), "Write a scenario that includes this one and changes it"}},
          .examples = {{"A game of your own", "sandtable new my_game.json"},
                       {"A house rule", "sandtable new house_rule.json --overlay bridge_ambush"}},
          .perform = perform_new};
}

}  // namespace sandtable::cli
