#include "analysis/experiments/vary.hpp"

#include <doctest/doctest.h>

#include <set>

#include "analysis/experiments/sobol.hpp"
#include "rules/text/diagnostic.hpp"

namespace sandtable::analysis {
namespace {

using Values = std::vector<std::string>;

TEST_CASE("a range keeps its end and leaves no float residue") {
  CHECK(parse_vary("x=0.2:0.3:0.025").values == Values{"0.2", "0.225", "0.25", "0.275", "0.3"});
  CHECK(parse_vary("x=-0.3:0.3:0.3").values == Values{"-0.3", "0", "0.3"});
  CHECK(parse_vary("x=0.7:1").values == Values{"0.7", "0.8", "0.9", "1"});
  CHECK(parse_vary("x=10:30:7").values == Values{"10", "17", "24"});
  CHECK(parse_vary("x=5:5").values == Values{"5"});
  CHECK(parse_vary("x=1e6:2e6:1e6").values == Values{"1000000", "2000000"});
}

TEST_CASE("a list may mix numbers, ranges, labels and formulas") {
  const Vary vary = parse_vary(" Sgt. Mushe.aim = 1, 4:5 ,good_shot,min(1, 2),-3");
  CHECK(vary.name == "Sgt. Mushe.aim");
  CHECK(vary.values == Values{"1", "4", "5", "good_shot", "min(1, 2)", "-3"});
  CHECK_FALSE(vary.range);
  CHECK(parse_vary("boxes").values.empty());
}

TEST_CASE("an argument that would hang or play nothing is refused by name") {
  for (const std::string bad : {"x=10:30:0", "x=10:30:-5", "x=30:10:5", "x=", "x=1,,2", "x=1:", "x=1:2:3:4", "x=a:b",
                                "x=0:1e9", "x=0:1e300", "x=0:1:1e-9", "x=nan:1", "=1:2", "x=10-30", "x=10..30"}) {
    CAPTURE(bad);
    CHECK_THROWS_WITH_AS(parse_vary(bad), doctest::Contains(("--vary " + bad).c_str()), rules::BadInput);
  }
  CHECK_THROWS_WITH_AS(parse_varies({"x=1,2", "y=1", "x=3"}), doctest::Contains("'x' is varied twice"),
                       rules::BadInput);
}

TEST_CASE("Sobol points put one in each part of every axis") {
  constexpr std::size_t count = 64;
  std::vector<std::set<int>> parts(10);
  for (std::size_t number = 0; number < count; ++number) {
    const std::vector<double> point = sobol_point(number, parts.size());
    for (std::size_t axis = 0; axis < parts.size(); ++axis) parts[axis].insert(static_cast<int>(point[axis] * count));
  }
  for (const std::set<int>& met : parts) CHECK(met.size() == count);
}

}  // namespace
}  // namespace sandtable::analysis
