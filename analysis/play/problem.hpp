// What a search for good play is asked, and what it answers.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <nlohmann/json.hpp>

#include "rules/compile/program.hpp"

namespace sandtable::analysis {

// What a side wants to make large in a game: a constant, and so much for each count in these rows.
struct Payoff {
  double constant = 0;
  std::vector<std::pair<rules::RowId, double>> rows;
};

struct Problem {
  const rules::Rulebook* book = nullptr;  // with its bans, and any strategies of the sides that are not free
  std::vector<Payoff> payoffs;            // by side
  std::vector<bool> free;                 // by side: whether its play is sought
  std::uint64_t seed = 1;                 // for dice that no reported figure is to use
  double effort = 1;
  std::function<void(std::string_view stage, double share_done)> progress;  // may be empty

  // For the exact methods.
  std::optional<std::uint64_t> most_states;  // a game with more is too large; absent, they set their own limit
  std::vector<rules::RowId> counted;         // rows whose means are wanted too
};

enum class Method : std::uint8_t { backward_induction, regret_minimisation, learning };

struct FoundPlay {  // NOLINT(bugprone-exception-escape): a null json allocates nothing
  Method method = Method::learning;
  nlohmann::ordered_json strategies;  // as under "strategies" in an overlay, for the free sides
  bool stopped = false;               // by Ctrl-C, so that this is the best so far

  // From the exact methods.
  std::vector<double> values;  // each side's mean payoff under this play
  std::optional<double> gap;   // the most that any one free side could gain by playing otherwise
  std::uint64_t states = 0;
  std::vector<double> means;  // of each of Problem::counted, per game under this play; empty if not worked out

  // From learning: what each of its seeds came to alone, in the form of `strategies`.
  std::vector<nlohmann::ordered_json> by_seed;
};

}  // namespace sandtable::analysis
