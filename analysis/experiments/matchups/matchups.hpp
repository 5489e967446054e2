// Plays each of one side's options against each of the other's. Every such cell is a point of a job, row by row, and
// has dice of its own, so that cells can be added together.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "analysis/experiments/changed_rules.hpp"
#include "analysis/experiments/matchups/contest.hpp"
#include "sim/exact.hpp"

namespace sandtable::analysis {

class Matchups {
 public:
  // Compiles every option once, so that most faults show before any game. Throws BadInput.
  Matchups(Contest contest, const RulesWith& rules_with, std::uint64_t trials, std::optional<sim::ExactOptions> exact,
           sim::Runner& runner);

  // Fills in the job's axes, seating and hash of its points.
  void describe(Job& job) const;
  // The rules before any option's settings are made.
  [[nodiscard]] const rules::Rulebook& base_rules() const { return books_.at(overlays_at(0)); }
  [[nodiscard]] std::vector<std::string> inputs() const;
  [[nodiscard]] const rules::Diagnostics& warnings() const { return warnings_; }

  // As Sweep::play. A result's `wins` are those of the rows' side and then the columns'.
  Record play(std::size_t cell, sim::Games games) const;

 private:
  [[nodiscard]] std::array<const Contender*, 2> meeting(std::size_t cell) const;
  [[nodiscard]] std::vector<std::string> overlays_at(std::size_t cell) const;
  [[nodiscard]] std::vector<Contender::Way> ways_at(std::size_t cell) const;
  [[nodiscard]] ChangedRules compile(std::size_t cell, const Contender::Way& way) const;
  [[nodiscard]] std::vector<std::string> side_names() const;
  [[nodiscard]] PointResult solve(std::size_t cell) const;

  Contest contest_;
  std::uint64_t trials_;
  std::optional<sim::ExactOptions> exact_;
  sim::Runner* runner_;
  std::map<std::vector<std::string>, rules::Rulebook> books_;  // by their overlays
  rules::Diagnostics warnings_;
  mutable std::mutex large_solution_;
};

}  // namespace sandtable::analysis
