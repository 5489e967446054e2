// A guess at one measure for settings that have not been played, from those that have: kriging, with each result
// trusted as far as its interval allows. It only chooses what to play; no reported figure comes from it.
#pragma once

#include <vector>

#include "analysis/experiments/tune/space.hpp"

namespace sandtable::analysis {

class Surface {
 public:
  struct Observation {
    Candidate candidate;
    double value = 0;
    double error = 0;  // above 0
  };

  // Takes time as the cube of the observations. The space must outlive it.
  Surface(const Space& space, const std::vector<Observation>& observations);

  [[nodiscard]] double at(const Candidate& candidate) const;

 private:
  [[nodiscard]] std::vector<double> place_of(const Candidate& candidate) const;

  const Space* space_;
  double mean_ = 0;
  std::vector<std::vector<double>> places_;  // of the observations, in the unit cube
  std::vector<double> weights_;
};

}  // namespace sandtable::analysis
