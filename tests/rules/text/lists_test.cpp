#include "rules/text/lists.hpp"

#include <doctest/doctest.h>

#include <set>

namespace sandtable::rules {
namespace {

using Items = std::vector<std::string>;

TEST_CASE("a list keeps the commas that are within brackets or names") {
  const std::set<std::string> names{"a", "Lee", "Lee, R. E., Gen.", "x,y"};
  const auto items_of = [&](std::string_view list) {
    return rejoin_at_commas(split_outside_brackets(list, ','),
                            [&](const std::string& item) { return names.contains(item); });
  };
  CHECK(items_of("a, min(1, 2)") == Items{"a", "min(1, 2)"});
  CHECK(items_of("Lee,Lee, R. E., Gen.,x,y,a") == Items{"Lee", "Lee, R. E., Gen.", "x,y", "a"});
  CHECK(items_of("Lee, R. E.,a") == Items{"Lee", "R. E.", "a"});
}

TEST_CASE("a list in words has one and") {
  CHECK(listed_with_and({"a"}) == "a");
  CHECK(listed_with_and({"a", "b"}) == "a and b");
  CHECK(listed_with_and({"a", "b", "c"}) == "a, b and c");
}

}  // namespace
}  // namespace sandtable::rules
