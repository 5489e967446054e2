#include <algorithm>
#include <numeric>

#include "sim/learning/arena.hpp"

namespace sandtable::sim {
namespace {

constexpr Work work_per_game = 200, work_per_figure_turn = 40, work_per_decision = 30, work_per_value_seen = 6,
               work_per_record = 30;

int favourite_option(const rules::Decision& decision, std::uint64_t taste) {
  const auto liking = [&](std::int32_t option) {
    return scramble(taste + stream_step * static_cast<std::uint32_t>(option));
  };
  return static_cast<int>(std::ranges::max_element(decision.options, {}, liking) - decision.options.begin());
}

int option_by_chance(std::span<const float> chances, float luck) {
  int taken = 0;
  for (int option = 0; option < std::ssize(chances) && luck >= 0; ++option) {
    if (chances[option] > 0) taken = option;
    luck -= chances[option];
  }
  return taken;
}

}  // namespace

Work work_to_score(const rules::Network& network, const rules::Decision& decision) {
  const std::size_t rows = network.shared.size() + (network.own.size() + 2) * decision.options.size();
  return static_cast<Work>(rows) * (network.units <= 4 ? 3 : 6);
}

Tactics Tactics::with(int choice, std::shared_ptr<const rules::Network> other) const {
  Tactics changed{networks};
  if (choice >= std::ssize(networks)) changed.networks.resize(choice + 1);
  changed.networks[choice] = std::move(other);
  while (!changed.networks.empty() && !changed.networks.back()) changed.networks.pop_back();
  return changed;
}

Umpire::Umpire(Arena& arena) : seats(arena.sides()), arena_(arena), from_book_(arena.sides()) {}

void Umpire::seat(const Lineup& lineup, std::uint64_t game) {
  for (std::size_t side = 0; side < seats.size(); ++side) {
    double luck = fraction_of(scramble(game_key(~arena_.terms_.seed, game) + side));
    for (const auto& [tactics, share] : lineup[side]) {
      seats[side] = {.tactics = &tactics};
      luck -= share;
      if (luck < 0) break;
    }
  }
}

void Umpire::play(std::uint64_t game) {
  if (const auto* stop = arena_.runner_.stop_flag(); stop != nullptr && *stop) throw Interrupted();
  for (std::size_t side = 0; side < seats.size(); ++side) {
    if (from_book_[side] != seats[side].tactics->from_book) player_ = nullptr;
    from_book_[side] = seats[side].tactics->from_book;
  }
  if (player_ == nullptr) {
    player_ = &players_.try_emplace(from_book_, arena_.program(from_book_), arena_.runner_.engine()).first->second;
  }
  game_ = game;
  records_before_ = records.size();
  player_->play(arena_.terms_.seed, game, *this);
  const int figures = std::accumulate(arena_.figures_.begin(), arena_.figures_.end(), 0);
  work += game_work_ + work_per_game + work_per_figure_turn * figures * std::max(1, player_->count(arena_.turns_));
}

double Umpire::payoff(int side) const { return arena_.terms_.payoff(*player_, side); }

double Umpire::margin(int side) const {
  double margin = 0;
  for (int other = 0; other < arena_.sides(); ++other) {
    const double left = static_cast<double>(player_->figures_left(other)) / std::max(1, arena_.figures_[other]);
    margin += other == side ? left : -left / (arena_.sides() - 1);
  }
  return margin;
}

void Umpire::begin_game() {
  records.keep_first(records_before_);
  game_work_ = 0;
}

int Umpire::choose(const rules::Decision& decision, std::uint64_t luck) {
  const Seat& seat = seats[decision.side];
  game_work_ += work_per_decision + (seat.recorded ? work_per_record : 0) +
                work_per_value_seen * static_cast<Work>(decision.seen.size() + decision.seen_of_options.size());
  luck = scramble(luck + seat.salt);
  if (seat.straying > 0 && fraction_of(scramble(luck)) < seat.straying) {
    if (seat.recorded) record_certain(decision, Records::unknown);
    return favourite_option(decision,
                            seat.stubborn ? game_key(game_, decision.choice * seats.size() + decision.side) : luck);
  }
  const rules::Network* network = seat.tactics->network(decision.choice);
  if (network == nullptr) return rules::follow_script;
  scores_.resize(decision.options.size());
  chances_.resize(decision.options.size());
  network->assess(decision, scores_, chances_);
  game_work_ += work_to_score(*network, decision);
  const int taken = option_by_chance(chances_, fraction_of(luck));
  if (seat.recorded) records.add(decision, taken, scores_, chances_);
  return taken;
}

void Umpire::followed(const rules::Decision& decision, int taken) {
  if (seats[decision.side].recorded) record_certain(decision, taken);
}

void Umpire::record_certain(const rules::Decision& decision, int taken) {
  chances_.assign(decision.options.size(), 0);
  if (taken != Records::unknown) chances_[taken] = 1;
  records.add(decision, taken, chances_, chances_);
}

}  // namespace sandtable::sim
