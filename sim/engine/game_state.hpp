// One game, as a value: a copy goes on exactly as the original would, dice included.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <vector>

#include "rules/compile/code.hpp"
#include "sim/ground/regions.hpp"

namespace sandtable::sim {

constexpr std::int32_t lent_steps = 20'000'000;  // for working out what a player sees

struct Status {
  std::uint64_t dice_key = 0;  // made from the seed and the game's number
  std::int64_t fuel = 0;       // steps left to this activation
  std::int64_t game_fuel = 0;  // and to the game, which keeps its counts within 32 bits
  std::int32_t next = 0;       // the instruction at which it has stopped
  std::int32_t frame = 0;      // and where that one's frame begins in the stack
  std::int32_t probe = 0;      // once it is over
  bool closing = false;        // the final count has begun
  bool met_limit = false;
};

// All of a game but its stack lies in one block, so that it starts with one copy and machine code needs one pointer.
// These are the offsets of the parts, in bytes. Regions and watch lists are kept for speed, and follow from the rest.
struct StateLayout {
  static constexpr std::size_t memory = 48;
  static_assert(sizeof(Status) <= memory);

  explicit StateLayout(const rules::Code& code);

  std::size_t points, regions, watch_lists, streams, size;
  // A new game does not copy what lies between these. It is a large menu, which may be most of a small game.
  std::size_t scratch, after_scratch;
};

template <typename Part, typename Byte>
auto* part_of(Byte* block, std::size_t offset) {
  return reinterpret_cast<std::conditional_t<std::is_const_v<Byte>, const Part, Part>*>(block + offset);
}

class GameState {
 public:
  explicit GameState(const rules::Code& code);  // all zeros; LoadedProgram::start is a game

  // Quicker than assignment, for states of one program.
  void restart(const GameState& start, std::uint64_t dice_key);
  void copy_all_but_dice(const GameState& other);

  // Each throw may renew the steps, where games must be compared without them.
  void refill(const rules::Code& code);
  // Makes room for a frame there; false if the stack may not be so large.
  bool reserve_frame(std::int64_t frame);

  [[nodiscard]] std::byte* block() { return block_.data(); }
  [[nodiscard]] const StateLayout& layout() const { return layout_; }
  [[nodiscard]] Status& status() { return *part_of<Status>(block_.data(), 0); }
  [[nodiscard]] const Status& status() const { return *part_of<Status>(block_.data(), 0); }
  [[nodiscard]] std::int32_t* memory() { return part_of<std::int32_t>(block_.data(), StateLayout::memory); }
  [[nodiscard]] const std::int32_t* memory() const { return part_of<std::int32_t>(block_.data(), StateLayout::memory); }
  [[nodiscard]] Point* points() { return part_of<Point>(block_.data(), layout_.points); }
  [[nodiscard]] const Point* points() const { return part_of<Point>(block_.data(), layout_.points); }
  [[nodiscard]] RegionId* regions() { return part_of<RegionId>(block_.data(), layout_.regions); }
  [[nodiscard]] std::uint64_t* watch_lists() { return part_of<std::uint64_t>(block_.data(), layout_.watch_lists); }
  [[nodiscard]] std::uint64_t* streams() { return part_of<std::uint64_t>(block_.data(), layout_.streams); }

  // Below each frame but the first is the number of the call that made it.
  [[nodiscard]] std::int64_t* stack() { return stack_.data(); }
  [[nodiscard]] const std::int64_t* stack() const { return stack_.data(); }
  [[nodiscard]] const std::int64_t* registers() const { return stack() + status().frame; }
  [[nodiscard]] const std::int64_t* last_frame() const { return stack_.data() + stack_.size() - frame_size_; }

 private:
  StateLayout layout_;
  std::size_t frame_size_;
  std::vector<std::byte> block_;
  std::vector<std::int64_t> stack_;
};

}  // namespace sandtable::sim
