#include "analysis/experiments/cost/score_fit.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "analysis/estimates/difference.hpp"

namespace sandtable::analysis {
namespace {

using SquareMatrix = std::vector<std::vector<double>>;

// The library's exp differs between machines. This is Pade's approximation of a small power, squared up.
double logistic_of(double log_odds) {
  const double small = std::clamp(log_odds, -40.0, 40.0) / 1024;
  double odds = (12 + small * (6 + small)) / (12 - small * (6 - small));
  for (int squaring = 0; squaring < 10; ++squaring) odds *= odds;
  return odds / (1 + odds);
}

// Gauss and Jordan's method, which needs no pivoting for a positive definite matrix.
SquareMatrix inverse_of_definite(SquareMatrix matrix) {
  for (std::size_t lead = 0; lead < matrix.size(); ++lead) {
    const double divisor = std::exchange(matrix[lead][lead], 1);
    for (double& cell : matrix[lead]) cell /= divisor;
    for (std::size_t row = 0; row < matrix.size(); ++row) {
      if (row == lead) continue;
      const double factor = std::exchange(matrix[row][lead], 0);
      for (std::size_t column = 0; column < matrix.size(); ++column)
        matrix[row][column] -= factor * matrix[lead][column];
    }
  }
  return matrix;
}

double sum_of_products(const Features& left, const Features& right) {
  return std::inner_product(left.begin(), left.end(), right.begin(), 0.0);
}

Features matrix_times(const SquareMatrix& matrix, const Features& vector) {
  Features product;
  for (const Features& row : matrix) product.push_back(sum_of_products(row, vector));
  return product;
}

void add_outer_square(SquareMatrix& sum, const Features& vector, double times) {
  for (std::size_t row = 0; row < vector.size(); ++row) {
    const double factor = times * vector[row];
    if (factor == 0) continue;
    for (std::size_t column = 0; column < vector.size(); ++column) sum[row][column] += factor * vector[column];
  }
}

}  // namespace

ScoreFit::ScoreFit(std::vector<Features> rows, std::vector<ScoreSample> scores, double ridge)
    : rows_(std::move(rows)), scores_(std::move(scores)), ridge_(ridge), weights_(rows_.front().size()) {
  constexpr int most_steps = 60;
  constexpr double longest_step = 3;
  for (int step = 0; step < most_steps; ++step) {
    Features slope;
    for (const double weight : weights_) slope.push_back(-ridge_ * weight);
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      const double miss = scores_[row].mean() - logistic_of(log_odds(rows_[row]));
      for (std::size_t at = 0; at < slope.size(); ++at) slope[at] += miss * rows_[row][at];
    }
    const Features newton = matrix_times(inverse_curvature(), slope);
    // Where nearly every game is decided by the armies, a whole step can overshoot.
    const double length = std::sqrt(sum_of_products(newton, newton));
    const double allowed = std::max(longest_step, std::sqrt(sum_of_products(weights_, weights_)) / 2);
    for (std::size_t at = 0; at < slope.size(); ++at) weights_[at] += newton[at] * allowed / std::max(allowed, length);
    if (length < 1e-6) break;
  }
}

double ScoreFit::log_odds(const Features& features) const { return sum_of_products(weights_, features); }

SquareMatrix ScoreFit::inverse_curvature() const {
  SquareMatrix curvature(weights_.size(), Features(weights_.size()));
  for (std::size_t at = 0; at < weights_.size(); ++at) curvature[at][at] = ridge_;
  for (const Features& row : rows_) {
    const double fitted = logistic_of(log_odds(row));
    add_outer_square(curvature, row, fitted * (1 - fitted));
  }
  return inverse_of_definite(std::move(curvature));
}

SquareMatrix ScoreFit::covariance() const {
  const SquareMatrix bread = inverse_curvature();
  SquareMatrix sum(weights_.size(), Features(weights_.size()));
  // What only the ridge holds in place is not known at all.
  for (const Features& row : bread) add_outer_square(sum, row, ridge_);
  for (std::size_t row = 0; row < rows_.size(); ++row) {
    const double fitted = logistic_of(log_odds(rows_[row]));
    const Features pull = matrix_times(bread, rows_[row]);
    const double leverage = std::min(0.99, fitted * (1 - fitted) * sum_of_products(pull, rows_[row]));
    const double miss = (scores_[row].mean() - fitted) / (1 - leverage);
    add_outer_square(sum, pull, miss * miss);
  }
  return sum;
}

Misfit ScoreFit::misfit() const {
  const auto count = static_cast<double>(rows_.size());
  double mean = 0;
  for (const ScoreSample& score : scores_) mean += score.mean() / count;
  std::vector<double> misses;
  std::vector<double> deviations;
  for (std::size_t row = 0; row < rows_.size(); ++row) {
    const ScoreSample& score = scores_[row];
    const double dice = score.scatter / (score.size * (score.size - 1));
    const double miss = score.mean() - logistic_of(log_odds(rows_[row]));
    misses.push_back(miss * miss * count / (count - static_cast<double>(weights_.size())) - dice);
    deviations.push_back((score.mean() - mean) * (score.mean() - mean) * count / (count - 1) - dice);
  }
  const Estimate missed = estimate_mean(misses);
  const Estimate varied = estimate_mean(deviations);
  const auto root = [](double square) { return std::sqrt(std::max(square, 0.0)); };
  Misfit found{Estimate{}, Estimate{root(missed.value), root(missed.low), root(missed.high)}};
  if (varied.low <= 0) return found;
  const double share = missed.value / varied.value;
  for (std::size_t row = 0; row < rows_.size(); ++row) misses[row] -= share * deviations[row];
  const double margin = estimate_mean(misses).half_width() / varied.value;
  const auto possible = [](double part) { return std::clamp(part, 0.0, 1.0); };
  found.share = {possible(share), possible(share - margin), possible(share + margin)};
  return found;
}

Estimate ratio_of_weights(const std::vector<double>& weights, const SquareMatrix& covariance, std::size_t top,
                          std::size_t bottom, double z) {
  const double square = weights[bottom] * weights[bottom] - z * z * covariance[bottom][bottom];
  if (weights[bottom] <= 0 || square <= 0) return {};
  if (top == bottom) return certain(1);
  const double cross = weights[top] * weights[bottom] - z * z * covariance[top][bottom];
  const double constant = weights[top] * weights[top] - z * z * covariance[top][top];
  const double root = std::sqrt(std::max(0.0, cross * cross - square * constant));
  return {weights[top] / weights[bottom], (cross - root) / square, (cross + root) / square};
}

}  // namespace sandtable::analysis
