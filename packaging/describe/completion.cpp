#include <fmt/format.h>
#include <fmt/ranges.h>

#include "embedded/completion_bash.hpp"
#include "packaging/describe/describe.hpp"

namespace sandtable::packaging {

std::string bash_completion(const std::vector<cli::Command>& commands, const Shipped& shipped) {
  std::vector<std::string> names;
  std::string cases;
  for (const cli::Command& command : commands) {
    names.push_back(command.name);
    std::string options = "--help";
    for (const cli::Option& option : command.options) {
      options += " --" + option.name;
      if (!option.is_flag())
        cases += fmt::format("    '{} --{}') echo '{}' ;;\n", command.name, option.name, option.value.placeholder);
    }
    cases += fmt::format("    '{} options') echo '{}' ;;\n", command.name, options);
    cases += fmt::format("    '{} operands') echo '{}' ;;\n", command.name, command.operands);
  }
  return fmt::format(R"({}
_sandtable_knows() {{
  case $1 in
    commands) echo '{}' ;;
    scenarios) echo '{}' ;;
    variants) echo '{}' ;;
{}  esac
}}
)",
                     embedded::completion_bash, fmt::join(names, " "), fmt::join(shipped.scenarios, " "),
                     fmt::join(shipped.variants, " "), cases);
}

}  // namespace sandtable::packaging
