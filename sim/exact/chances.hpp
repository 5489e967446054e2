// The outcomes of the throw at which a game has paused. Faces that the rules treat alike are one outcome.
#pragma once

#include <array>
#include <map>
#include <vector>

#include "rules/compile/flow.hpp"
#include "sim/engine/dice.hpp"
#include "sim/engine/loaded_program.hpp"

namespace sandtable::sim {

// Stands for any chance that is less, so that what is possible never underflows to 0.
constexpr double least_chance = 1e-300;

struct Outcome {
  int value = 0;  // one throw that has this outcome
  double chance = 0;
};

class Chances {
 public:
  Chances(const LoadedProgram& program, const rules::Liveness& liveness)
      : program_(&program), liveness_(&liveness), by_instruction_(program.code->instructions.size()) {}

  // Valid until the next call. Throws TooManyStates for dice too large to work out.
  const std::vector<Outcome>& outcomes(const GameState& state);

 private:
  const std::vector<Outcome>& of_pool(int dice, int faces, rules::Pool pool, int number);
  const std::vector<Outcome>& of_plain_roll(int instruction, const Throw& asked);
  const std::vector<Outcome>& of_lookup(int instruction, const Throw& asked, int offset);
  void split_at_edges(const std::vector<Outcome>& throws, const std::int64_t* edges, int count);

  const LoadedProgram* program_;
  const rules::Liveness* liveness_;
  std::map<std::array<int, 4>, std::vector<Outcome>> pools_;
  std::vector<std::vector<Outcome>> by_instruction_;
  std::map<std::array<int, 2>, std::vector<Outcome>> lookups_;
  std::vector<Outcome> latest_;
};

}  // namespace sandtable::sim
