#include "sim/search/policy_tree.hpp"

#include <doctest/doctest.h>

#include <array>

#include "rules/strategy/sure_picks.hpp"

namespace sandtable::sim {
namespace {

// The play goes by the sum of two words. That sum is seen, but in numbers too far apart to look up.
std::optional<rules::PolicyTable> tree_for_sum(TreeRoom room) {
  Cases cases;
  Weights weights;
  std::vector<std::uint32_t> numbers;
  const std::array<std::int32_t, 2> options{0, 1};
  for (std::int32_t pair = 0; pair < 100; ++pair) {
    const std::array<std::int32_t, 2> words{pair / 10, pair % 10};
    const std::int32_t sum = words[0] + words[1];
    const std::array<std::int32_t, 1> seen{10'000'000 * sum};
    numbers.push_back(cases.add({.options = options, .seen = seen, .table = words}));
    const std::uint32_t is_middling = sum > 5 && sum < 12 ? 1 : 0;
    weights.insert(weights.end(), {is_middling, 1 - is_middling});
  }
  return grow_policy_tree(cases, weights, numbers, room, {});
}

TEST_CASE("a tree is made longer so that it can be looked up, but only where there is room") {
  const rules::PolicyTable quick = tree_for_sum({100, 100}).value_or(rules::PolicyTable{});
  REQUIRE(quick.questions.size() == 2);
  CHECK(rules::sure_picks(quick).has_value());

  const rules::PolicyTable brief = tree_for_sum({100, 5}).value_or(rules::PolicyTable{});
  REQUIRE(brief.tree.size() == 5);
  CHECK(!rules::sure_picks(brief).has_value());

  CHECK(!tree_for_sum({1, 1}).has_value());
}

}  // namespace
}  // namespace sandtable::sim
