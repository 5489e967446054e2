// What can be said for sure of a table of scores. Every claim is drawn from bounds that hold for all the cells at once,
// so the chance that any claim is wrong stays under 5%, however many are made.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "analysis/estimates/matrix_game.hpp"
#include "analysis/experiments/armies/match.hpp"

namespace sandtable::analysis {

// An option that is never ahead by more than this counts as never ahead. Dice could not show that two scores are equal.
constexpr double negligible_lead = 0.005;

// Each option beats the next, and the last beats the first.
using Ring = std::vector<std::size_t>;

enum class Worth : std::uint8_t { sometimes, never, unsure };

struct GoodMix {
  std::vector<Estimate> shares;  // each interval holds that option's share in every mix that may be best
  double secures = 0;            // at least this score, whatever the opponent picks
};

// One player's scores, with his options as the rows.
class ScoreTable {
 public:
  // Each cell's bounds are `z` standard errors wide; with a `z` of 0 the scores are exact. In a symmetric table the
  // opponent has the same options on the same terms, so the diagonal is even.
  ScoreTable(std::vector<std::vector<ScoreSample>> cells, double z, bool symmetric);

  [[nodiscard]] ScoreTable for_opponent() const;
  // Of a table in which both have the same options: each row's results from both seats together.
  [[nodiscard]] ScoreTable from_both_seats() const;

  [[nodiscard]] std::size_t rows() const { return cells_.size(); }
  [[nodiscard]] std::size_t columns() const { return cells_[0].size(); }
  [[nodiscard]] bool is_exact() const { return z_ == 0; }
  [[nodiscard]] bool is_symmetric() const { return symmetric_; }

  // These have ordinary 95% intervals.
  [[nodiscard]] Estimate score(std::size_t row, std::size_t column) const;
  [[nodiscard]] Estimate mean_score(std::size_t row) const;
  [[nodiscard]] Estimate mean_score() const;

  // 1 if the rows are surely ahead over the whole table, -1 if they are surely behind, or else 0.
  [[nodiscard]] int lean() const;
  [[nodiscard]] bool beats(std::size_t row, std::size_t column, double by = 0) const;
  [[nodiscard]] bool loses(std::size_t row, std::size_t column) const;
  // Whether some other option surely does better against some opponent.
  [[nodiscard]] bool is_ever_outdone(std::size_t row) const;
  // An option is never worth taking if another, or a mix of others, does as well against everything and better
  // against something.
  [[nodiscard]] Worth worth(std::size_t row) const;
  [[nodiscard]] GoodMix good_mix() const;

  // Of a symmetric table: rings in which each surely wins by more than `by`. They are all those of three, the
  // clearest first, or failing that one longer ring.
  [[nodiscard]] std::vector<Ring> rings(double by = 0) const;
  [[nodiscard]] bool may_have_a_ring() const;

 private:
  [[nodiscard]] Estimate estimate(const ScoreSample& sample, double z) const;
  [[nodiscard]] ScoreSample all_cells() const;
  [[nodiscard]] bool is_outdone_by(std::size_t row, const std::vector<double>& scores) const;
  [[nodiscard]] double furthest_share(std::size_t row, double from, double toward, double needed) const;

  std::vector<std::vector<ScoreSample>> cells_;
  double z_;
  bool symmetric_;
  Payoffs value_, low_, high_;
};

}  // namespace sandtable::analysis
