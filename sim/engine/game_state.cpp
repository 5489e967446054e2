#include "sim/engine/game_state.hpp"

#include <algorithm>
#include <cstring>

#include "sim/engine/scans.hpp"

namespace sandtable::sim {
namespace {

constexpr std::int64_t most_game_steps = 20'000'000;
constexpr std::int64_t most_stack_slots = 4'000'000;
constexpr std::size_t first_frames = 8;

// With the padding that scans may read.
std::size_t after(std::size_t offset, std::size_t count, std::size_t bytes_each) {
  return (offset + (count + scan_padding) * bytes_each + 15) / 16 * 16;
}

}  // namespace

StateLayout::StateLayout(const rules::Code& code)
    : points(after(memory, code.memory.size(), sizeof(std::int32_t))),
      regions(after(points, code.entities.figures, sizeof(Point))),
      watch_lists(after(regions, code.entities.figures, sizeof(RegionId))),
      streams(watch_lists + code.watch_lists.size() * code.entities.group_words() * sizeof(std::uint64_t)),
      size(streams + code.throw_kinds.size() * code.entities.size() * sizeof(std::uint64_t)),
      scratch(size),
      after_scratch(size) {
  constexpr int worth_a_second_copy = 128;  // words
  if (code.menus.size < worth_a_second_copy) return;
  scratch = memory + sizeof(std::int32_t) * (code.menus.first + rules::menu_heading);
  after_scratch = memory + sizeof(std::int32_t) * (code.menus.first + code.menus.size);
}

GameState::GameState(const rules::Code& code)
    : layout_(code), frame_size_(code.frame_size), block_(layout_.size), stack_(first_frames * frame_size_) {}

void GameState::restart(const GameState& start, std::uint64_t dice_key) {
  std::memcpy(block_.data(), start.block_.data(), layout_.scratch);
  if (layout_.after_scratch < layout_.size) {
    std::memcpy(block_.data() + layout_.after_scratch, start.block_.data() + layout_.after_scratch,
                layout_.size - layout_.after_scratch);
  }
  status().dice_key = dice_key;
}

void GameState::copy_all_but_dice(const GameState& other) {
  std::memcpy(block_.data(), other.block_.data(), layout_.streams);
  reserve_frame(status().frame);
  std::copy_n(other.stack_.begin(), status().frame + frame_size_, stack_.begin());
}

void GameState::refill(const rules::Code& code) {
  status().fuel = code.step_limit;
  status().game_fuel = most_game_steps;
  status().closing = status().met_limit = false;
}

bool GameState::reserve_frame(std::int64_t frame) {
  if (frame + frame_size_ <= stack_.size()) return true;
  if (frame > most_stack_slots) return false;
  stack_.resize(std::min(2 * frame, most_stack_slots) + frame_size_);
  return true;
}

}  // namespace sandtable::sim
