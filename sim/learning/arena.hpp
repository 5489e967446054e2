// Where the learner's games are played: one plan against another, on dice that are handed out only once.
// It counts the work done, which stands in for the clock.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "rules/strategy/network.hpp"
#include "sim/choosing.hpp"
#include "sim/learning/records.hpp"
#include "sim/runner.hpp"
#include "sim/streams.hpp"

namespace sandtable::sim {

// About a nanosecond of a desktop core, reckoned from the turns, figures and decisions of the games.
using Work = double;

Work work_to_score(const rules::Network& network, const rules::Decision& decision);

// From 0 up to 1.
inline float fraction_of(std::uint64_t bits) { return static_cast<float>(bits >> 40U) / (1U << 24U); }

// How one side plays a game.
struct Tactics {
  std::vector<std::shared_ptr<const rules::Network>> networks;  // by choice; the script where there is none
  bool from_book = false;                                       // the side's strategy in the book, in their place

  [[nodiscard]] const rules::Network* network(int choice) const {
    return choice < std::ssize(networks) ? networks[choice].get() : nullptr;
  }
  [[nodiscard]] Tactics with(int choice, std::shared_ptr<const rules::Network> other) const;
  friend bool operator==(const Tactics&, const Tactics&) = default;
};

// One is drawn for each game. The shares add up to 1.
using Mixture = std::vector<std::pair<Tactics, double>>;
using Lineup = std::vector<Mixture>;  // by side

struct Seat {
  const Tactics* tactics = nullptr;
  std::uint64_t salt = 0;  // with another, he chooses afresh on the same dice
  float straying = 0;      // the chance that he ignores his plan at a decision
  bool stubborn = false;   // when he strays, he has the same favourites all game
  bool recorded = false;
};

// Game by game.
struct Returns {
  std::vector<std::vector<double>> payoffs, margins;  // by side
};

class Arena;

// For one thread.
class Umpire final : private Chooser {
 public:
  explicit Umpire(Arena& arena);

  // Draws each side's plan for that game, and clears the rest of its seat.
  void seat(const Lineup& lineup, std::uint64_t game);
  void play(std::uint64_t game);
  [[nodiscard]] double payoff(int side) const;
  // The share of the side's figures that are left, less that of the others'.
  [[nodiscard]] double margin(int side) const;

  std::vector<Seat> seats;
  Records records;  // each game adds to them
  Work work = 0;    // and to this

 private:
  void begin_game() override;
  int choose(const rules::Decision& decision, std::uint64_t luck) override;
  void followed(const rules::Decision& decision, int taken) override;
  void record_certain(const rules::Decision& decision, int taken);

  Arena& arena_;
  std::map<std::vector<bool>, ChoosingPlayer> players_;  // by who plays from the book
  std::vector<bool> from_book_;
  ChoosingPlayer* player_ = nullptr;
  std::vector<float> scores_, chances_;
  std::uint64_t game_ = 0;
  std::size_t records_before_ = 0;
  Work game_work_ = 0;
};

class Arena {
 public:
  struct Terms {
    const rules::Rulebook* book = nullptr;
    std::vector<bool> free;
    std::uint64_t seed = 1;
    std::function<double(const ChoosingPlayer& finished, int side)> payoff;
    std::function<void(Work done)> progress;
  };

  Arena(Terms terms, Runner& runner);

  [[nodiscard]] const std::vector<rules::ChoiceInfo>& choices() const { return choices_; }
  [[nodiscard]] int sides() const { return static_cast<int>(terms_.free.size()); }
  [[nodiscard]] Work work() const { return work_; }
  // For work other than games. Throws Interrupted.
  void spend(Work work);

  // The first of so many games that nobody has played.
  std::uint64_t fresh_games(std::uint64_t count);
  std::uint64_t fresh_bits() { return game_key(~terms_.seed, fresh_games(1)); }

  // Each job gets an umpire with no records. Throws PlayError or Interrupted.
  void for_each(std::size_t count, const std::function<void(std::size_t, Umpire&)>& job);

  // Plays the line-ups on the same fresh dice, until the work is spent or each has had `most_games`.
  std::vector<Returns> compare(const std::vector<Lineup>& lineups, Work allowed, std::uint64_t most_games);

  struct Watched {
    std::vector<std::vector<Records>> decisions;  // a sample, by side and choice
    Returns returns;
  };
  // `arrange` may change the seats of each game, and says who is recorded.
  Watched watch(const Lineup& lineup, Work allowed,
                const std::function<void(std::vector<Seat>&, std::uint64_t)>& arrange);

 private:
  friend class Umpire;
  const rules::Program& program(const std::vector<bool>& from_book);

  Terms terms_;
  Runner& runner_;
  std::vector<rules::ChoiceInfo> choices_;
  std::vector<int> figures_;  // by side
  RowId turns_;
  std::uint64_t next_game_ = 1;
  Work work_ = 0;
  std::mutex mutex_;
  std::map<std::vector<bool>, rules::Program> programs_;
  std::vector<std::unique_ptr<Umpire>> idle_;
};

}  // namespace sandtable::sim
