#include "sim/search/stepper.hpp"

#include <algorithm>

#include "sim/streams.hpp"

namespace sandtable::sim {

Stepper::Stepper(const GameToSolve& game)
    : game_(&game),
      program_(*game.program),
      held_(program_.start),
      state_(program_.start),
      liveness_(program_.code->instructions, program_.code->entities, program_.code->frame_size),
      codec_(program_, liveness_),
      chances_(program_, liveness_),
      weights_(program_.code->fixed_rows.size() + 1),
      idle_row_(static_cast<int>(program_.code->fixed_rows.size())) {
  const std::vector<rules::RowId>& fixed = program_.code->fixed_rows;
  for (int column = 0; column < std::ssize(game.columns); ++column) {
    for (const auto& [id, weight] : game.columns[column]) {
      const auto place = std::find(fixed.begin() + 1, fixed.end(), id);
      const int number = static_cast<int>(place != fixed.end() ? place - fixed.begin() : std::ssize(weights_));
      const int found = rows_.try_emplace(id, number).first->second;
      if (found == std::ssize(weights_)) weights_.emplace_back();
      weights_[found].emplace_back(column, weight);
    }
  }
}

void Stepper::load(std::string_view state) {
  begun_ = !state.empty();
  at_choice_ = begun_ && state.back() != 0;
  uncounted_dice_ = 0;
  if (begun_) {
    codec_.decode(state, held_);
  } else {
    held_ = program_.start;
  }
}

rules::Decision Stepper::decision() { return pending_decision(program_, held_, &table_); }

const std::vector<Outcome>& Stepper::outcomes() {
  static const std::vector<Outcome> certain{{0, 1}};
  if (!begun_) return certain;
  const std::vector<Outcome>& all = chances_.outcomes(held_);
  uncounted_dice_ = chances_.uncounted_dice();
  return all;
}

bool Stepper::take(int outcome, Arrival& arrival) {
  constexpr int most_turns = 32;  // with no throw or choice between them
  arrival.gains.clear();
  arrival.state.clear();
  counts_hash_ = 0;
  const Stopped stopped = play(outcome, 0, arrival.gains);
  arrival.counts_hash = counts_hash_;
  arrival.turns = game_->clock ? std::exchange(state_.memory()[*game_->clock], 0) : 0;
  if (stopped != Stopped::at_end) {
    arrival.state = codec_.encode(state_);
    arrival.state.push_back(stopped == Stopped::at_choice ? 1 : 0);
  }
  if (arrival.turns >= std::min(most_turns, game_->turn_limit)) return false;
  for (int turns = 0; turns < arrival.turns; ++turns) {
    if (play(outcome, game_->turn_limit - turns, arrival.gains) != Stopped::at_end) return false;
    arrival.gains.end()[-2] = 1;
  }
  return true;
}

Stopped Stepper::play(int outcome, int turn, std::vector<double>& gains) {
  const std::size_t first = gains.size();
  gains.resize(first + game_->columns.size() + 2);
  gains_ = &gains[first];
  for (const auto& [column, weight] : weights_[rules::dice_row]) gains_[column] += weight * uncounted_dice_;
  state_.copy_all_but_dice(held_);
  if (game_->clock) state_.memory()[*game_->clock] = turn;
  return play_to_throw(program_, state_, *this, begun_ ? std::optional(outcome) : std::nullopt);
}

bool Stepper::add(std::int64_t row, std::int32_t amount) {
  counts_hash_ += scramble(static_cast<std::uint64_t>(row) + 1) * static_cast<std::uint32_t>(amount);
  for (const auto& [column, weight] : weights_[row]) gains_[column] += weight * amount;
  return true;
}

int Stepper::row(rules::RowId id) {
  const auto found = rows_.find(id);
  return found != rows_.end() ? found->second : idle_row_;
}

}  // namespace sandtable::sim
