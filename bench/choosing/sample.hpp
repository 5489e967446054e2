// Games of one rule set, as the steps they took, and what those would cost with a given list of runs.
#pragma once

#include <memory>
#include <vector>

#include "sim/engine/runs.hpp"

namespace sandtable::bench {

using Run = std::vector<sim::Shape>;

constexpr double jump_cost = 9;  // costs are in machine instructions, roughly

double saving(sim::Shape shape);

// The order of the list: longer runs first, then those that save more.
struct Precedes {
  bool operator()(const Run& left, const Run& right) const;
};

class Sample {
 public:
  using Placing = std::vector<const Run*>;  // by step; null where it runs alone

  // With `large_cast`, it is priced as if its groups did not fit one word.
  Sample(rules::Program program, double weight, bool large_cast);

  [[nodiscard]] const sim::Stage& stage() const { return *stage_; }
  [[nodiscard]] const std::vector<const sim::Step*>& trace() const { return trace_; }
  [[nodiscard]] double weight() const { return weight_ / static_cast<double>(trace_.size()); }

  // Puts the run wherever it fits and precedes what is there; returns whether there was such a step.
  bool place(const Run& run, Placing& placing) const;

  // For each point of the trace and its end: the cost so far, and whether a jump leads there.
  struct Mark {
    double cost = 0;
    bool jumped_to = false;
  };
  double cost(const Placing& placing, std::vector<Mark>* marks = nullptr) const;

 private:
  std::unique_ptr<rules::Program> program_;
  std::unique_ptr<sim::Stage> stage_;
  std::vector<const sim::Step*> trace_;
  double weight_;
};

}  // namespace sandtable::bench
