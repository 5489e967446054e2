#include "sim/search/appraisal.hpp"

#include <algorithm>
#include <cmath>

#include "sim/search/reply.hpp"
#include "sim/search/turn_limit.hpp"

namespace sandtable::sim {
namespace {

class Appraiser {
 public:
  Appraiser(const GameToSolve& game, const Explored& explored, const PlayOnGraph& play, const SearchLimits& limits)
      : graph_(&explored.graph),
        play_(&play),
        limits_(&limits),
        chances_(edge_chances(explored.graph, explored.cases, play.weights)),
        left_out_(explored.left_out),
        turn_limit_(game.turn_limit),
        columns_(graph_->columns()) {
    if (game.clock) limit_.emplace(*graph_, game.turn_limit);
  }

  std::optional<Appraisal> appraise(Runner& runner) {
    if (limit_) at_limit_ = chance_of_limit(no_chooser);
    runner.for_each(columns_.size(), [&](std::size_t column) { value_column(static_cast<int>(column)); });
    Appraisal appraisal{.endless = columns_.back().mean};
    for (int index = 0; index < graph_->limit_column(); ++index) {
      const Column& column = columns_[index];
      if (!column.settled) return std::nullopt;
      appraisal.means.push_back(column.mean);
      appraisal.means_exact = appraisal.means_exact && column.doubt <= 1e-6 * std::max(1.0, std::abs(column.mean));
      if (column.reply) appraisal.gap = std::max(appraisal.gap, *column.reply - column.mean + column.doubt);
    }
    return appraisal;
  }

 private:
  static constexpr double negligible = 1e-8;

  struct Column {
    double mean = 0, doubt = 0;
    std::optional<double> reply;  // at most
    bool settled = true;
  };

  [[nodiscard]] double chance_of_limit(int chooser) const {
    const Valuation valuation{graph_, &chances_, graph_->limit_column(), chooser};
    return limit_->value(valuation, NodeValues(graph_->size()), negligible, *limits_).high;
  }

  [[nodiscard]] double largest_gain(int column) const {
    double most = std::abs(graph_->endless[column]);
    for (std::size_t at = column; at < graph_->gains.size(); at += graph_->columns())
      most = std::max(most, std::abs(graph_->gains[at]));
    return most;
  }

  void value_column(int index) {
    Column& column = columns_[index];
    const bool chooses = std::ranges::find(graph_->movers, index) != graph_->movers.end();
    const double largest = largest_gain(index);
    if (largest == 0 || index == graph_->limit_column()) return;
    const Valuation valuation{graph_, &chances_, index};
    const bool known = index < std::ssize(play_->values);
    NodeValues values = known ? play_->values[index] : NodeValues(graph_->size());
    column.settled = known || valuation.settle_exactly(values, *limits_);
    if (!column.settled) return;
    column.mean = values.back();

    // The most that it can change to cut a game short.
    double stake = largest;
    for (const double value : values) stake = std::max(stake, largest + std::abs(value));
    column.doubt = left_out_ * stake;
    if (at_limit_ <= negligible) {
      column.doubt += at_limit_ * stake;
    } else if (index != graph_->endless_column()) {
      const auto [low, high] = limit_->value(valuation, values, negligible * stake, *limits_);
      column.mean = std::clamp(column.mean, low, high);
      column.doubt += std::max(high - column.mean, column.mean - low);
    } else {
      column.mean = 0;  // the limit ends it
    }
    if (chooses) column.reply = reply_within_limit(index, stake) + left_out_ * stake;
  }

  [[nodiscard]] double reply_within_limit(int side, double stake) const {
    if (!limit_) return play_->worth.replies[side];
    if (play_->replies.empty()) {
      double chance = chance_of_limit(side);
      if (chance > negligible)
        chance = std::min(chance, chance_of_stalling(*graph_, chances_, side, turn_limit_, *limits_));
      return play_->worth.replies[side] + chance * stake;
    }
    return limit_->value({graph_, &chances_, side, side}, play_->replies[side], negligible * stake, *limits_).high;
  }

  const GameGraph* graph_;
  const PlayOnGraph* play_;
  const SearchLimits* limits_;
  EdgeChances chances_;
  double left_out_;
  int turn_limit_;
  std::optional<TurnLimit> limit_;
  double at_limit_ = 0;  // at most this chance of games meets it under the play
  std::vector<Column> columns_;
};

}  // namespace

std::optional<Appraisal> appraise(const GameToSolve& game, const Explored& explored, const PlayOnGraph& play,
                                  Runner& runner, const SearchLimits& limits) {
  return Appraiser(game, explored, play, limits).appraise(runner);
}

}  // namespace sandtable::sim
