#include "rules/strategy/strategy.hpp"

#include <nlohmann/json.hpp>
#include <set>

#include "rules/book/settings.hpp"
#include "tests/rules/book/books.hpp"

namespace sandtable::rules {
namespace {

using test::check_says;
using test::refusal_of;

Rulebook stances_with(const std::vector<std::string>& overlays) {
  return test::book_from(R"({
    "params": {"reach": 12},
    "choices": {"stance": {"options": {"fire": {}, "wait": {}}}, "shots": {"from": 1, "to": 3}},
    "sides": {"red": {"figures": {"Red": {}}}, "blue": {"figures": {"Blue": {}}}}})",
                         overlays);
}

std::string strategies_of(const std::string& sides) { return R"({"strategies": {)" + sides + "}}"; }

const char* const red_waits = R"({"strategies": {"red": {"stance": {"script": "wait"}, "shots": "random"}}})";
const char* const blue_mixes = R"({"strategies": {"blue": {"mix": [
  {"weight": 3, "plan": {"stance": {"table": {"rows": [1, 2]}}}}, {"weight": 1, "plan": {}}]}}})";

TEST_CASE("each side's strategy may come in an overlay of its own, in either order") {
  const Rulebook book = stances_with({blue_mixes, red_waits});
  REQUIRE(book.strategies.size() == 2);
  CHECK(book.strategies[0].plans.at(0).choices.at(0).script.text().value == "wait");
  CHECK(book.strategies[0].plans.at(0).choices.at(1).kind == ChoicePlan::Kind::random);
  CHECK(book.strategies[1].plans.at(0).weight == 3);
  CHECK(book.strategies[1].plans.at(0).choices.at(0).kind == ChoicePlan::Kind::table);
  CHECK(book.warnings.empty());
  CHECK(fingerprint(book) == fingerprint(stances_with({red_waits, blue_mixes})));
}

TEST_CASE("a later strategy for a side takes the place of the whole, with a warning") {
  const Rulebook book = stances_with({red_waits, strategies_of(R"("red": {"shots": {"script": 2}})")});
  REQUIRE(book.strategies.at(0).plans.at(0).choices.size() == 1);
  check_says(describe(book.warnings), "two overlays set this");
}

TEST_CASE("the fingerprint changes with how a side plays, and not with how that is written") {
  const auto print = [](const std::string& red) {
    return fingerprint(stances_with({strategies_of(R"("red": )" + red)}));
  };
  const std::vector<std::string> unlike = {
      "{}",
      R"({"stance": "random"})",
      R"({"shots": "random"})",
      R"({"stance": {"script": "wait"}})",
      R"({"stance": {"script": "fire"}})",
      R"({"stance": {"table": [1, 2]}})",
      R"({"stance": {"table": [1, 3]}})",
      R"({"stance": {"learned": [1, 2]}})",
      R"({"mix": [{"weight": 1, "plan": {}}, {"weight": 1, "plan": {"stance": "random"}}]})",
      R"({"mix": [{"weight": 1, "plan": {}}, {"weight": 2, "plan": {"stance": "random"}}]})"};
  std::set<std::string> prints;
  for (const std::string& red : unlike) prints.insert(print(red));
  CHECK(prints.size() == unlike.size());
  CHECK(print("{}") == fingerprint(stances_with({})));
  CHECK(print(R"({"shots": {"script": "1+1"}, "stance": "random"})") ==
        print(R"({"found_for": "abc", "stance": "random", "shots": {"script": "1 + 1"}})"));
}

TEST_CASE("what the rules lack is left out of a strategy, with one warning for each") {
  const Rulebook book =
      stances_with({R"({"bans": ["stance.dig", "red.stance.fire"], "strategies": {"green": {}, "red": {"mix": [
    {"weight": 1, "plan": {"stanse": "random", "shots": "random"}}, {"weight": 1, "plan": {"stanse": "random"}}]}}})"});
  CHECK(book.strategies.at(0).plans.at(0).choices.size() == 1);
  REQUIRE(book.bans.size() == 1);
  CHECK(book.bans[0].value == "red.stance.fire");
  CHECK(book.warnings.size() == 3);
  check_says(describe(book.warnings), "the rules have no side 'green'");
  check_says(describe(book.warnings), "did you mean 'stance'?");
}

TEST_CASE("a faulty strategy is refused at its place") {
  const std::vector<test::Case> cases = {
      {R"("wait")", "a.json:1:25: strategies.red: expected { } here"},
      {R"({"stance": "wait"})", R"(or {"script": "wait"})"},
      {R"({"stance": {"scrip": "wait"}})", "did you mean 'script'?"},
      {R"({"stance": {"script": "wait if"}})", "strategies.red.stance.script"},
      {R"({"stance": {"script": "wait", "table": []}})", R"(expected "random" here)"},
      {R"({"mix": []})", "the mix has no plans"},
      {R"({"mix": [{"stance": "random"}]})", "each part of a mix is written"},
      {R"({"mix": [{"weight": 0, "plan": {}}]})", "a weight is 1 or more"},
      {R"({"mix": [{"weight": 1, "plan": {}}], "stance": "random"})", R"(belongs inside each "plan")"},
      {R"({"mix": [{"weight": 9, "plan": {}}, {"weight": 2000000000, "plan": {}}]})", "more than the limit"}};
  for (const test::Case& one : cases) {
    check_says(refusal_of([&] { stances_with({strategies_of(R"("red": )" + one.input)}); }), one.expected);
  }
}

TEST_CASE("a strategy that is written out reads back the same, and knows its rules") {
  Rulebook book = stances_with({});
  book.bans.push_back({"stance.fire"});
  const auto strategies = nlohmann::ordered_json::parse(blue_mixes)["strategies"];
  const std::string text = strategy_text(book, strategies, "Found by \"solve\"");
  const Rulebook read = stances_with({text});
  CHECK(fingerprint(read) == fingerprint(with_strategies(book, strategies)));
  CHECK_FALSE(found_for_other_rules(read));
  CHECK_FALSE(found_for_other_rules(stances_with({text, red_waits, R"({"measures": {"n": {"count": "game"}}})"})));
  CHECK(found_for_other_rules(with_settings(read, {{"reach", "13"}})));
  CHECK(found_for_other_rules(read, true));
  CHECK_FALSE(found_for_other_rules(stances_with({red_waits}), true));
  CHECK(with_strategies(read, {{"blue", nullptr}}).strategies.empty());
}

}  // namespace
}  // namespace sandtable::rules
