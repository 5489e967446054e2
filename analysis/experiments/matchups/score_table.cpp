#include "analysis/experiments/matchups/score_table.hpp"

#include <algorithm>
#include <functional>

namespace sandtable::analysis {
namespace {

constexpr double score_rounding = 1e-9;

// What a mix of the rows scores against each column.
std::vector<double> scores_of_mix(const Payoffs& table, const std::vector<double>& mix) {
  std::vector<double> scores(table[0].size());
  for (std::size_t row = 0; row < table.size(); ++row) {
    for (std::size_t column = 0; column < scores.size(); ++column) scores[column] += mix[row] * table[row][column];
  }
  return scores;
}

Payoffs other_rows(Payoffs table, std::size_t row) {
  table.erase(table.begin() + static_cast<std::ptrdiff_t>(row));
  return table;
}

Payoffs leads_over(Payoffs table, const std::vector<double>& scores) {
  for (std::vector<double>& row : table) {
    for (std::size_t column = 0; column < row.size(); ++column) row[column] -= scores[column];
  }
  return table;
}

using BeatsOption = std::function<bool(std::size_t, std::size_t)>;

// The shortest ring of three or more that begins with those two; empty if there is none.
Ring ring_through(std::size_t first, std::size_t second, std::size_t options, const BeatsOption& beats) {
  std::vector<std::size_t> beaten_by(options, options);
  beaten_by[first] = beaten_by[second] = first;
  std::vector<std::size_t> queue{second};
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const std::size_t option = queue[next];
    if (option != second && beats(option, first)) {
      Ring ring{option};
      while (ring.back() != first) ring.push_back(beaten_by[ring.back()]);
      std::ranges::reverse(ring);
      return ring;
    }
    for (std::size_t other = 0; other < options; ++other) {
      if (beaten_by[other] != options || !beats(option, other)) continue;
      beaten_by[other] = option;
      queue.push_back(other);
    }
  }
  return {};
}

Ring any_ring(std::size_t options, const BeatsOption& beats) {
  for (std::size_t first = 0; first < options; ++first) {
    for (std::size_t second = 0; second < options; ++second) {
      if (first == second || !beats(first, second)) continue;
      if (Ring ring = ring_through(first, second, options, beats); !ring.empty()) return ring;
    }
  }
  return {};
}

}  // namespace

ScoreTable::ScoreTable(std::vector<std::vector<ScoreSample>> cells, double z, bool symmetric)
    : cells_(std::move(cells)), z_(z), symmetric_(symmetric), value_(rows()), low_(rows()), high_(rows()) {
  for (std::size_t row = 0; row < rows(); ++row) {
    for (std::size_t column = 0; column < columns(); ++column) {
      const Estimate bounds = symmetric_ && row == column ? certain(0.5) : estimate(cells_[row][column], z_);
      value_[row].push_back(bounds.value);
      low_[row].push_back(bounds.low);
      high_[row].push_back(bounds.high);
    }
  }
}

ScoreTable ScoreTable::for_opponent() const {
  std::vector<std::vector<ScoreSample>> cells(columns());
  for (const std::vector<ScoreSample>& row : cells_) {
    for (std::size_t column = 0; column < columns(); ++column) cells[column].push_back(row[column].for_opponent());
  }
  return {std::move(cells), z_, symmetric_};
}

ScoreTable ScoreTable::from_both_seats() const {
  std::vector<std::vector<ScoreSample>> cells = cells_;
  for (std::size_t row = 0; row < rows(); ++row) {
    for (std::size_t column = 0; column < columns(); ++column) cells[row][column] += cells_[column][row].for_opponent();
  }
  return {std::move(cells), z_, true};
}

Estimate ScoreTable::estimate(const ScoreSample& sample, double z) const {
  return is_exact() ? certain(sample.mean()) : sample.estimate(z);
}

Estimate ScoreTable::score(std::size_t row, std::size_t column) const {
  return symmetric_ && row == column ? certain(0.5) : estimate(cells_[row][column], z_95);
}

// An option's games against itself say nothing of it.
Estimate ScoreTable::mean_score(std::size_t row) const {
  ScoreSample all;
  for (std::size_t column = 0; column < columns(); ++column) {
    if (!symmetric_ || column != row) all += cells_[row][column];
  }
  return estimate(all, z_95);
}

ScoreSample ScoreTable::all_cells() const {
  ScoreSample all;
  for (const std::vector<ScoreSample>& row : cells_) {
    for (const ScoreSample& cell : row) all += cell;
  }
  return all;
}

Estimate ScoreTable::mean_score() const { return estimate(all_cells(), z_95); }

int ScoreTable::lean() const {
  const Estimate bounds = estimate(all_cells(), z_);
  if (bounds.low > 0.5 + score_rounding) return 1;
  return bounds.high < 0.5 - score_rounding ? -1 : 0;
}

bool ScoreTable::beats(std::size_t row, std::size_t column, double by) const {
  return low_[row][column] > 0.5 + by + score_rounding;
}

bool ScoreTable::loses(std::size_t row, std::size_t column) const { return high_[row][column] < 0.5 - score_rounding; }

bool ScoreTable::is_ever_outdone(std::size_t row) const {
  for (const std::vector<double>& other : low_) {
    for (std::size_t column = 0; column < columns(); ++column) {
      if (other[column] > high_[row][column] + score_rounding) return true;
    }
  }
  return false;
}

bool ScoreTable::is_outdone_by(std::size_t row, const std::vector<double>& scores) const {
  const double slack = is_exact() ? score_rounding : negligible_lead;
  bool is_behind = false;
  for (std::size_t column = 0; column < columns(); ++column) {
    if (high_[row][column] > scores[column] + slack) return false;
    is_behind = is_behind || high_[row][column] < scores[column] - slack;
  }
  return is_behind;
}

Worth ScoreTable::worth(std::size_t row) const {
  if (rows() == 1) return Worth::sometimes;
  const Payoffs others = other_rows(low_, row);
  if (std::ranges::any_of(others, [&](const auto& scores) { return is_outdone_by(row, scores); })) return Worth::never;
  // A mix that ties in one column may hide one that ties there and leads elsewhere, so leads break the tie.
  Payoffs leads = leads_over(others, high_[row]);
  for (std::vector<double>& other : leads) {
    double sum = 0;
    for (const double lead : other) sum += lead;
    for (double& lead : other) lead += score_rounding / 2 * sum / static_cast<double>(columns());
  }
  if (is_outdone_by(row, scores_of_mix(others, solve_matrix_game(leads).row_mix))) return Worth::never;
  const bool is_a_best_reply = solve_matrix_game(leads_over(other_rows(high_, row), low_[row])).value < 0;
  return is_exact() || is_a_best_reply ? Worth::sometimes : Worth::unsure;
}

// The best mixes are among those that would score what is `needed` if every cell were at its upper bound. Those form a
// convex set, so halving finds how far one option's share can go in it.
double ScoreTable::furthest_share(std::size_t row, double from, double toward, double needed) const {
  const auto may_be_best = [&](double share) {
    Payoffs blends = other_rows(high_, row);
    for (std::vector<double>& blend : blends) {
      for (std::size_t column = 0; column < columns(); ++column)
        blend[column] = share * high_[row][column] + (1 - share) * blend[column];
    }
    return solve_matrix_game(blends).value > needed - score_rounding;
  };
  if (rows() == 1) return 1;
  if (may_be_best(toward)) return toward;
  for (int halving = 0; halving < 10; ++halving) {
    const double middle = (from + toward) / 2;
    (may_be_best(middle) ? from : toward) = middle;
  }
  return is_exact() ? from : toward;
}

GoodMix ScoreTable::good_mix() const {
  const std::vector<double> shares = solve_matrix_game(value_).row_mix;
  const double needed = symmetric_ ? 0.5 : solve_matrix_game(low_).value;
  GoodMix mix{.secures = std::ranges::min(scores_of_mix(low_, shares))};
  for (std::size_t row = 0; row < rows(); ++row) {
    mix.shares.push_back(
        {shares[row], furthest_share(row, shares[row], 0, needed), furthest_share(row, shares[row], 1, needed)});
  }
  return mix;
}

std::vector<Ring> ScoreTable::rings(double by) const {
  const BeatsOption wins = [&](std::size_t row, std::size_t column) { return beats(row, column, by); };
  std::vector<Ring> found;
  for (std::size_t first = 0; first < rows(); ++first) {
    for (std::size_t second = first + 1; second < rows(); ++second) {
      for (std::size_t third = first + 1; third < rows() && wins(first, second); ++third) {
        if (wins(second, third) && wins(third, first)) found.push_back({first, second, third});
      }
    }
  }
  std::ranges::stable_sort(found, std::greater{}, [&](const Ring& ring) {
    return std::min({value_[ring[0]][ring[1]], value_[ring[1]][ring[2]], value_[ring[2]][ring[0]]});
  });
  if (!found.empty()) return found;
  if (Ring longer = any_ring(rows(), wins); !longer.empty()) found.push_back(std::move(longer));
  return found;
}

bool ScoreTable::may_have_a_ring() const {
  const auto may_win = [&](std::size_t row, std::size_t column) { return high_[row][column] > 0.5 + score_rounding; };
  return !any_ring(rows(), may_win).empty();
}

}  // namespace sandtable::analysis
