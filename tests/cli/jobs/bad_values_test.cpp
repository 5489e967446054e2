// Made from the commands' own tables of options, so a new command or option is tested with no change here.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "cli/command.hpp"
#include "tests/support/process.hpp"
#include "tests/support/scratch.hpp"

namespace sandtable::test {
namespace {

using ValueKind = cli::OptionValue::Kind;

// The first is one that only the rules, or the disk, can show to be bad.
std::vector<std::string> bad_values(const cli::OptionValue& value) {
  if (value.kind == ValueKind::none) return {"yes"};
  if (value.kind == ValueKind::path) return {"/dev/null/no_such"};
  if (value.kind != ValueKind::count) return {"no_such=1", "no_such", "=("};
  return {"abc", value.least == 0 ? "-1" : std::to_string(value.least - 1),
          value.most == UINT64_MAX ? "1e20" : std::to_string(value.most + 1)};
}

// The command's first example. Those of other commands before it make the files that it needs.
std::string sound_command_line(const cli::Command& command, const Scratch& folder) {
  for (const cli::Example& example : command.examples) {
    if (example.command.starts_with("sandtable " + command.name + " ")) return example.command;
    REQUIRE(run_shell(example.command, folder.path()).status == cli::exit_done);
  }
  FAIL(command.name, " has no example");
  return "";
}

std::string without_option(std::string line, const cli::Option& option) {
  const std::size_t at = line.find(" --" + option.name + " ");
  if (at == std::string::npos || option.repeats) return line;
  return line.erase(at, line.find(" --", at + 1) - at);
}

std::string fault_with_bad_value(const std::string& line, const cli::Option& option, const std::string& value,
                                 const Scratch& folder) {
  const std::string whole = fmt::format("{} --{}='{}'", line, option.name, value);
  const Outcome outcome = run_shell(whole, folder.path());
  CHECK_MESSAGE(outcome.status == cli::exit_bad_input, whole, "\n", outcome.err);
  CHECK_MESSAGE(outcome.out.empty(), whole);
  return outcome.err;
}

void check_option(const cli::Command& command, const cli::Option& option, const std::string& line,
                  const Scratch& folder) {
  const std::vector<std::string> values = bad_values(option.value);
  for (const std::string& value : values) {
    const std::string message = fault_with_bad_value(line, option, value, folder);
    const bool says_where = contains(message, "--" + option.name) || contains(message, value);
    CHECK_MESSAGE(says_where, line, " --", option.name, "=", value, "\n", message);
  }
  if (option.value.kind == ValueKind::none) return;
  // A flag may leave the option with nothing to do.
  for (const cli::Option& other : command.options) {
    if (!other.is_flag() || other.name == "quiet") continue;
    fault_with_bad_value(line + " --" + other.name, option, values.front(), folder);
  }
}

TEST_CASE("every option of every command refuses a bad value, even where it would go unused") {
  for (const cli::Command& command : cli::all_commands()) {
    const Scratch folder;
    const std::string line = sound_command_line(command, folder);
    for (const cli::Option& option : command.options)
      check_option(command, option, without_option(line, option), folder);
  }
}

}  // namespace
}  // namespace sandtable::test
