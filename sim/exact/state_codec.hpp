// A paused game as a short string of bytes, equal for games with the same future.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rules/compile/flow.hpp"
#include "sim/engine/loaded_program.hpp"

namespace sandtable::sim {

// The step allowances are left out: each throw renews them, so only a loop without dice meets the limit.
class StateCodec {
 public:
  StateCodec(const LoadedProgram& program, const rules::Liveness& liveness);

  // Valid until the next call.
  std::string_view encode(const GameState& state);
  void decode(std::string_view bytes, GameState& state);

 private:
  const std::vector<rules::Register>& live_at(int instruction);
  template <typename State, typename Visit>
  void visit_stack(State& state, const Visit& visit);

  const LoadedProgram* program_;
  const rules::Liveness* liveness_;
  std::vector<std::optional<std::vector<rules::Register>>> live_;  // by instruction, once it is asked for
  bool moves_ = false;
  std::string bytes_;
};

}  // namespace sandtable::sim
