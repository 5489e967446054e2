// From the operands of the instruction being run to the numbers, places and groups that they stand for.
#pragma once

#include <bit>
#include <cstdint>

#include "sim/engine/fault.hpp"
#include "sim/engine/loaded_program.hpp"
#include "sim/engine/scans.hpp"

namespace sandtable::sim {

class OperandReader {
 public:
  using Register = rules::Register;

  OperandReader(const LoadedProgram& program, std::byte* block, std::int64_t* frame, const rules::Instruction* at)
      : program_(&program), block_(block), frame_(frame), at_(at) {}

  [[nodiscard]] const rules::Instruction* at() const { return at_; }
  void go_to(const rules::Instruction* next) { at_ = next; }
  [[nodiscard]] std::int64_t* frame() const { return frame_; }
  void enter_frame(std::int64_t* frame) { frame_ = frame; }

  [[nodiscard]] const LoadedProgram& program() const { return *program_; }
  [[nodiscard]] Status& status() const { return *part_of<Status>(block_, 0); }
  [[nodiscard]] std::int64_t& reg(Register number) const { return frame_[number]; }
  [[nodiscard]] std::int32_t* memory() const { return part_of<std::int32_t>(block_, StateLayout::memory); }

  void require(bool holds, Fault::Kind otherwise) const {
    if (!holds) [[unlikely]]
      fail(otherwise, at_);
  }

 protected:
  [[nodiscard]] std::int32_t checked(std::int64_t value) const {
    require(value >= -rules::largest_number && value <= rules::largest_number, Fault::Kind::overflow);
    return static_cast<std::int32_t>(value);
  }
  [[nodiscard]] std::int32_t number(Register input, std::int32_t offset) const { return checked(reg(input) + offset); }
  [[nodiscard]] std::int32_t divisor(Register input, std::int32_t offset) const {
    const std::int32_t value = number(input, offset);
    require(value != 0, Fault::Kind::division);
    return value;
  }
  [[nodiscard]] std::int32_t& word(Register owner, std::int32_t first) const { return memory()[reg(owner) + first]; }
  [[nodiscard]] std::uint64_t* streams() const { return part_of<std::uint64_t>(block_, layout().streams); }

  [[nodiscard]] const Ground& ground() const { return program_->ground; }
  [[nodiscard]] const Area& area(std::int32_t index) const { return ground().area(index); }
  [[nodiscard]] Point* points() const { return part_of<Point>(block_, layout().points); }
  [[nodiscard]] RegionId* regions() const { return part_of<RegionId>(block_, layout().regions); }
  [[nodiscard]] Point position(std::int64_t figure) const {
    require(figure != program_->entities.nobody(), Fault::Kind::nobody);
    return points()[figure];
  }
  [[nodiscard]] Point point(std::int32_t place) const {
    const std::int64_t value = reg(rules::place_register(place));
    return rules::is_figure_place(place) ? position(value) : std::bit_cast<Point>(value);
  }
  [[nodiscard]] Spot spot(std::int32_t place) const {
    if (!rules::is_figure_place(place)) return ground().locate(point(place));
    return {point(place), regions()[reg(rules::place_register(place))]};
  }
  void set_point(Register result, Point to) const { reg(result) = std::bit_cast<std::int64_t>(to); }
  void move(std::int64_t figure, Spot to) const {
    points()[figure] = to.at;
    regions()[figure] = to.region;
  }

  [[nodiscard]] std::uint64_t* group(Register first) const { return reinterpret_cast<std::uint64_t*>(frame_ + first); }
  [[nodiscard]] const std::uint64_t* base_group(std::int32_t kind, Register viewer) const {
    return &program_->base_groups[(program_->base_group_index(kind) + word(viewer, 0)) * program_->group_words];
  }
  [[nodiscard]] std::uint64_t* watch_list(std::int32_t first) const {
    return part_of<std::uint64_t>(block_, layout().watch_lists) + first;
  }
  template <typename Visit>
  void for_each_word(const Visit& visit) const {
    const std::int64_t words = program_->group_words;
    if (words == 1) [[likely]]
      return visit(0);
    for (std::int64_t at = 0; at < words; ++at) visit(at);
  }
  // Calls visit(word, the number of its first entity).
  template <typename Visit>
  void for_each_occupied_word(Register first, const Visit& visit) const {
    const std::int64_t words = program_->group_words;
    std::int64_t at = 0;
    do {
      if (group(first)[at] != 0) visit(group(first)[at], at * 64);
    } while (++at < words);
  }

 private:
  [[nodiscard]] const StateLayout& layout() const { return program_->start.layout(); }

  const LoadedProgram* program_;
  std::byte* block_;
  std::int64_t* frame_;
  const rules::Instruction* at_;
};

}  // namespace sandtable::sim
