#include "analysis/writers/amount.hpp"

#include <doctest/doctest.h>

namespace sandtable::analysis {

TEST_CASE("an amount shows only the digits that its interval supports") {
  CHECK(show({0.523456, 0.492456, 0.554456, Unit::percent}) == "52% ± 3");
  CHECK(show({0.523456, 0.520356, 0.526556, Unit::percent}) == "52.3% ± 0.3");
  CHECK(show({0.523456, 0.509456, 0.537456, Unit::percent}) == "52.3% ± 1.4");
  CHECK(show({3.41234, 3.40634, 3.41834}) == "3.412 ± 0.006");
  CHECK(show({1234.6, 1204.6, 1264.6}) == "1235 ± 30");
}

TEST_CASE("a lopsided interval shows both its ends") {
  CHECK(show({0, 0, 0.0038, Unit::percent}) == "0.00% (0.00 to 0.38)");
}

TEST_CASE("a difference has a sign unless it rounds to nothing") {
  CHECK(show({0.021, 0.018, 0.024, Unit::points}) == "+2.1 pts ± 0.3");
  CHECK(show({-0.12, -0.15, -0.09, Unit::change}) == "-0.12 ± 0.03");
  CHECK(show({-0.0001, -0.0301, 0.0299, Unit::change}) == "0.00 ± 0.03");
}

TEST_CASE("an exact amount has no margin, and is never rounded to a certainty") {
  CHECK(show({.value = 0.35, .unit = Unit::percent}) == "35%");
  CHECK(show({.value = 1.0 / 3}) == "0.3333");
  CHECK(show({.value = 0.999999, .unit = Unit::percent}) == "99.9999%");
  CHECK(show({2, 2, 2}) == "2");
  CHECK(show({.value = 1001.5}) == "1001.5");
  CHECK(show({.value = 25250}) == "25250");
  CHECK(show({.value = 123456789012345678.0}) == "123456789012345680");
}

TEST_CASE("what is too near 0 or 100% to print is shown as a bound") {
  CHECK(show({.value = 1e-300, .unit = Unit::percent}) == "<0.00000001%");
  CHECK(show({.value = std::nextafter(1.0, 0.0), .unit = Unit::percent}) == ">99.99999999%");
  CHECK(show({.value = 1e-11}) == "<0.00000001");
  CHECK(show({.value = 0, .unit = Unit::percent}) == "0%");
  CHECK(show({.value = 1, .unit = Unit::percent}) == "100%");
  CHECK(show({0.002, 0, 0.06, Unit::percent}) == "0.2% (0.0 to 6.0)");
  CHECK(bound_in_place_of({.value = 0.997, .unit = Unit::percent}, 0) == ">99");
  CHECK(bound_in_place_of({.value = 0.005, .unit = Unit::percent}, 0) == "<1");
  CHECK_FALSE(bound_in_place_of({.value = 0.994, .unit = Unit::percent}, 0));
}

TEST_CASE("a rate that no game showed, or that all did, is a bound when it stands without its margin") {
  CHECK(show_value({0, 0, 0.00383, Unit::percent}) == "<0.39%");
  CHECK(show_value({1, 0.99617, 1, Unit::percent}) == ">99.61%");
}

TEST_CASE("a rough amount says so") {
  CHECK(show({.value = 13, .low = 11, .high = 15, .rough = true}) == "13 ± 2 rough");
  CHECK(show({.value = 13, .rough = true}) == "13 rough");
}

TEST_CASE("what is not finite has no value") {
  CHECK(show({}) == "n/a");
  CHECK(show({.value = std::numeric_limits<double>::infinity()}) == "n/a");
}

TEST_CASE("counts are grouped in thousands") {
  CHECK(show_count(999) == "999");
  CHECK(show_count(1000) == "1,000");
  CHECK(show_count(12345678) == "12,345,678");
}

}  // namespace sandtable::analysis
