// A game whose every result is known, and a folder to play it in.
#pragma once

#include <doctest/doctest.h>

#include <algorithm>
#include <filesystem>
#include <string>
#include <vector>

#include "tests/support/csv.hpp"
#include "tests/support/process.hpp"

namespace sandtable::test {

// Each figure tosses `tosses` times, and gets heads with `chance` percent.
inline constexpr std::string_view coin_game = R"json({
  "title": "Coins",
  "params": {"chance": {"value": 50, "min": 0, "max": 100, "plausible": [49, 51]}, "tosses": 2},
  "tests": {"toss": {"throw": "d100", "at_most": "chance"}},
  "turn": {"limit": 1, "phases": {"go": {"each": "figure", "do":
    {"repeat": "tosses", "do": "if passes toss then announce got_heads"}}}},
  "measures": {
    "heads_rate": {"count": "got_heads", "per": "toss", "by": ["figure"]},
    "heads": {"count": "got_heads", "distribution": true}},
  "headline": ["heads_rate", "heads"],
  "sides": {"us": {"count": 1, "figures": {"Ann": {}, "O'Neil, \"Red\"": {}, "Żółć": {}}}}
})json";

class CoinFolder : public Scratch {
 public:
  CoinFolder() { write("coins.json", coin_game); }

  // `arguments` are as typed in a shell.
  [[nodiscard]] Outcome attempt(const std::string& arguments) const {
    return run_shell("sandtable " + arguments, path());
  }

  // Must succeed. Gives standard output.
  std::string run(const std::string& arguments) const {  // NOLINT(modernize-use-nodiscard)
    const Outcome outcome = attempt(arguments);
    REQUIRE_MESSAGE(outcome.status == 0, arguments, ": ", outcome.err);
    return outcome.out;
  }

  [[nodiscard]] Csv csv(const std::string& arguments) const { return parse_csv(run(arguments + " --csv -")); }

  void check_refused(const std::string& arguments, const std::string& message) const {
    const Outcome outcome = attempt(arguments);
    INFO(arguments, ": ", outcome.err);
    CHECK(outcome.status == 2);
    CHECK(contains(outcome.err, message));
    CHECK(outcome.out.empty());
  }

  [[nodiscard]] std::vector<std::string> files() const {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(path())) names.push_back(entry.path().filename());
    std::ranges::sort(names);
    return names;
  }
};

using Words = std::vector<std::string>;

inline Words column_of(const Csv& csv, std::string_view name) {
  Words cells;
  for (std::size_t row = 0; row < csv.rows.size(); ++row) cells.push_back(csv.text(row, name));
  return cells;
}

}  // namespace sandtable::test
