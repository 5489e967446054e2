#include "analysis/estimates/matrix_game.hpp"

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <optional>
#include <stdexcept>
#include <utility>

namespace sandtable::analysis {
namespace {

// The simplex method on the column player's programme: make the sum of y largest, with A y <= 1 and y >= 0. The last
// row holds the objective and the last column the right-hand sides. A variable is a column's number, or the number of
// columns plus a row's number for that row's slack.
class SimplexTableau {
 public:
  explicit SimplexTableau(Payoffs positive)
      : rows_(positive.size()),
        columns_(positive[0].size()),
        cells_(std::move(positive)),
        basic_(rows_),
        nonbasic_(columns_) {
    for (std::vector<double>& row : cells_) row.push_back(1);
    cells_.emplace_back(columns_, -1.0).push_back(0);
    std::iota(nonbasic_.begin(), nonbasic_.end(), std::size_t{0});
    std::iota(basic_.begin(), basic_.end(), columns_);
  }

  Equilibrium solve() {
    std::size_t stalled = 0;
    while (const std::optional<std::size_t> column = entering(stalled > rows_)) {
      const std::size_t row = leaving(*column);
      stalled = cells_[row][columns_] > negligible ? 0 : stalled + 1;
      pivot(row, *column);
    }
    Equilibrium found{1 / cells_[rows_][columns_], std::vector<double>(rows_), std::vector<double>(columns_)};
    for (std::size_t row = 0; row < rows_; ++row)
      if (basic_[row] < columns_) found.column_mix[basic_[row]] = cells_[row][columns_];
    for (std::size_t column = 0; column < columns_; ++column)
      if (nonbasic_[column] >= columns_) found.row_mix[nonbasic_[column] - columns_] = cells_[rows_][column];
    normalise(found.row_mix);
    normalise(found.column_mix);
    return found;
  }

 private:
  static constexpr double negligible = 1e-11;

  static void normalise(std::vector<double>& mix) {
    for (double& share : mix) share = share > negligible ? share : 0;
    const double sum = std::accumulate(mix.begin(), mix.end(), 0.0);
    for (double& share : mix) share /= sum;
  }

  // The steepest column is quicker, but only the lowest variable (Bland's rule) is sure to get out of a stall.
  [[nodiscard]] std::optional<std::size_t> entering(bool stalled) const {
    const std::vector<double>& objective = cells_[rows_];
    std::optional<std::size_t> best;
    for (std::size_t column = 0; column < columns_; ++column) {
      if (objective[column] > -negligible) continue;
      if (!best || (stalled ? nonbasic_[column] < nonbasic_[*best] : objective[column] < objective[*best]))
        best = column;
    }
    return best;
  }

  [[nodiscard]] std::size_t leaving(std::size_t column) const {
    std::optional<std::size_t> best;
    double least = 0;
    for (std::size_t row = 0; row < rows_; ++row) {
      if (cells_[row][column] < negligible) continue;
      const double room = cells_[row][columns_];
      const double ratio = room > negligible ? room / cells_[row][column] : 0;
      if (!best || ratio < least || (ratio == least && basic_[row] < basic_[*best])) {
        best = row;
        least = ratio;
      }
    }
    if (!best) throw std::logic_error("a matrix game came out unbounded");
    return *best;
  }

  void pivot(std::size_t row, std::size_t column) {
    std::vector<double>& lead = cells_[row];
    const double divisor = std::exchange(lead[column], 1);
    for (double& cell : lead) cell /= divisor;
    for (std::size_t other = 0; other <= rows_; ++other) {
      if (other == row) continue;
      const double factor = std::exchange(cells_[other][column], 0);
      for (std::size_t at = 0; at <= columns_; ++at) cells_[other][at] -= factor * lead[at];
    }
    std::swap(basic_[row], nonbasic_[column]);
  }

  std::size_t rows_;
  std::size_t columns_;
  Payoffs cells_;
  std::vector<std::size_t> basic_;     // the variable of each row
  std::vector<std::size_t> nonbasic_;  // and of each column
};

}  // namespace

Equilibrium solve_matrix_game(const Payoffs& payoffs) {
  if (payoffs.empty() || payoffs[0].empty()) throw std::invalid_argument("a matrix game needs a cell");
  double least = payoffs[0][0];
  double most = least;
  for (const std::vector<double>& row : payoffs) {
    if (row.size() != payoffs[0].size()) throw std::invalid_argument("a matrix game's rows differ in length");
    least = std::min(least, *std::ranges::min_element(row));
    most = std::max(most, *std::ranges::max_element(row));
  }
  // Payoffs from 1 to 2 make the programme bounded, and let one tolerance serve every scale.
  const double span = most > least ? most - least : 1;
  Payoffs positive = payoffs;
  for (std::vector<double>& row : positive)
    for (double& cell : row) cell = 1 + (cell - least) / span;
  Equilibrium found = SimplexTableau(std::move(positive)).solve();
  found.value = least + (found.value - 1) * span;
  return found;
}

}  // namespace sandtable::analysis
