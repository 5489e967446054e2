#include "analysis/experiments/tune/surface.hpp"

#include <algorithm>
#include <cmath>

namespace sandtable::analysis {
namespace {

// How alike two settings' results are expected to be. Dials mostly act apart and smoothly, but may act together,
// and may act in jumps, as when one more inch brings a target into reach. It uses only arithmetic that every
// machine rounds alike.
double likeness(const std::vector<double>& a, const std::vector<double>& b) {
  double apart = 0;
  double smooth_together = 1;
  double rough_together = 1;
  for (std::size_t dial = 0; dial < a.size(); ++dial) {
    const double gap = std::abs(a[dial] - b[dial]);
    const double smooth = 1 / (1 + 2 * gap * gap);
    apart += smooth + 0.03 * (1 - gap);
    smooth_together *= smooth;
    rough_together *= 1 - gap;
  }
  return 1 + 3 * apart / static_cast<double>(a.size()) + smooth_together + 0.005 * rough_together;
}

// Solves by Cholesky's method. `lower` is the lower triangle of a positive definite matrix, by rows.
std::vector<double> solve_symmetric(std::vector<std::vector<double>> lower, std::vector<double> values) {
  const std::size_t count = values.size();
  for (std::size_t row = 0; row < count; ++row) {
    for (std::size_t column = 0; column <= row; ++column) {
      double rest = lower[row][column];
      for (std::size_t k = 0; k < column; ++k) rest -= lower[row][k] * lower[column][k];
      lower[row][column] = column == row ? std::sqrt(std::max(rest, 1e-12)) : rest / lower[column][column];
    }
    for (std::size_t k = 0; k < row; ++k) values[row] -= lower[row][k] * values[k];
    values[row] /= lower[row][row];
  }
  for (std::size_t row = count; row-- > 0;) {
    values[row] /= lower[row][row];
    for (std::size_t k = 0; k < row; ++k) values[k] -= lower[row][k] * values[row];
  }
  return values;
}

}  // namespace

Surface::Surface(const Space& space, const std::vector<Observation>& observations) : space_(&space) {
  const auto count = static_cast<double>(observations.size());
  for (const Observation& seen : observations) mean_ += seen.value / count;
  double variance = 0;
  for (const Observation& seen : observations) variance += (seen.value - mean_) * (seen.value - mean_) / count;
  if (variance == 0) return;

  std::vector<std::vector<double>> lower;
  std::vector<double> deviations;
  for (const Observation& seen : observations) {
    places_.push_back(place_of(seen.candidate));
    std::vector<double>& row = lower.emplace_back();
    for (const std::vector<double>& other : places_) row.push_back(likeness(places_.back(), other));
    row.back() += seen.error * seen.error / variance + 1e-9;
    deviations.push_back(seen.value - mean_);
  }
  weights_ = solve_symmetric(std::move(lower), std::move(deviations));
}

double Surface::at(const Candidate& candidate) const {
  const std::vector<double> place = place_of(candidate);
  double value = mean_;
  for (std::size_t i = 0; i < places_.size(); ++i) value += weights_[i] * likeness(place, places_[i]);
  return value;
}

std::vector<double> Surface::place_of(const Candidate& candidate) const {
  std::vector<double> place;
  place.reserve(candidate.size());
  for (std::size_t dial = 0; dial < candidate.size(); ++dial) {
    const std::vector<Dial::Stop>& stops = space_->dials()[dial].stops;
    const double span = stops.back().number - stops.front().number;
    place.push_back(span > 0 ? (stops[candidate[dial]].number - stops.front().number) / span : 0);
  }
  return place;
}

}  // namespace sandtable::analysis
