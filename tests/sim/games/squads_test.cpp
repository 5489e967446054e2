#include <doctest/doctest.h>

#include "tests/sim/games/scripted.hpp"
#include "tests/support/scratch.hpp"

namespace sandtable::test {
namespace {

// One squad of marksmen against one of troopers, who cannot shoot. Both start in the ruin.
Scripted marksmen_against_troopers(int troopers, const Numbers& dice) {
  const Scratch folder;
  folder.write("ruin.json", R"({"params": {"rounds": 1}, "sides": {
    "red":  {"deploy": "ruin", "army": {"kind": {"veterans": 0, "walker": 0}}},
    "blue": {"deploy": "ruin", "army": {"kind": {"conscripts": 0, "troopers": 1, "raiders": 0, "gun_team": 0}}}}})");
  const Names settings{"weapon.rifle.reach=-1", "weapon.grenade.reach=-1",
                       "unit.troopers.models=" + std::to_string(troopers)};
  return {Setup{"squads", {(folder.path() / "ruin.json").string()}, settings}, dice};
}

TEST_CASE("a squad that stands still throws its 1s again, and its 6s earn more shots") {
  // To hit: 1, 6, 3; the 1 becomes a 2, and the 6 adds a 5. To wound: 3, 4, 5 and a 1 that becomes a 2.
  // To save, on 6 in cover: 6, 5, 1.
  const Scripted game = marksmen_against_troopers(8, {1, 6, 3, 2, 5, 3, 4, 5, 1, 2, 6, 5, 1});
  CHECK(game.value("blue troopers 1", "health") == "6");
  CHECK(game.trace().ending == sim::Trace::Ending::drawn);
}

TEST_CASE("a squad at half strength tests morale, and is shaken if it fails") {
  const Scripted game = marksmen_against_troopers(6, {2, 2, 2, 3, 3, 3, 1, 1, 1, 4, 4});
  CHECK(game.targets("morale") == Numbers{7});
  CHECK(game.moments(Note::change, "state").at(0).after == "shaken");
}

TEST_CASE("the armies take turns until the smaller has finished") {
  const rules::Program program = Setup{"squads", {}, {"rounds=1"}}.narrated();
  std::string sides;
  for (const sim::Moment& moment : sim::trace(program, 1, 1).moments) {
    if (moment.kind == Note::activation && moment.name == "activations")
      sides += program.sides[program.figures[moment.who].side].name.front();
  }
  CHECK((sides == "rbrbrbbb" || sides == "brbrbrbb"));
}

}  // namespace
}  // namespace sandtable::test
