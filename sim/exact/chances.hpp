// The outcomes of the throw at which a game has paused. Faces that the rules treat alike are one outcome.
#pragma once

#include <array>
#include <map>
#include <vector>

#include "rules/compile/flow.hpp"
#include "sim/engine/dice.hpp"
#include "sim/engine/loaded_program.hpp"
#include "sim/exact/outcome.hpp"
#include "sim/exact/pool_chances.hpp"

namespace sandtable::sim {

class Chances {
 public:
  Chances(const LoadedProgram& program, const rules::Liveness& liveness)
      : program_(&program), liveness_(&liveness), by_instruction_(program.code->instructions.size()) {}

  // Valid until the next call. Throws TooManyStates for dice too large to work out.
  const std::vector<Outcome>& outcomes(const GameState& state);
  // The mean number of dice in that throw, if play does not count them.
  [[nodiscard]] double uncounted_dice() const { return uncounted_dice_; }
  [[nodiscard]] const PoolChances& pools() const { return described_; }

 private:
  const std::vector<Outcome>& of_pool(int dice, int faces, rules::Pool pool, int number);
  const std::vector<Outcome>& of_plain_roll(int instruction, const Throw& asked);
  const std::vector<Outcome>& of_lookup(int instruction, const Throw& asked, int offset);
  void split_by_weight(const std::vector<std::uint32_t>& weights);
  void split_at_edges(const std::vector<Outcome>& throws, const std::int64_t* edges, int count);

  const LoadedProgram* program_;
  const rules::Liveness* liveness_;
  std::map<std::array<int, 4>, std::vector<Outcome>> pools_;
  std::vector<std::vector<Outcome>> by_instruction_;
  std::map<std::array<int, 2>, std::vector<Outcome>> lookups_;
  std::vector<Outcome> latest_;
  PoolChances described_;
  double uncounted_dice_ = 0;
};

}  // namespace sandtable::sim
