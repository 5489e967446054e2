// Plays a game from one node of its graph to the next.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "sim/engine/interpreter.hpp"
#include "sim/exact/chances.hpp"
#include "sim/exact/state_codec.hpp"

namespace sandtable::sim {

using RowWeights = std::vector<std::pair<rules::RowId, double>>;

// A game to be written out. Its open sides are those whose play is sought.
struct GameToSolve {
  const rules::Program* program = nullptr;
  std::vector<RowWeights> columns;  // see GameGraph
  // A word of memory that counts the turns and that nothing reads, if the turn's number is to be no part of the state.
  std::optional<int> clock;
  int turn_limit = 1;
};

struct Arrival {
  std::string state;  // empty at the end of the game
  int turns = 0;
  std::vector<double> gains;      // as in GameGraph::Step
  std::uint64_t counts_hash = 0;  // of all that was counted on the way
};

class Stepper : private Observer {
 public:
  explicit Stepper(const GameToSolve& game);

  // Makes that the state in hand; the empty one comes before the game begins.
  void load(std::string_view state);
  [[nodiscard]] bool at_choice() const { return at_choice_; }
  // These are valid until the next state is loaded. `outcomes` throws TooManyStates.
  rules::Decision decision();
  const std::vector<Outcome>& outcomes();

  // Goes on by an outcome or an option. False if the turn's number cannot be left out of what happens there.
  // Throws Fault.
  bool take(int outcome, Arrival& arrival);

 private:
  Stopped play(int outcome, int turn, std::vector<double>& gains);

  bool add(std::int64_t row, std::int32_t amount) override;
  int row(rules::RowId id) override;
  std::span<const std::int64_t> kept_dice(int outcome) override { return chances_.pools().kept_dice(outcome); }

  const GameToSolve* game_;
  LoadedProgram program_;
  GameState held_, state_;
  rules::Liveness liveness_;
  StateCodec codec_;
  Chances chances_;
  bool at_choice_ = false, begun_ = false;
  double uncounted_dice_ = 0;
  std::vector<std::int32_t> table_;

  std::map<rules::RowId, int> rows_;                          // those that some column weighs
  std::vector<std::vector<std::pair<int, double>>> weights_;  // by row: its columns
  int idle_row_ = 0;
  double* gains_ = nullptr;
  std::uint64_t counts_hash_ = 0;
};

}  // namespace sandtable::sim
