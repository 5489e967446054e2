#include "rules/strategy/learned_policy.hpp"

#include <doctest/doctest.h>

#include <cmath>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "rules/strategy/quick_network.hpp"
#include "tests/rules/refusal.hpp"

namespace sandtable::rules::learned {
namespace {

using Values = std::vector<std::int32_t>;
using Weights = std::vector<std::uint32_t>;

// It waits, but the second unit rises above 0 where the gap is under 10 and the foe is steady, and then it fires.
constexpr const char* stance_policy = R"({"pick": "highest", "start": "0 0",
  "sees": {"gap": {"0": "0 2560", "20": "0 -2560"}, "foe": {"steady": "0 0", "shaken": "0 -9999"}},
  "options": {"fire": "0 0", "wait": "1 0"},
  "weights": {"fire": "0 256", "wait": "0 0"}})";

ChoiceInfo stance() {
  ChoiceInfo choice{.name = "stance", .options = {"fire", "wait"}};
  choice.seen.push_back({.name = "gap"});
  choice.seen.push_back({.name = "foe", .kind = Seen::Kind::label, .labels = {"steady", "shaken"}});
  return choice;
}

class Loaded {
 public:
  Loaded(const std::string& text, const ChoiceInfo& choice)
      : policy_(
            read_learned_policy(parse_json(std::make_shared<Source>(Source{"play.json", text})), choice, warnings_)) {}

  // None if it leaves the choice to the script.
  [[nodiscard]] Weights weights(const Values& options, const Values& seen, const Values& seen_of_options = {}) const {
    Weights given(options.size());
    return policy_->weigh({.options = options, .seen = seen, .seen_of_options = seen_of_options}, given) ? given
                                                                                                         : Weights{};
  }
  [[nodiscard]] std::string warnings() const { return describe(warnings_); }

 private:
  Diagnostics warnings_;
  std::shared_ptr<const Policy> policy_;
};

TEST_CASE("a learned policy goes by a threshold and a label together") {
  const Loaded policy(stance_policy, stance());
  CHECK(policy.warnings().empty());
  CHECK(policy.weights({0, 1}, {9, 0}) == Weights{1, 0});
  CHECK(policy.weights({0, 1}, {10, 0}) == Weights{0, 1});
  CHECK(policy.weights({0, 1}, {9, 1}) == Weights{0, 1});
  CHECK(policy.weights({0, 1}, {INT32_MIN, 0}) == Weights{1, 0});
  CHECK(policy.weights({0, 1}, {INT32_MAX, 0}) == Weights{0, 1});
}

TEST_CASE("each point of a learned score doubles an option's chance") {
  const ChoiceInfo bid{.name = "bid", .among = ChoiceInfo::Among::numbers};
  const Values options{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10};
  const Weights weights = Loaded(R"({"options": {"0": "0", "10": "-768"}})", bid).weights(options, {});
  for (const int option : options) {
    CHECK(weights[option] == doctest::Approx(Policy::most_weight * std::exp2(-0.3 * option)).epsilon(1e-3));
  }
}

TEST_CASE("a learned policy tells values apart over the whole range of numbers") {
  ChoiceInfo target{.name = "target", .among = ChoiceInfo::Among::figures, .options = {"A", "B", "C"}};
  target.seen_of_option.push_back({.name = "worth"});
  const Loaded policy(R"({"pick": "highest", "sees": {"worth": {"-2000000000": "0", "2000000000": "256"}}})", target);
  CHECK(policy.weights({0, 1, 2}, {}, {-5, 1'900'000'000, 70'000}) == Weights{0, 1, 0});
}

TEST_CASE("a learned policy matches by name, and says what no longer fits") {
  ChoiceInfo choice = stance();
  std::ranges::reverse(choice.seen);
  std::ranges::reverse(choice.seen[0].labels);
  choice.options = {"charge", "wait", "fire", "flee"};
  const Loaded changed(stance_policy, choice);
  CHECK(changed.weights({0, 1, 2, 3}, {1, 9}) == Weights{0, 0, 1, 0});
  CHECK(changed.weights({0, 2}, {0, 15}) == Weights{0, 1});
  CHECK(changed.weights({0, 3}, {1, 9}).empty());
  test::check_says(changed.warnings(), "learned without 'charge' and 'flee' among the options of 'stance'");

  choice = stance();
  choice.seen.pop_back();
  const Loaded blind(stance_policy, choice);
  CHECK(blind.weights({0, 1}, {9}) == Weights{1, 0});
  test::check_says(blind.warnings(), "goes by 'foe', which the choice 'stance' does not see");
}

TEST_CASE("a network is written as it plays") {
  std::int32_t greatest = 90'000;
  SUBCASE("with too many values to tabulate") {}
  double rounding = 1e-9;
  SUBCASE("with fewer, which are rounded to 16 bits") {
    greatest = 9000;
    rounding = 2e-3;
  }
  Network network{.units = 3};
  network.add_input({.of = Curve::Of::seen, .index = 0, .knots = Knots({-4, 3, greatest})});
  network.add_input({.of = Curve::Of::seen, .index = 1, .knots = Knots::for_labels(2)});
  network.add_input({.of = Curve::Of::option, .knots = Knots::for_labels(2)});
  network.weights = network.with_rows(network.own[0]);
  for (int row = 0; row < network.weights.first_row + 2; ++row) {
    for (int unit = row < network.weights.first_row ? 0 : 1; unit < network.units; ++unit) {
      network.rows[row].set(unit, std::sin(static_cast<float>(row * row + 3 * unit)));
    }
  }
  network.round_to_grain();
  const Loaded policy(learned_policy_json(network, stance()).dump(), stance());
  const Values options{0, 1};
  for (const Values& seen : {Values{-4, 0}, Values{0, 1}, Values{40, 0}, Values{800, 1}}) {
    Weights expected(2);
    network.weigh({.options = options, .seen = seen}, expected);
    for (const int option : options)
      CHECK(policy.weights(options, seen).at(option) == doctest::Approx(expected[option]).epsilon(rounding));
  }
}

// Every kind of input, and numbers up to this size.
Network network_of_all_inputs(float size) {
  Network network{.units = Units::most, .seen_per_option = 2, .greedy = true};
  network.add_input({.of = Curve::Of::seen, .knots = Knots({-4, 3, 40})});
  network.add_input({.of = Curve::Of::seen_of_option, .index = 1, .knots = Knots({1, 7})});
  network.add_input({.of = Curve::Of::below_highest, .knots = Knots({0, 2})});
  network.add_input({.of = Curve::Of::scripted, .knots = Knots({0, 1})});
  network.add_input({.of = Curve::Of::option, .knots = Knots({-2, 0, 5})});
  network.weights = network.with_rows(network.own.back());
  for (int row = 0; row < std::ssize(network.rows); ++row) {
    for (int unit = row < network.weights.first_row ? 0 : 1; unit < network.units; ++unit)
      network.rows[row].set(unit, size * std::sin(static_cast<float>(row * row + 3 * unit * (row + unit))));
  }
  return network;
}

TEST_CASE("a network's quick form takes an option with the highest score, but for rounding") {
  for (const float size : {0.1F, 1.0F, 12.0F}) {
    const Network network = network_of_all_inputs(size);
    const auto quick = quick_policy(network);
    REQUIRE(quick != nullptr);
    for (std::int32_t trial = 0; trial < 300; ++trial) {
      const Values options{trial % 5 - 4, trial % 3 + 1, 4, 9};
      const Values seen{trial % 59 - 9};
      const Values of_options{0, trial % 11, 0, trial % 7, 0, INT32_MIN, 0, trial % 13};
      const Decision decision{.options = options, .seen = seen, .seen_of_options = of_options, .scripted = trial % 4};
      std::vector<float> scores(options.size());
      std::vector<float> chances(options.size());
      network.assess(decision, scores, chances);
      Weights room(options.size());
      CHECK(scores.at(quick->pick(decision, room, 0)) >= std::ranges::max(scores) - 0.01 * size * size);
    }
  }
  CHECK(quick_policy(network_of_all_inputs(100)) == nullptr);
}

TEST_CASE("a network has a quick form unless its inputs have tens of thousands of values") {
  const auto is_quick = [](std::int32_t greatest) {
    Network network;
    network.add_input({.of = Curve::Of::seen, .knots = Knots({0, greatest})});
    return quick_policy(network) != nullptr;
  };
  CHECK(is_quick(60'000));
  CHECK(!is_quick(70'000));
}

TEST_CASE("a damaged learned policy is refused, with its place") {
  const auto refusal = [](const std::string& text) { return test::refusal_of([&] { return Loaded(text, stance()); }); };
  test::check_says(refusal(R"({"start": "1 0.5"})"), "play.json:1:12");
  test::check_says(refusal(R"({"start": "1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1"})"), "up to 16 whole numbers");
  test::check_says(refusal(R"({"option": {}})"), "did you mean 'options'?");
  test::check_says(refusal(R"({"sees": {"gap": [1]}})"), "expected names and values in { }");
  test::check_says(refusal(R"({"pick": "best"})"), "highest");
}

}  // namespace
}  // namespace sandtable::rules::learned
