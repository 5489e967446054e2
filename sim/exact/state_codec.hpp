// A paused game as a short string of bytes, equal for games with the same future.
#pragma once

#include <string>
#include <string_view>

#include "sim/engine/stage.hpp"
#include "sim/exact/liveness.hpp"

namespace sandtable::sim {

// The step allowances are left out: each throw renews them, so only a loop without dice meets the limit.
class StateCodec {
 public:
  StateCodec(const Stage& stage, Liveness& liveness);

  // Valid until the next call.
  std::string_view encode(const GameState& state);
  void decode(std::string_view bytes, GameState& state);

 private:
  const Stage* stage_;
  Liveness* liveness_;
  bool moves_ = false;
  std::string bytes_;
};

}  // namespace sandtable::sim
