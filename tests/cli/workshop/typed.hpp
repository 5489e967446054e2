// Runs a command as it would be typed.
#pragma once

#include <doctest/doctest.h>

#include <filesystem>
#include <sstream>
#include <string>

#include "tests/support/process.hpp"

namespace sandtable::test {

// What a command that must succeed prints.
inline std::string output_of(const std::string& arguments, const std::filesystem::path& folder = {}) {
  const Outcome outcome = run_shell("sandtable " + arguments, folder);
  REQUIRE_MESSAGE(outcome.status == 0, arguments, "\n", outcome.err);
  return outcome.out;
}

// The message of a command that must be refused as bad input.
inline std::string refusal_of(const std::string& arguments, const std::filesystem::path& folder = {}) {
  const Outcome outcome = run_shell("sandtable " + arguments, folder);
  REQUIRE_MESSAGE(outcome.status == 2, arguments, "\n", outcome.err);
  return outcome.err;
}

// Whether the text holds the words, however its lines were wrapped and its columns padded.
inline bool reads(const std::string& text, const std::string& words) {
  std::istringstream stream(text);
  std::string flowed;
  for (std::string word; stream >> word;) flowed += word + ' ';
  return contains(flowed, words);
}

}  // namespace sandtable::test
