// A replay goes from throw to throw, in a program with narration; a run does neither.
#include <doctest/doctest.h>

#include "tests/sim/games/scripted.hpp"
#include "tests/sim/small_game.hpp"

namespace sandtable::test {
namespace {

TEST_CASE("every shipped game counts the same whether it is played or replayed") {
  constexpr std::uint64_t games = 30;
  for (const Setup& setup : {Setup{"bridge_ambush"},
                             {"bridge_ambush", {"cover", "leader", "duck"}},
                             {"bridge_ambush", {"commander", "card_order", "reload", "friend_routs"}},
                             {"bridge_ambush", {"fire_back"}, {"indians.count=8", "colonials.count=6"}},
                             {"command_cards"},
                             {"generals"},
                             {"opening_duel"},
                             {"squads"},
                             {"three_banners"}}) {
    INFO(setup.scenario, " with ", setup.overlays.size(), " overlays");
    const rules::Program narrated = setup.narrated();
    sim::Tally replayed;
    for (std::uint64_t game = 1; game <= games; ++game) replayed.merge(sim::trace(narrated, 1, game).tally);
    CHECK((replayed == played(rules::compile(setup.book()), games)));
  }
}

}  // namespace
}  // namespace sandtable::test
