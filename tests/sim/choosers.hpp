// Games whose sides are open, and a record of what they were asked.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/choosing.hpp"
#include "tests/sim/disagreements.hpp"

namespace sandtable::test {

using Words = std::vector<std::int32_t>;

// All of a Decision, kept.
struct Asked {
  explicit Asked(const rules::Decision& decision)
      : choice(decision.choice),
        side(decision.side),
        scripted(decision.scripted),
        turn(decision.turn),
        options(decision.options.begin(), decision.options.end()),
        seen(decision.seen.begin(), decision.seen.end()),
        of_options(decision.seen_of_options.begin(), decision.seen_of_options.end()),
        table(decision.table.begin(), decision.table.end()) {}

  int choice, side, scripted, turn;
  Words options, seen, of_options, table;
  int taken = rules::follow_script;

  friend auto operator<=>(const Asked&, const Asked&) = default;
};

// It follows the script, or else follows it in one decision of three and takes the others by luck.
class Notebook : public sim::Chooser {
 public:
  explicit Notebook(bool only_watches) : only_watches_(only_watches) {}

  void begin_game() override { game.clear(); }
  int choose(const rules::Decision& decision, std::uint64_t luck) override {
    const bool follows = only_watches_ || game.size() % 3 == 2;
    return game.emplace_back(decision).taken =
               follows ? rules::follow_script : static_cast<int>(luck % decision.options.size());
  }
  void followed(const rules::Decision& /*decision*/, int taken) override { game.back().taken = taken; }
  [[nodiscard]] bool reads_table() const override { return true; }

  std::vector<Asked> game;

 private:
  bool only_watches_;
};

inline rules::CompileOptions all_sides_open(const rules::Rulebook& book, rules::CompileOptions options = {}) {
  options.open_sides.assign(book.sides.size(), true);
  return options;
}

// Of the first games of seed 1, up to any error.
inline std::vector<Asked> decisions_in(const rules::Program& program, std::uint64_t games, bool only_watches = false,
                                       sim::Engine engine = sim::Engine::native) {
  sim::ChoosingPlayer player(program, engine);
  Notebook notebook(only_watches);
  std::vector<Asked> all;
  try {
    for (std::uint64_t game = 1; game <= games; ++game) {
      player.play(1, game, notebook);
      all.insert(all.end(), notebook.game.begin(), notebook.game.end());
    }
  } catch (const sim::PlayError&) {
  }
  return all;
}

inline std::string choosing_disagreement(const rules::Rulebook& book, std::uint64_t games) {
  const rules::Program open = rules::compile(book, all_sides_open(book));
  const std::vector<Asked> asked = decisions_in(open, games);
  if (asked != decisions_in(open, games, false, sim::Engine::interpreter))
    return "machine code and the interpreter put different decisions";
  if (asked != decisions_in(rules::compile(book, all_sides_open(book, {.optimise = false})), games))
    return "the compiler's passes change the decisions";
  // What is seen can go wrong in play, and is worked out only where it is asked for.
  const Outcome watched = outcome_of(open, games);
  return difference("open sides and closed", open, {.tally = watched.tally},
                    {.tally = outcome_of(rules::compile(book), watched.tally.games).tally});
}

}  // namespace sandtable::test
