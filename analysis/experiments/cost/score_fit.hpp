// Logistic regression of scores on what two armies differ in. It uses only arithmetic that every machine rounds alike.
#pragma once

#include <cstddef>
#include <vector>

#include "analysis/experiments/armies/match.hpp"

namespace sandtable::analysis {

using Features = std::vector<double>;

// What the fit leaves over, beyond the dice.
struct Misfit {
  Estimate share;    // of the variance between the pairs' scores; no value if they hardly vary
  Estimate typical;  // the root mean square of a pair's true score less its fitted one
};

class ScoreFit {
 public:
  // A row of features for each score, of about 1 in size. `ridge` holds the weights back where the scores leave them
  // free.
  ScoreFit(std::vector<Features> rows, std::vector<ScoreSample> scores, double ridge);

  [[nodiscard]] const std::vector<double>& weights() const { return weights_; }
  [[nodiscard]] double log_odds(const Features& features) const;
  // The weights' covariance, by the sandwich estimate (HC3). It rests on how far whole rows miss, so it allows for the
  // choice of armies as well as for the dice, and holds even where the model is wrong.
  [[nodiscard]] std::vector<std::vector<double>> covariance() const;
  [[nodiscard]] Misfit misfit() const;

 private:
  [[nodiscard]] std::vector<std::vector<double>> inverse_curvature() const;

  std::vector<Features> rows_;
  std::vector<ScoreSample> scores_;
  double ridge_;
  std::vector<double> weights_;
};

// Fieller's interval for a ratio, `z` standard errors wide. It has no value unless the divisor is surely above 0.
Estimate ratio_of_weights(const std::vector<double>& weights, const std::vector<std::vector<double>>& covariance,
                          std::size_t top, std::size_t bottom, double z);

}  // namespace sandtable::analysis
