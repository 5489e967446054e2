#include <doctest/doctest.h>

#include <optional>
#include <vector>

#include "sim/engine/interpreter.hpp"
#include "tests/sim/games/scripted.hpp"

namespace sandtable::test {
namespace {

class Uncounted : public sim::Observer {
  bool add(std::int64_t /*row*/, std::int32_t /*amount*/) override { return true; }
  int row(rules::RowId /*id*/) override { return rules::dice_row; }
};

// Its memory, and where everyone stands.
std::vector<float> final_position(const sim::LoadedProgram& program, sim::GameState state) {
  sim::Ledger ledger(*program.program);
  sim::play_to_end(program, state, {ledger, 0});
  std::vector<float> position(state.memory(), state.memory() + program.code->memory.size());
  for (int figure = 0; figure < program.entities.figures; ++figure)
    position.insert(position.end(), {state.points()[figure].x, state.points()[figure].y});
  return position;
}

TEST_CASE("a copy of a game, taken at any throw, ends as the game does") {
  const rules::Program program = rules::compile(Setup{"bridge_ambush", {"card_order"}}.book());
  const sim::LoadedProgram loaded(program);
  sim::GameState state = loaded.start;
  state.status().dice_key = sim::game_key(1, 7);
  const std::vector<float> unbroken = final_position(loaded, state);

  Uncounted observer;
  int throws = 0;
  int inside_calls = 0;
  for (std::optional<int> outcome; sim::play_to_throw(loaded, state, observer, outcome) == sim::Stopped::at_throw;) {
    CHECK((final_position(loaded, state) == unbroken));
    const sim::Throw asked = sim::pending_throw(loaded, state);
    outcome = sim::make_throw(asked, state.streams()[asked.stream], state.status().dice_key);
    ++throws;
    inside_calls += static_cast<int>(state.status().frame > 0);
  }
  CHECK(throws > 50);
  CHECK(inside_calls > 10);

  state = loaded.start;
  state.status().dice_key = sim::game_key(1, 8);
  CHECK((final_position(loaded, state) != unbroken));
}

}  // namespace
}  // namespace sandtable::test
