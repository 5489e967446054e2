#include "analysis/experiments/vary.hpp"

#include <doctest/doctest.h>

#include <set>

#include "analysis/experiments/sobol.hpp"
#include "rules/book/load.hpp"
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
  CHECK_THROWS_WITH_AS(parse_varies({"x=1,2", "y=1", "x=3"}, {}), doctest::Contains("'x' is varied twice"),
                       rules::BadInput);
}

TEST_CASE("a mark that could part thousands is refused, and a plain list is not") {
  for (const char* doubtful : {"x=1,000:3,000:1,000", "x=10,000", "x=-2,050", "x=750,1,250", "x=500:1,500:250"}) {
    CAPTURE(doubtful);
    CHECK_THROWS_WITH_AS(parse_vary(doubtful), doctest::Contains("could be one number or two"), rules::BadInput);
  }
  CHECK_THROWS_WITH_AS(parse_vary("x=1.000:3.000:500"), doctest::Contains("could mean 1000 or 1"), rules::BadInput);
  CHECK(parse_vary("x=1,100,200").values == Values{"1", "100", "200"});
  CHECK(parse_vary("x=750, 1, 250").values == Values{"750", "1", "250"});
  CHECK(parse_vary("x=1.000:1.250:0.125").values == Values{"1", "1.125", "1.25"});
}

TEST_CASE("labels are taken as typed, and a bare name takes them all") {
  const rules::Rulebook book = rules::read_rulebook({"labels.json", R"({
      "attributes": {"kind": {"one_of": ["Smith, John", "John", "3:1", "1-2", "a=b", "007"]}, "dug_in": false},
      "sides": {"us": {"figures": {"Al": {}}}}})"});
  const auto values = [&](const std::string& argument) { return parse_varies({argument}, book).front().values; };
  CHECK(values("us.kind") == Values{"Smith, John", "John", "3:1", "1-2", "a=b", "007"});
  CHECK(values("Al.kind=John,Smith, John,3:1,1-2,a=b,007") ==
        Values{"John", "Smith, John", "3:1", "1-2", "a=b", "007"});
  CHECK(values("us.dug_in") == Values{"false", "true"});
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
