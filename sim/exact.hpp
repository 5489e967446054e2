// Plays a program with every outcome of every throw at once, merging games that reach the same state.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <map>

#include "rules/compile/program.hpp"

namespace sandtable::sim {

struct ExactOptions {
  std::size_t memory_limit = std::size_t{1500} << 20U;  // bytes
  double negligible = 1e-30;             // branches less likely than this are sampled; see exact/thinning.hpp
  double negligible_when_large = 1e-11;  // the same, once a million states have been followed
  const std::atomic<bool>* stop = nullptr;
  std::uint64_t most_states = 60'000'000;  // to follow in all
};

struct ExactResult {
  std::map<rules::RowId, double> rows;  // the mean count per game; a cell's value is top over bottom
  double left_out = 0;                  // at most this chance of games was sampled, or never ended
  double rarest = 1;                    // the chance of the least likely branch
  std::uint64_t states = 0;
  bool stopped = false;  // by `stop`; the rows then mean nothing
};

class TooManyStates : public rules::BadInput {
 public:
  using BadInput::BadInput;
};

// Throws TooManyStates, or BadInput if the rules can go wrong in play.
ExactResult solve_exactly(const rules::Program& program, const ExactOptions& options = {});

}  // namespace sandtable::sim
