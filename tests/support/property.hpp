// rapidcheck with a fixed seed, so that a property passes or fails the same way every time.
#pragma once

#include <doctest/doctest.h>
#include <rapidcheck.h>

#include <cstdint>
#include <sstream>

namespace sandtable::test {

template <class Property>
void check_property(std::uint64_t seed, int cases, const Property& property) {
  rc::detail::TestParams params;
  params.seed = seed;
  params.maxSuccess = cases;
  const auto result = rc::detail::checkTestable(property, rc::detail::TestMetadata{}, params);
  std::ostringstream told;
  rc::detail::printResultMessage(result, told);
  CHECK_MESSAGE(result.template is<rc::detail::SuccessResult>(), told.str());
}

// From low to high, whatever size rapidcheck has reached. It shrinks toward low.
inline int any_from(int low, int high) { return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high + 1)); }

}  // namespace sandtable::test
