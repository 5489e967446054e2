// A command describes itself, and from that come its parsing, its --help and its suggestions.
#pragma once

#include <initializer_list>
#include <string>
#include <vector>

#include "cli/option_value.hpp"

namespace sandtable::cli {

class Invocation;

enum ExitStatus : int { exit_done = 0, exit_failed = 1, exit_bad_input = 2, exit_interrupted = 130 };

struct Option {
  std::string name;  // without the dashes
  OptionValue value;
  std::string help;  // wrapped when printed
  bool repeats = false;

  [[nodiscard]] bool is_flag() const { return value.kind == OptionValue::Kind::none; }
};

using Options = std::vector<Option>;

Options join(std::initializer_list<Options> groups);

struct Example {
  std::string about;
  std::string command;  // "sandtable run bridge_ambush"
};

struct Command {
  std::string name;
  std::string summary;  // at most 64 characters
  // As in "SCENARIO", "SCENARIO [FORMULA]" or "SHARD...": brackets mark what may be left out.
  std::string operands;
  std::string about;  // paragraphs, parted by "\n\n" and wrapped when printed
  Options options;    // --help is added
  std::vector<Example> examples;
  // Throwing rules::BadInput exits with 2, sim::Interrupted with 130 and anything else with 1.
  ExitStatus (*perform)(Invocation&) = nullptr;
};

// In the order of the help.
std::vector<Command> all_commands();

Command run_command();
Command sweep_command();
Command compare_command();
Command sensitivity_command();
Command tune_command();
Command solve_command();
Command matchups_command();
Command cost_command();
Command exact_command();
Command replay_command();
Command check_command();
Command rules_command();
Command odds_command();
Command new_command();
Command merge_command();

}  // namespace sandtable::cli
