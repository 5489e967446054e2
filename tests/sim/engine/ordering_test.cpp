#include <doctest/doctest.h>

#include <algorithm>
#include <numeric>
#include <vector>

#include "sim/engine/dice.hpp"
#include "sim/engine/groups.hpp"

namespace sandtable::test {
namespace {

TEST_CASE("a draw takes the member that counting from the first would") {
  std::uint64_t position = 1;
  for (const int words : {1, 2, 3, 8, 11}) {
    std::vector<std::uint64_t> group(words);
    for (std::uint64_t& word : group) word = sim::next_bits(position, 0);
    group[words / 2] = words % 2 == 0 ? 0 : ~std::uint64_t{0};
    std::vector<std::int64_t> members;
    for (std::int64_t member = 0; member < words * 64; ++member) {
      if ((group[member / 64] & sim::member_bit(member)) != 0) members.push_back(member);
    }
    std::vector<std::int64_t> census(2 * sim::census_leaves(words));
    sim::take_census(census.data(), group.data(), words);
    while (!members.empty()) {
      REQUIRE(census[sim::census_root] == std::ssize(members));
      const int index = sim::draw_index(position, 0, static_cast<int>(members.size()));
      REQUIRE(sim::take_nth_member(group.data(), census.data(), words, index) == members[index]);
      members.erase(members.begin() + index);
    }
  }
}

TEST_CASE("the quick draw is the library's") {
  std::uint64_t quick = 0;
  std::uint64_t slow = 0;
  int differences = 0;
  for (int draw = 0; draw < 200'000; ++draw) {
    const int count = 2 + draw % 10'100;
    differences += static_cast<int>(sim::draw_index(quick, 5, count) != sim::draw_by_division(slow, 5, count));
  }
  CHECK(differences == 0);
  CHECK(quick == slow);
}

TEST_CASE("a queue gives the highest key first, and of equal keys the first member") {
  std::uint64_t position = 2;
  for (const int size : {0, 1, 7, 32, 33, 500}) {
    std::vector<std::int64_t> keys;
    std::vector<std::int64_t> queue(size + 1);
    for (int member = 0; member < size; ++member) {
      keys.push_back((sim::draw_index(position, 0, 5) - std::int64_t{2}) * 1'000'000'000);
      sim::enqueue(queue.data(), member, keys.back());
    }
    sim::sort_queue(queue.data());
    std::vector<std::int64_t> expected(size);
    std::iota(expected.begin(), expected.end(), 0);
    std::ranges::stable_sort(expected, [&](auto a, auto b) { return keys[a] > keys[b]; });
    CHECK(std::equal(expected.begin(), expected.end(), queue.rbegin()));
  }
}

}  // namespace
}  // namespace sandtable::test
