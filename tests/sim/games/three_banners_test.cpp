#include <doctest/doctest.h>

#include "tests/sim/games/scripted.hpp"

namespace sandtable::test {
namespace {

// Nobody moves or attacks unless the settings say so, so the random order of a round does not matter.
Scripted standing_still(const Names& changes, const Numbers& dice) {
  Names settings = changes;
  for (const std::string side : {"boars", "foxes", "crows"}) {
    settings.insert(settings.end(), {side + ".advances=false", side + ".most_dice=0"});
  }
  return {{"three_banners", {}, settings}, dice};
}

TEST_CASE("an attack counts hits, and each hit that is not saved is a wound") {
  // From the ruin's far side, Longbow hits twice; Vixen's armour of 5 saves on a 4.
  const Scripted game =
      standing_still({"Longbow.most_dice=3", "Vixen.x=22", "Vixen.y=14", "max_rounds=1"}, {3, 4, 6, 4, 3});
  CHECK(game.value("Vixen", "wounds") == "3");
  CHECK(game.trace().ending == sim::Trace::Ending::drawn);
  const Scripted in_the_open =
      standing_still({"Longbow.most_dice=3", "Vixen.x=30", "Vixen.y=20", "max_rounds=1"}, {3, 4, 6, 4, 3});
  CHECK(in_the_open.value("Vixen", "wounds") == "2");
}

TEST_CASE("orders choose the closest enemy, the weakest or a named one") {
  const auto target_when = [](const std::string& order) {
    const Names settings{"Old Tusk.most_dice=1",     "Old Tusk.reach=40", "Fox 2.wounds=1",
                         "foxes.falls_back_at=0",    "Crow 1.x=2",        "Crow 1.y=15",
                         "Old Tusk.aims_at=" + order};
    return standing_still(settings, {6}).who(Note::enter, "take_hits");
  };
  CHECK(target_when("closest") == Names{"Crow 1"});
  CHECK(target_when("weakest") == Names{"Fox 2"});
  CHECK(target_when("quarry") == Names{"Vixen"});
}

TEST_CASE("a figure advances to the objective, and holding it wins") {
  const Scripted game = standing_still({"Crow 3.advances=true"}, {});
  CHECK(game.stands_at("Crow 3", {18, 16}));
  CHECK(game.moments(Note::event, "scored").size() == 4);
  CHECK(game.trace().winner == 2);
}

TEST_CASE("a hurt figure falls back from the nearest enemy, and may mend") {
  const Scripted game = standing_still({"Vixen.wounds=1", "Vixen.x=25", "Vixen.y=22"}, {5});
  CHECK(game.stands_at("Vixen", {25, 17}));
  CHECK(game.value("Vixen", "wounds") == "2");
}

}  // namespace
}  // namespace sandtable::test
