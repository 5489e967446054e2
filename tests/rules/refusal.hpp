// For tests of what bad input is told.
#pragma once

#include <doctest/doctest.h>

#include <string>
#include <string_view>

#include "rules/text/diagnostic.hpp"

namespace sandtable::test {

// What the step's BadInput says, or "accepted".
template <class Step>
std::string refusal_of(const Step& step) {
  try {
    step();
  } catch (const rules::BadInput& fault) {
    return fault.what();
  }
  return "accepted";
}

inline void check_says(const std::string& message, std::string_view part) {
  INFO("the message: ", message);
  INFO("should hold: ", std::string(part));
  CHECK(message.find(part) != std::string::npos);
}

}  // namespace sandtable::test
