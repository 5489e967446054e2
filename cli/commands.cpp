#include "cli/command.hpp"

namespace sandtable::cli {

std::vector<Command> all_commands() {
  return {
      run_command(),          //
      sweep_command(),        //
      compare_command(),      //
      sensitivity_command(),  //
      tune_command(),         //
      solve_command(),        //
      matchups_command(),     //
      cost_command(),         //
      exact_command(),        //
      replay_command(),       //
      check_command(),        //
      rules_command(),        //
      odds_command(),         //
      new_command(),          //
      merge_command(),        //
  };
}

Options join(std::initializer_list<Options> groups) {
  Options joined;
  for (const Options& group : groups) joined.insert(joined.end(), group.begin(), group.end());
  return joined;
}

}  // namespace sandtable::cli
