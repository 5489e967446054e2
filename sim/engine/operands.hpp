// How an instruction reads its numbers, places and groups and leaves its result, as directly as its shape allows.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "sim/engine/shape.hpp"
#include "sim/engine/stage.hpp"

namespace sandtable::sim {

// Where play has got to. It is passed from one instruction to the next in the processor's own registers.
struct Cursor {
  const Step* at = nullptr;
  std::int64_t* registers = nullptr;
  std::int32_t* memory = nullptr;
  std::int64_t last = 0, kept = 0;  // see Fact

  static Cursor of(const Stage& stage, GameState& state) {
    return {stage.steps.data() + state.next, state.stack.data() + state.frame, state.memory.data()};
  }
};

template <Shape shape>
class Operands {
 public:
  Operands(const Stage& stage, GameState& state, Cursor cursor)
      : stage_(stage),
        state_(state),
        at_(cursor.at),
        r_(cursor.registers),
        m_(cursor.memory),
        last_(cursor.last),
        kept_(cursor.kept),
        inputs_{input(0, Fact::no_a, Fact::last_a, Fact::kept_a), input(1, Fact::no_b, Fact::last_b, Fact::kept_b),
                shape.has(Fact::no_c) ? 0 : r_[at_->in[2]]} {
    constexpr int index = kept_input(shape.op);
    if constexpr (index >= 0) {
      if (!shape.has(index == 0 ? Fact::no_a : Fact::no_b)) kept_ = inputs_[index];
    }
  }

  [[nodiscard]] Cursor cursor() const { return {at_, r_, m_, last_, kept_}; }

 private:
  template <Shape, typename, bool>
  friend class Processor;

  using Kind = Fault::Kind;

  void go(const Step* to) { at_ = to; }
  [[nodiscard]] const Step* code() const { return stage_.steps.data(); }
  [[nodiscard]] std::int64_t input(std::size_t index, Fact none, Fact last, Fact kept) const {
    if (shape.has(none)) return 0;
    if (shape.has(kept)) return kept_;
    return shape.has(last) ? last_ : r_[at_->in[index]];
  }
  [[nodiscard]] std::int64_t a() const { return inputs_[0]; }
  [[nodiscard]] std::int64_t b() const { return inputs_[1]; }
  [[nodiscard]] std::int64_t c() const { return inputs_[2]; }
  [[nodiscard]] static constexpr bool is_zero(std::size_t index) {
    return (index == 1 && shape.has(Fact::no_k1)) || (index == 2 && shape.has(Fact::no_k2));
  }
  [[nodiscard]] std::int64_t k(std::size_t index) const {
    if ((index == 0 && shape.has(Fact::unit_k0)) || (index == 1 && shape.has(Fact::unit_k1))) return 1;
    return is_zero(index) ? 0 : at_->k[index];
  }
  [[nodiscard]] std::int32_t small_k(std::size_t index) const { return static_cast<std::int32_t>(k(index)); }

  void give(std::int64_t value) {
    last_ = value;
    if (!shape.has(Fact::passing)) r_[at_->out] = value;
    ++at_;
  }
  void give(Point value) { give(std::bit_cast<std::int64_t>(value)); }
  void put(std::int32_t& word, std::int64_t value) {
    word = static_cast<std::int32_t>(value);
    ++at_;
  }
  [[nodiscard]] std::int64_t checked(std::int64_t value) const {
    if (value < -rules::largest_number || value > rules::largest_number) [[unlikely]]
      fail(Kind::overflow, at_);
    return value;
  }
  // An input plus a constant. Either alone is within bounds.
  [[nodiscard]] std::int64_t offset(std::int64_t value, std::size_t index, Fact no_input) const {
    return shape.has(no_input) || is_zero(index) ? value + k(index) : checked(value + k(index));
  }
  [[nodiscard]] std::int32_t divisor() const {
    const std::int64_t value = offset(b(), 0, Fact::no_b);
    if (value == 0) fail(Kind::division, at_);
    return static_cast<std::int32_t>(value);
  }
  [[nodiscard]] bool within(std::int64_t value) const {
    return static_cast<std::uint32_t>(value) - static_cast<std::uint32_t>(k(0)) <= at_->span;
  }

  [[nodiscard]] const Point* points(std::int64_t word) const { return state_.points.data() + word * 64; }
  [[nodiscard]] Point point_of(std::int64_t figure) const {
    if (figure == stage_.entities.nobody()) [[unlikely]]
      fail(Kind::nobody, at_);
    return state_.points[figure];
  }
  [[nodiscard]] Spot spot_of(std::int64_t figure) const { return {point_of(figure), state_.regions[figure]}; }
  [[nodiscard]] bool is_figure(unsigned which) const {
    return shape.has(which == 0 ? Fact::figure_a : Fact::figure_b) || (at_->by_figure & (1U << which)) != 0;
  }
  [[nodiscard]] Point point(unsigned which) const {
    return is_figure(which) ? point_of(inputs_[which]) : std::bit_cast<Point>(inputs_[which]);
  }
  [[nodiscard]] Spot spot(unsigned which) const {
    return is_figure(which) ? spot_of(inputs_[which]) : stage_.ground.locate(point(which));
  }
  [[nodiscard]] decltype(auto) reach() const {
    if constexpr (shape.has(Fact::no_c)) {
      return stage_.reaches[k(1)];
    } else {
      return Reach(c() + k(0));
    }
  }
  [[nodiscard]] const rules::Shape& area() const { return stage_.program->layout.areas[k(0)]; }
  void put_figure(Spot to) {
    state_.points[a()] = to.at;
    state_.regions[a()] = to.region;
    ++at_;
  }

  [[nodiscard]] std::uint64_t* group(rules::Register first) const {
    return reinterpret_cast<std::uint64_t*>(r_ + first);
  }
  [[nodiscard]] std::int64_t group_words() const { return shape.has(Fact::one_word) ? 1 : stage_.group_words; }
  [[nodiscard]] const std::uint64_t* base_group() const {
    return &stage_.base_groups[(k(0) + m_[a()]) * group_words()];
  }
  [[nodiscard]] std::uint64_t* watch_list() const { return &state_.watch_lists[k(3)]; }
  [[nodiscard]] std::uint64_t* members() const { return group(at_->in[0]); }
  [[nodiscard]] std::uint64_t& word_of(std::int64_t member) const {
    return members()[shape.has(Fact::one_word) ? 0 : member >> 6U];
  }
  [[nodiscard]] static std::uint64_t bit(std::int64_t member) { return std::uint64_t{1} << (member & 63); }
  template <typename Visit>
  void for_each_word(const Visit& visit) const {
    for (std::int64_t word = 0; word < group_words(); ++word) visit(word);
  }

  const Stage& stage_;
  GameState& state_;
  const Step* at_;
  std::int64_t* r_;
  std::int32_t* m_;
  std::int64_t last_, kept_;
  std::array<std::int64_t, 3> inputs_;
};

}  // namespace sandtable::sim
