// Plays games with random dice, on one thread. A game depends only on the program, the seed and its number.
#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <span>
#include <vector>

#include "rules/compile/program.hpp"
#include "sim/tally.hpp"

namespace sandtable::sim {

struct Games {
  std::uint64_t seed = 1;
  std::uint64_t first = 1;  // games are numbered from 1, as `replay --trial` takes them
  std::uint64_t count = 0;
};

// The rules went wrong in play: an overflow, a division by 0, an action for nobody. It points at the formula.
class PlayError : public rules::BadInput {
 public:
  PlayError(rules::Place place, const std::string& cause, std::uint64_t seed, std::uint64_t game);
  // For a game that cannot be replayed.
  PlayError(rules::Place place, std::string message, std::uint64_t game);
  [[nodiscard]] std::uint64_t game() const { return game_; }

 private:
  std::uint64_t game_;
};

// Throws BadInput if a figure is deployed where nobody can stand. Every way of playing calls it.
void check_deployment(const rules::Program& program);

// Both give the same results. Where machine code cannot be made or run, the interpreter plays in its place.
enum class Engine : std::uint8_t { native, interpreter };

// Whether this build can make machine code, and this system lets it run.
bool has_native_engine();

// The keys that the splits of measures have met in all the players of one job. Their limit holds for the job, so that
// it does not depend on the threads.
class KeysMet {
 public:
  // Throws BadInput past the limit. Any thread may call it.
  void add(const rules::Program& program, std::span<const RowId> rows);

 private:
  std::mutex mutex_;
  std::map<const rules::Program*, std::set<RowId>> by_program_;
};

class Player {
 public:
  // The program must outlive the player.
  explicit Player(const rules::Program& program, Engine engine = Engine::native);
  Player(Player&&) noexcept;
  Player& operator=(Player&&) noexcept;
  ~Player();

  // Adds the games to the running totals and returns how many were played: fewer only if `stop` was set.
  std::uint64_t play(Games games, const std::atomic<bool>* stop = nullptr);
  // Adds those that are new since the last call.
  void report_keys(KeysMet& met);
  // The totals so far, which then start again from nothing. Costs as much as some dozens of games.
  Tally take();
  // Plays one game, outside the totals, and gives the value of the program's probe.
  std::int32_t probe(std::uint64_t seed, std::uint64_t game);
  // How many games the interpreter has played: all, or those that machine code gave up.
  [[nodiscard]] std::uint64_t interpreted_games() const;

 private:
  friend class PairedPlayer;
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

class PairedPlayer {
 public:
  // `pairs` are the products to total: a row of the base, then a row of the variant.
  PairedPlayer(const rules::Program& base, const rules::Program& variant, std::vector<RowPair> pairs,
               Engine engine = Engine::native);

  std::uint64_t play(Games games, const std::atomic<bool>* stop = nullptr);
  void report_keys(KeysMet& met);
  PairedTally take();

 private:
  Player base_, variant_;
  std::vector<RowPair> pairs_;
  std::vector<Wide> products_;
};

}  // namespace sandtable::sim
