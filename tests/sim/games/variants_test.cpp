#include <doctest/doctest.h>

#include <array>
#include <cmath>
#include <set>

#include "tests/sim/games/scripted.hpp"

namespace sandtable::test {
namespace {

TEST_CASE("fire_back: zone 1 fires where it would have held") {
  CHECK(Scripted({"opening_duel"}, {99, 10}).trace().ending == sim::Trace::Ending::unfinished);
  const Scripted game({"opening_duel", {"fire_back"}}, {99, 10, 99});
  CHECK(game.rows("reaction") == Names{"zone_1"});
  CHECK(game.targets("hit") == Numbers{77, 62});
}

TEST_CASE("duck: a prone man is harder to hit until his own turn comes") {
  const Scripted game({"bridge_ambush", {"duck"}, {"indians.count=2", "colonials.count=1"}},
                      {30, 13, 5, 6, 95,  // Grit is hit and ducks
                       100, 10,           // Big Honkus misses him
                       100, 2, 1, 1, 1,   // Grit gets up and hits Pythagoras
                       99});
  CHECK(game.rows("reaction") == Names{"duck", "zone_1", "zone_1"});
  CHECK(game.moments(Note::table, "reaction").front().edges.at(2).up_to == 105);
  CHECK(game.targets("hit") == Numbers{77, 99 - 20, 102, 77});
}

TEST_CASE("friend_routs: panic spreads, and each new rout is settled before the old list goes on") {
  const Scripted game({"bridge_ambush", {"friend_routs"}, {"morale_bonus=-5"}},
                      {30, 13, 10, 10, 10, 10, 1, 1, 10, 10, 1, 1, 1, 1});
  CHECK(game.who(Note::test, "morale") ==
        Names{"Grit Steele", "Lt. Hambone", "Sgt. Mushe", "Bunsen Burner", "Sgt. Mushe", "Sgt. Mushe"});
  CHECK(game.rows("reaction").empty());
  CHECK(game.trace().wanted == "d100");
}

TEST_CASE("friend_routs: a friend out of range of where the man stood does not test") {
  const Scripted game({"bridge_ambush", {"friend_routs"}, {"colonials.count=2", "Lt. Hambone.x=6"}}, {30, 13, 10, 10});
  CHECK(game.trace().wanted == "d100");
}

TEST_CASE("reload: a man fires one round, and spends his next action reloading") {
  const Scripted game({"opening_duel", {"reload"}, {"max_turns=3"}}, {99, 10, 99, 10});
  CHECK(game.targets("hit") == Numbers{37, 37});
  CHECK(game.rows("orders") == Names{"fire", "stand", "reload", "stand", "fire", "stand"});
  CHECK(game.value("Pythagoras", "ammo") == "4");
}

TEST_CASE("reload: an unloaded man reacts as if he had no ammunition") {
  const Scripted game({"opening_duel", {"reload"}}, {99, 60, 99, 60});
  CHECK(game.targets("hit") == Numbers{37, 62});
  CHECK(game.stands_at("Pythagoras", {17, 12}));
}

TEST_CASE("cover: only shots at a man in the woods lose their chance") {
  CHECK(Scripted({"opening_duel", {"cover"}}, {99, 60, 99}).targets("hit") == Numbers{77, 42});
  CHECK(Scripted({"opening_duel", {"cover"}, {"Pythagoras.x=18"}}, {99, 60, 99}).targets("hit") == Numbers{80, 45});
  CHECK(Scripted({"opening_duel", {"cover"}, {"Pythagoras.x=17"}}, {99, 60, 99}).targets("hit") == Numbers{81, 66});
}

TEST_CASE("leader: Grit heartens the others while he is near, but not himself") {
  const auto morale_with = [](const std::string& setting) {
    return Scripted({"bridge_ambush", {"leader"}, {setting}}, {30, 13, 5, 6}).targets("morale");
  };
  CHECK(morale_with("Grit Steele.x=6") == Numbers{21});
  CHECK(morale_with("Grit Steele.x=5") == Numbers{19});
  CHECK(morale_with("Grit Steele.x=13") == Numbers{19});
}

TEST_CASE("card_order: every man acts once a turn, in a fresh order") {
  const sim::Trace trace = sim::trace(Setup{"bridge_ambush", {"card_order"}}.narrated(), 1, 1);
  std::vector<Numbers> orders;
  for (const sim::Moment& moment : trace.moments) {
    if (moment.kind == Note::turn) orders.emplace_back();
    if (moment.kind == Note::activation) orders.back().push_back(moment.who);
  }
  CHECK(std::set(orders.at(0).begin(), orders.at(0).end()).size() == 10);
  CHECK(orders.at(0).size() == 10);
  CHECK(orders.at(0) != orders.at(1));
}

TEST_CASE("card_order: any man is as likely to act first, and the shuffle takes no throws") {
  const rules::Program program = Setup{"bridge_ambush", {"card_order"}}.narrated();
  constexpr int games = 600;
  std::array<int, 10> firsts{};
  for (int seed = 1; seed <= games; ++seed) {
    const sim::Trace trace = sim::trace(program, Numbers{}, seed);
    ++firsts.at(std::ranges::find(trace.moments, Note::activation, &sim::Moment::kind)->who);
  }
  for (const int count : firsts) CHECK(std::abs(count - games * 0.1) < 4 * std::sqrt(games * 0.1 * 0.9));
}

// Big Honkus is average and Grit is rash. Only Pythagoras fires, and Hambone routs and fails to rally. So Big Honkus
// answers an enemy's rout with the first throw, and Grit his own man's with the second.
Scripted leaders_answer(const Numbers& throws) {
  Numbers dice{50, 3, 30, 13, 10, 10, 10, 10};
  dice.insert(dice.end(), throws.begin(), throws.end());
  return {{"bridge_ambush",
           {"commander"},
           {"indians.holds_fire=true", "colonials.holds_fire=true", "Pythagoras.holds_fire=false", "Grit Steele.x=3",
            "morale_bonus=-5", "rout_move=1", "max_turns=1"}},
          dice};
}

TEST_CASE("commander: each leader answers in his own character's column") {
  const Scripted game = leaders_answer({61, 61});
  CHECK(game.who(Note::table, "chart") == Names{"Big Honkus", "Grit Steele"});
  CHECK(game.rows("chart") == Names{"D", "C"});
  CHECK(game.value("Warrior 7", "state") == "steady");
  CHECK(game.value("Warrior 8", "state") == "waiting");
  CHECK(game.value("Lt. Hambone", "state") == "routing");
}

TEST_CASE("commander: A rallies a man of his own, or leads a charge at the enemy") {
  CHECK(leaders_answer({50, 1}).value("Lt. Hambone", "state") == "steady");
  const Scripted charge = leaders_answer({1});
  CHECK(charge.who(Note::enter, "charge_at") == Names{"Big Honkus", "Pythagoras"});
}

TEST_CASE("commander: B goes to the front, and E to the rear and off the table") {
  CHECK(leaders_answer({30, 61}).stands_at("Big Honkus", {21, 12}));
  const Scripted game = leaders_answer({100, 100});
  CHECK(game.stands_at("Big Honkus", {35, 16}));
  CHECK(game.value("Big Honkus", "state") == "steady");
  CHECK(game.value("Grit Steele", "state") == "left");
}

TEST_CASE("commander: waiting reserves do not count toward a side's breaking point") {
  // Two of the four Colonials are left steady: enough out of four, but not out of six.
  CHECK(leaders_answer({50, 100}).trace().ending == sim::Trace::Ending::unfinished);
}

TEST_CASE("commander: fire from within attack_range is a trigger") {
  const auto answering = [](const std::string& place) {
    const Names settings{"indians.holds_fire=true", "colonials.holds_fire=true", "Pythagoras.holds_fire=false", place};
    return Scripted({"bridge_ambush", {"commander"}, settings}, {50, 50, 99, 10, 50}).who(Note::table, "chart");
  };
  CHECK(answering("Pythagoras.x=19") == Names{"Grit Steele"});
  CHECK(answering("Pythagoras.x=20").empty());
}

}  // namespace
}  // namespace sandtable::test
