// Sampled games in which the caller makes, or watches, the choices of the sides that were compiled as open.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "rules/compile/program.hpp"
#include "sim/player.hpp"

namespace sandtable::sim {

// It hears only of decisions with two options or more. A Decision is valid only during the call.
class Chooser {
 public:
  Chooser() = default;
  Chooser(const Chooser&) = delete;
  Chooser& operator=(const Chooser&) = delete;
  virtual ~Chooser() = default;

  // Comes before each game, and again if machine code gives the game up: all that was heard of it is then void.
  virtual void begin_game() {}
  // An index of decision.options, or rules::follow_script. `luck` is 64 random bits from the choice's own stream.
  virtual int choose(const rules::Decision& /*decision*/, std::uint64_t /*luck*/) { return rules::follow_script; }
  // Comes after `choose` has said follow_script, with the index of the option that was then taken.
  virtual void followed(const rules::Decision& /*decision*/, int /*taken*/) {}
  // Whether Decision::table is to be filled in.
  [[nodiscard]] virtual bool reads_table() const { return false; }
};

// For one thread. Making one takes some milliseconds, and it then plays any number of games.
class ChoosingPlayer {
 public:
  // The program must outlive the player.
  explicit ChoosingPlayer(const rules::Program& program, Engine engine = Engine::native);
  ChoosingPlayer(ChoosingPlayer&&) noexcept;
  ChoosingPlayer& operator=(ChoosingPlayer&&) noexcept;
  ~ChoosingPlayer();

  // Throws PlayError, or whatever the chooser throws.
  void play(std::uint64_t seed, std::uint64_t game, Chooser& chooser);

  // These ask of the game that was played last.
  [[nodiscard]] std::int32_t count(RowId row) const;
  [[nodiscard]] int figures_left(int side) const;  // those with no attribute at one of its "gone" labels

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace sandtable::sim
