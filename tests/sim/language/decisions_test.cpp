// What a player is shown at a choice: all that he may see, and nothing else.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "sim/engine/interpreter.hpp"
#include "sim/exact/state_codec.hpp"
#include "tests/sim/choosers.hpp"
#include "tests/sim/small_game.hpp"

namespace sandtable::test {
namespace {

rules::Program opened(const SmallGame& game, const rules::CompileOptions& options = {}) {
  const rules::Rulebook book = book_from(game.text());
  return rules::compile(book, all_sides_open(book, options));
}

// `out` is whether the number chosen is that of the die. Even the script knows the secret.
SmallGame guessing_game(const std::string& sees, const std::string& steps) {
  return {.steps = steps,
          .attributes = R"("secret": 0, "noise": 0)",
          .rules = R"j("choices": {"guess(told)": {"from": 1, "to": 6, "script": "secret")j" + sees + "}}"};
}

// Remembers which number was right after each thing that it can be given, and guesses the commonest.
class Memoriser : public sim::Chooser {
 public:
  int choose(const rules::Decision& decision, std::uint64_t luck) override {
    last_ = &rights_[{Asked(decision), luck >> 61U}];
    return taken_ = static_cast<int>(std::ranges::max_element(*last_) - last_->begin());
  }
  [[nodiscard]] bool reads_table() const override { return true; }
  void learn(bool was_right) { (*last_)[taken_] += was_right ? 4 : -1; }

 private:
  std::map<std::pair<Asked, std::uint64_t>, std::array<int, 6>> rights_;
  std::array<int, 6>* last_ = nullptr;
  int taken_ = 0;
};

constexpr int guesses = 6000;

// In the second half of its games.
double share_guessed(const SmallGame& game) {
  const rules::Program program = opened(game);
  const rules::RowId result = cell_named(program, "result").top;
  sim::ChoosingPlayer player(program);
  Memoriser memoriser;
  int right = 0;
  for (int number = 1; number <= 2 * guesses; ++number) {
    player.play(1, number, memoriser);
    memoriser.learn(player.count(result) == 1);
    if (number > guesses) right += player.count(result);
  }
  return static_cast<double>(right) / guesses;
}

TEST_CASE("no chooser can use what it is not shown, or dice that are yet to be thrown") {
  const double margin = 4 * std::sqrt(5.0 / 36 / guesses);
  const std::string thrown_first =
      R"j("secret = d6; noise = d4; let copy = secret; out = choose guess(secret) == copy")j";
  const std::string thrown_after =
      R"j("noise = d6; let said = choose guess(noise); secret = d6; out = said == secret")j";
  CHECK(std::abs(share_guessed(guessing_game(R"(, "sees": {})", thrown_first)) - 1.0 / 6) < margin);
  CHECK(std::abs(share_guessed(guessing_game(R"(, "sees": {"n": "noise"})", thrown_first)) - 1.0 / 6) < margin);
  CHECK(std::abs(share_guessed(guessing_game("", thrown_after)) - 1.0 / 6) < margin);
  // It does use whatever it is shown.
  CHECK(share_guessed(guessing_game("", thrown_first)) > 0.99);
  CHECK(std::abs(share_guessed(guessing_game(R"(, "sees": {"odd": "told % 2"})", thrown_first)) - 1.0 / 3) <
        2 * margin);
}

TEST_CASE("games that differ only in hidden things put the same decision") {
  std::vector<Asked> all = decisions_in(
      opened(guessing_game(R"(, "sees": {"n": "noise"})", R"j("secret = d6; noise = d2; choose guess(d100)")j")), 200,
      true);
  std::set<int> taken;
  for (Asked& one : all) taken.insert(std::exchange(one.taken, 0));
  CHECK(taken.size() == 6);
  CHECK(std::set(all.begin(), all.end()).size() == 2);
}

TEST_CASE("looking can neither throw dice nor change the game") {
  for (const char* formula : {"d6", "passes luck", "draw from pack", "peek", "random(everyone)"}) {
    SmallGame game = guessing_game(fmt::format(R"(, "sees": {{"it_is": "{}"}})", formula), R"j("choose guess(0)")j");
    game.rules += R"(, "tests": {"luck": {"throw": "d6", "at_most": 3}}, "decks": {"pack": {"cards": {"ace": 1}}},
                     "actions": {"peek": "noise = 1; give 2"})";
    check_says(complaint_about(game), "what a player sees cannot throw dice or change the game");
  }
}

TEST_CASE("looking counts nothing, and uses no steps") {
  SmallGame game = guessing_game(R"j(, "sees": {"a": "look up size", "b": "count(everyone where it.noise < told)",
                                                "c": "count(everyone where it.secret < noise + a)"})j",
                                 R"j({"repeat": 8, "do": "out += choose guess(1)"})j");
  game.rules += R"(, "tables": {"size": {"on": "noise", "rows": {"0": 3, "1+": 4}}})";
  game.turn = R"("step_limit": 10)";
  CHECK(choosing_disagreement(book_from(game.text()), 3) == "");
  CHECK(decisions_in(opened(game), 1).size() == 8);
}

SmallGame firing_line(const std::string& sees) {
  return {
      .steps = R"({"if": "self is 'Ann'", "then": "let wind = d2; mark = choose aim; out = wind"})",
      .attributes = R"("hp": 1, "mark": "nobody", "size": 5, "state": {"one_of": ["up", "down"], "gone": ["down"]})",
      .rules = R"j("ground": {"size": [30, 30]},
                       "choices": {"aim": {"among": "up enemies", "script": "nearest(up enemies)")j" +
               sees + "}}",
      .sides = R"("red": {"figures": {"Ann": {"x": 0, "y": 1}, "Al": {"x": 0, "y": 5}}},
                      "blue": {"figures": {"Bea": {"x": 9, "y": 1, "hp": 2}, "Bob": {"x": 3, "y": 1, "state": "down"},
                                           "Bud": {"x": 6, "y": 1, "hp": 4}}})"};
}

TEST_CASE("a decision has the open options, and what is seen in the order of its lists") {
  const rules::Program program =
      opened(firing_line(R"j(, "sees": {"gap": "range(it)", "me": "state", "big": "it.hp > 2", "aimed": "mark"})j"));
  const rules::ChoiceInfo& info = program.choices.at(0);
  CHECK(names_of(info.seen) == "me aimed");
  CHECK(names_of(info.seen_of_option) == "gap big");
  CHECK(info.seen_of_option[1].kind == rules::Seen::Kind::condition);
  const Asked asked = decisions_in(program, 1, true).at(0);
  CHECK(asked.options == Words{2, 4});
  CHECK(info.seen[0].labels.at(asked.seen.at(0)) == "up");
  CHECK(info.seen[1].labels.at(asked.seen.at(1)) == "nobody");
  CHECK(asked.of_options == Words{9, 0, 6, 1});
  CHECK(asked.taken == 1);
  CHECK(asked.scripted == -1);
  CHECK(asked.table.empty());

  sim::ChoosingPlayer player(program);
  sim::Chooser idle;
  player.play(1, 1, idle);
  CHECK(player.figures_left(1) == 2);
}

TEST_CASE("with no 'sees', what is seen is drawn up from the game, and a script can use each thing") {
  const rules::Program program = opened(firing_line(""));
  const rules::ChoiceInfo& info = program.choices.at(0);
  const Asked asked = decisions_in(program, 1).at(0);
  std::map<std::string, int> seen;
  for (std::size_t at = 0; at < info.seen.size(); ++at) seen[info.seen[at].formula] = asked.seen.at(at);
  CHECK(seen.at("range(nearest(up enemies))") == 6);
  CHECK(seen.at("count(up enemies)") == 2);
  CHECK(seen.at("count(up members)") == 2);
  CHECK(seen.at("wind") >= 1);
  CHECK(!seen.contains("size"));
  CHECK(names_of(info.seen_of_option) == "range(it) it.hp it.state");
  CHECK(asked.scripted == 1);
  for (const rules::Seen& one : info.seen) {
    INFO(one.formula);
    const int value = seen.at(one.formula);
    const std::string wanted = one.kind == rules::Seen::Kind::label ? one.labels.at(value) : std::to_string(value);
    const std::string overlay = fmt::format(
        R"({{"strategies": {{"red": {{"aim": {{"script": "'Bud' if {} is {} else 'Bea'"}}}}}}}})", one.formula, wanted);
    const rules::Rulebook book = book_from(firing_line("").text(), {overlay});
    CHECK(decisions_in(rules::compile(book, all_sides_open(book)), 1, true).at(0).taken == 1);
  }
}

SmallGame pot_in_a_let() {
  return {.steps = R"("let pot = 0", "let going = true",
                      {"while": "going", "do": ["let die = d6", "pot += die", "going = pot < 8 and choose next is roll"]},
                      "out += pot")",
          .rules = R"("choices": {"next": {"options": ["roll", "hold"], "script": "roll"}})"};
}

TEST_CASE("the table has the names made by 'let' that can still matter, however the rules are compiled") {
  const std::vector<Asked> asked = decisions_in(opened(pot_in_a_let()), 300, true);
  CHECK(std::set(asked.begin(), asked.end()).size() == 7);  // one for each pot, whatever the last die was
  CHECK(asked == decisions_in(opened(pot_in_a_let(), {.narrate = true, .optimise = false}), 300, true));
}

TEST_CASE("the turn is part of the table only if a formula reads it") {
  const auto has_turn = [](const std::string& step) {
    SmallGame game = pot_in_a_let();
    game.steps += ", \"" + step + '"';
    game.turn = R"("limit": 3)";
    return std::ranges::count(game.program().choices.at(0).table_words, "turn") > 0;
  };
  CHECK(!has_turn("say turn {turn}"));
  CHECK(has_turn("out += turn"));
}

TEST_CASE("a game stops at an open choice, and goes on from a copy of its state") {
  struct NeverCounted : sim::Observer {
    bool add(std::int64_t /*row*/, std::int32_t /*amount*/) override { return true; }
    int row(rules::RowId /*id*/) override { return 1; }
  } observer;
  const rules::Program program = opened(firing_line(R"j(, "sees": {"gap": "range(it)"})j"));
  const rules::Code& code = *program.code;
  const sim::LoadedProgram loaded(program);
  const rules::Liveness liveness(code.instructions, code.entities, code.frame_size);
  sim::StateCodec codec(loaded, liveness);
  sim::GameState state = loaded.start;
  REQUIRE(sim::play_to_throw(loaded, state, observer, std::nullopt) == sim::Stopped::at_throw);
  REQUIRE(sim::play_to_throw(loaded, state, observer, 2) == sim::Stopped::at_choice);
  const std::string paused(codec.encode(state));
  const auto mark_after = [&](int outcome) {
    sim::GameState copy = loaded.start;
    codec.decode(paused, copy);
    CHECK(Asked(sim::pending_decision(loaded, copy)).of_options == Words{9, 6});
    CHECK(sim::play_to_throw(loaded, copy, observer, outcome) == sim::Stopped::at_end);
    const auto mark = std::ranges::find(code.word_names, "mark", [](const auto& word) { return word.second; });
    return program.figures.at(copy.memory()[mark->first]).name;
  };
  CHECK(mark_after(0) == "Bea");
  CHECK(mark_after(1) == "Bud");
  CHECK(mark_after(rules::follow_script) == "Bud");
}

}  // namespace
}  // namespace sandtable::test
