#include <doctest/doctest.h>

#include "tests/sim/games/scripted.hpp"

namespace sandtable::test {
namespace {

// Pythagoras has no rounds, so he charges Grit from 4 inches.
Setup charge_from_four_inches() { return {"opening_duel", {}, {"Pythagoras.ammo=0", "Pythagoras.x=17"}}; }

TEST_CASE("seven throws replay the opening of the article's game") {
  const Scripted game({"opening_duel"}, {30, 13, 5, 6, 54, 90, 70});
  CHECK(game.targets("hit") == Numbers{77, 62});
  CHECK(game.targets("morale") == Numbers{19});
  CHECK(game.value("Grit Steele", "competence") == "9");
  CHECK(game.who(Note::table, "reaction") == Names{"Grit Steele", "Pythagoras"});
  CHECK(game.rows("reaction") == Names{"zone_2", "zone_2"});
  const auto edges = game.moments(Note::table, "reaction").front().edges;
  CHECK(edges.at(0).up_to == 45);
  CHECK(edges.at(1).up_to == 90);
  CHECK(game.trace().ending == sim::Trace::Ending::out_of_dice);
  CHECK(game.trace().wanted == "d100");
}

TEST_CASE("one throw gives both the place and the extent of a wound") {
  const auto after_wound = [](int roll, const std::string& track) {
    return Scripted({"opening_duel"}, {1, roll}).value("Grit Steele", track);
  };
  CHECK(after_wound(33, "competence") == "7");
  CHECK(after_wound(34, "agility") == "8");
  CHECK(after_wound(67, "agility") == "9");
  CHECK(after_wound(100, "combat") == "7");
}

TEST_CASE("a man who fails morale runs for home, and tests again in his own turn") {
  const Scripted game({"opening_duel"}, {30, 13, 10, 10, 10, 10});
  CHECK(game.targets("morale") == Numbers{19, 17});
  CHECK(game.value("Grit Steele", "combat") == "8");
  CHECK(game.stands_at("Grit Steele", {1, 12}));
  CHECK(game.trace().winner == 0);
}

TEST_CASE("a charge that is met with fire stops where it stands") {
  const Scripted game(charge_from_four_inches(), {60, 100});
  CHECK(game.targets("hit") == Numbers{66});
  CHECK(game.stands_at("Pythagoras", {17, 12}));
}

TEST_CASE("a countercharge meets half way, and on a tie the charger recoils") {
  const Scripted game(charge_from_four_inches(), {10, 5, 5});
  CHECK(game.stands_at("Grit Steele", {15, 12}));
  CHECK(game.stands_at("Pythagoras", {18, 12}));
}

TEST_CASE("the loser of a melee takes two wounds and gives ground") {
  const Scripted game(charge_from_four_inches(), {10, 9, 2, 13, 35, 1, 1});
  CHECK(game.targets("morale") == Numbers{18});
  CHECK(game.stands_at("Grit Steele", {12, 12}));
}

TEST_CASE("a general who rides past the baseline has left for good") {
  // Timid, posted on the baseline; his troops give way, and he rides to the rear.
  const Scripted game({"generals"}, {100, 100, 25, 71});
  CHECK(game.value("The general", "character") == "timid");
  CHECK(game.value("The general", "depth") == "36");
  CHECK(game.trace().ending == sim::Trace::Ending::over);
}

}  // namespace
}  // namespace sandtable::test
