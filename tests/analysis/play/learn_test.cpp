#include "analysis/play/learn.hpp"

#include <doctest/doctest.h>

#include <atomic>
#include <cmath>

#include "rules/strategy/strategy.hpp"
#include "tests/rules/book/books.hpp"

namespace sandtable::analysis::learning {
namespace {

using Strategies = nlohmann::ordered_json;

// Each side plays for a measure of its own, or all but the first against the only one.
class Game {
 public:
  Game(rules::Rulebook book, std::vector<std::string> goals) : book_(std::move(book)), goals_(std::move(goals)) {}

  [[nodiscard]] Game after(const Strategies& strategies) const {
    return {rules::with_strategies(book_, strategies), goals_};
  }

  [[nodiscard]] Problem problem(std::vector<bool> free, double effort) const {
    Problem problem{.book = &book_, .free = std::move(free), .effort = effort};
    const rules::Program program = rules::compile(book_);
    for (std::size_t side = 0; side < book_.sides.size(); ++side) {
      const bool own = side < goals_.size();
      problem.payoffs.emplace_back().rows = {
          {rules::find_cell(program.plan, goals_[own ? side : 0])->top, own ? 1 : -1}};
    }
    return problem;
  }

  [[nodiscard]] Strategies learned(std::vector<bool> free, double effort) const {
    sim::Runner runner(1);
    return learn(problem(std::move(free), effort), runner).strategies;
  }

  // On other dice than the learner's. The result lies within five standard errors of the truth.
  struct Bounds {
    double low, high;
  };
  [[nodiscard]] Bounds payoff(int side = 0, std::uint64_t games = 20'000) const {
    const rules::Program program = rules::compile(book_);
    sim::Player player(program);
    player.play({.seed = 99, .count = games});
    const sim::Sums sums = player.take().sums(rules::find_cell(program.plan, goals_[side])->top);
    const auto count = static_cast<double>(games);
    const double mean = static_cast<double>(sums.sum) / count;
    const double error = std::sqrt((static_cast<double>(sums.squares) / count - mean * mean) / count);
    return {mean - 5 * error, mean + 5 * error};
  }

 private:
  rules::Rulebook book_;
  std::vector<std::string> goals_;
};

// One player throws two dice, makes one choice and earns `prize`.
Game one_choice(const std::string& choice, const std::string& prize) {
  return {test::book_from(R"({
    "attributes": {"a": 0, "b": 0, "won": 0},
    "choices": {"pick": {)" +
                          choice + R"(}},
    "turn": {"phases": {"play": {"each": "figure", "do": [
      "a = d20; b = d6", "let taken = choose pick", "won = )" +
                          prize + R"("]}}},
    "measures": {"prize": {"count": "figure", "add": "won"}},
    "sides": {"red": {"figures": {"Red": {}}}}})"),
          {"prize"}};
}

Game from_file(const std::string& path, const std::string& goal) {
  return {rules::load_rulebook({.scenario = (test::source_dir() / path).string()}), {goal}};
}

constexpr const char* gamble = R"("options": {"go": {}, "stay": {}}, "sees": {"far": "a * 100000", "wind": "b"})";
constexpr const char* gamble_prize = "(1000 if (a > 14) == (b > 3) else -1000) if taken is go else 0";

TEST_CASE("the learner finds a threshold that hangs on another, whatever the scales") {
  const Game game = one_choice(std::string(gamble) + R"(, "script": "stay")", gamble_prize);
  CHECK(game.after(game.learned({true}, 0.01)).payoff().low > 450);  // the best is 500
}

TEST_CASE("the learner chooses a number by what it sees") {
  const Game game = one_choice(R"("from": 0, "to": 12, "sees": {"wind": "b"})", "-abs(taken - 2 * b)");
  CHECK(game.after(game.learned({true}, 0.015)).payoff().low > -0.4);  // at random, -4.2
}

TEST_CASE("the learner keeps a script that it cannot beat") {
  const Game game =
      one_choice(R"("options": {"go": {}, "stay": {}}, "sees": {"wind": "b"}, "script": "go if a > 10 else stay")",
                 "a - 10 if taken is go else 0");
  CHECK(game.learned({true}, 0.005) == Strategies::parse(R"({"red": {}})"));
}

TEST_CASE("the learner keeps a strategy in the book that it cannot beat") {
  const Strategies best =
      Strategies::parse(R"({"red": {"pick": {"script": "go if (far > 1400000) == (wind > 3) else stay"}}})");
  CHECK(one_choice(gamble, gamble_prize).after(best).learned({true}, 0.005) == best);
}

TEST_CASE("the learner does as well in a firefight as standing still") {
  const Game game = from_file("bench/games/firefight.json", "win_rate.red");
  const Game still = game.after(Strategies::parse(R"({"red": {"stance": {"script": "stand"}}})"));
  REQUIRE(still.payoff(0, 4000).low > game.payoff(0, 4000).high);
  CHECK(game.after(game.learned({true, false}, 0.02)).payoff(0, 4000).high > still.payoff(0, 4000).high - 0.02);
}

TEST_CASE("sides that learn together mix their play") {
  // Rock wins double. Best play takes paper half the time, and no reply gains anything.
  const Game game(test::book_from(R"x({
    "attributes": {"shown": {"of": "side", "start": 0}},
    "choices": {"sign": {"from": 0, "to": 2, "sees": {}, "script": "0"}},
    "values": {"worth(mine, his)": "(2 if mine == 0 else 1) if (mine + 2) % 3 == his else 0"},
    "turn": {"phases": {"play": {"each": "side", "do": "shown = choose sign"}}},
    "measures": {"gain": {"count": "game", "add": "worth(red.shown, blue.shown) - worth(blue.shown, red.shown)"}},
    "sides": {"red": {"figures": {"Red": {}}}, "blue": {"figures": {"Blue": {}}}}})x"),
                  {"gain"});
  const Game played = game.after(game.learned({true, true}, 0.015));
  for (const char* sign : {"0", "1", "2"}) {
    CHECK(played.after({{"blue", {{"sign", {{"script", sign}}}}}}).payoff().high > -0.1);
    CHECK(played.after({{"red", {{"sign", {{"script", sign}}}}}}).payoff().low < 0.1);
  }
}

TEST_CASE("where there are no secrets, sides that learn together take the option that they rate highest") {
  const Game game(test::book_from(R"({
    "attributes": {"die": {"of": "side", "start": 0}},
    "choices": {"keep": {"options": {"stick": {}, "twist": {"do": "die = d20"}}, "script": "stick"}},
    "turn": {"phases": {"play": {"each": "side", "do": ["die = d20", "choose keep"]}}},
    "measures": {"gain": {"count": "game", "add": "1 if red.die > blue.die else -1"}},
    "sides": {"red": {"figures": {"Red": {}}}, "blue": {"figures": {"Blue": {}}}}})"),
                  {"gain"});
  const std::string learned = game.learned({true, true}, 0.015).dump();
  CHECK(learned.find("highest\"") != std::string::npos);
  CHECK(learned.find("weighted") == std::string::npos);
}

TEST_CASE("three sides each learn for their own ends") {
  const Game game(test::book_from(R"({
    "attributes": {"die": {"of": "side", "start": 0}, "won": {"of": "side", "start": 0}},
    "choices": {"keep": {"options": {"stick": {}, "twist": {}}, "sees": {"thrown": "die"}, "script": "stick"}},
    "turn": {"phases": {"play": {"each": "side", "do": ["die = d6", "let way = choose keep", "won = die if way is stick else d6"]}}},
    "measures": {"high": {"count": "game", "add": "red.won"}, "low": {"count": "game", "add": "-blue.won"},
                 "even": {"count": "game", "add": "1 - green.won % 2"}},
    "sides": {"red": {"figures": {"Red": {}}}, "blue": {"figures": {"Blue": {}}}, "green": {"figures": {"Green": {}}}}})"),
                  {"high", "low", "even"});
  const Game played = game.after(game.learned({true, true, true}, 0.015));
  CHECK(played.payoff(0).high > 4.25);
  CHECK(played.payoff(1).high > -2.75);
  CHECK(played.payoff(2).high > 0.75);
}

TEST_CASE("what is learned depends on the seed, and not on the threads or the engine") {
  const Game game = from_file("tests/support/games/silent_duel.json", "margin");
  Problem problem = game.problem({true, true}, 0.003);
  const auto learned = [&](int threads, sim::Engine engine) {
    sim::Runner runner(threads, nullptr, engine);
    const FoundPlay found = learn(problem, runner);
    CHECK(found.by_seed.size() == 2);
    return found.strategies.dump() + Strategies(found.by_seed).dump();
  };
  const std::string first = learned(1, sim::Engine::native);
  CHECK(learned(3, sim::Engine::interpreter) == first);
  problem.seed = 2;
  CHECK(learned(1, sim::Engine::native) != first);
}

TEST_CASE("a learner that is stopped gives the best so far") {
  const Game game = one_choice(std::string(gamble) + R"(, "script": "stay")", gamble_prize);
  const auto stopped_at = [&](double share) {
    std::atomic<bool> stop = false;
    Problem problem = game.problem({true}, 0.01);
    problem.progress = [&](std::string_view, double done) { stop = done >= share; };
    sim::Runner runner(1, &stop);
    const FoundPlay found = learn(problem, runner);
    CHECK(found.stopped);
    return found.strategies;
  };
  CHECK(stopped_at(0) == Strategies::parse(R"({"red": {}})"));
  CHECK(game.after(stopped_at(0.5)).payoff().low > 300);
}

}  // namespace
}  // namespace sandtable::analysis::learning
