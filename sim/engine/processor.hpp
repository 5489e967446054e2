// What each instruction does. The Table supplies the dice and takes the counts, so the same rules are played with
// random, scripted and enumerated dice. It has:
//   int roll(stream, dice, faces)     int pool(stream, dice, faces, Pool, number)     int draw(stream, count)
//   void add(row, amount)             bool add_checked(row, amount)                   int row(RowId)
//   void note(number, values)
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "sim/engine/groups.hpp"
#include "sim/engine/stage.hpp"

namespace sandtable::sim {

inline std::int64_t whole_length(float length) {
  return static_cast<std::int64_t>(std::min(length, longest_length) + half_up);
}

// Where play has got to. It is passed from one instruction to the next in the processor's own registers.
struct Cursor {
  const Step* at = nullptr;
  std::int64_t* registers = nullptr;
  std::int32_t* memory = nullptr;

  static Cursor of(const Stage& stage, GameState& state) {
    return {stage.steps.data() + state.next, state.stack.data() + state.frame, state.memory.data()};
  }
};

// Runs one instruction.
template <typename Table>
class Processor {
 public:
  using Kind = Fault::Kind;

  Processor(const Stage& stage, GameState& state, Table& table, Cursor cursor)
      : stage_(stage), state_(state), table_(table), at_(cursor.at), r_(cursor.registers), m_(cursor.memory) {}

  [[nodiscard]] Cursor cursor() const { return {at_, r_, m_}; }

  // A branch returns whether it is taken, and stays where it is; the other instructions move on by themselves.
  template <rules::Op op>
  auto run() {
#define SANDTABLE_RUN(name) \
  if constexpr (op == rules::Op::name) return name();
    SANDTABLE_OPS(SANDTABLE_RUN)
#undef SANDTABLE_RUN
  }

 private:
  void copy() { give(a()); }
  void constant() { give(std::bit_cast<std::int64_t>(std::array{at_->k[0], at_->k[1]})); }
  void mix() { give(checked(a() * k(0) + b() * k(1) + k(2))); }
  void load() { give(m_[k(0) + a()]); }
  void mix_load() { give(checked(a() * k(0) + m_[k(3) + b()] * k(1) + k(2))); }
  void multiply() { give(checked(a() * b())); }
  void divide() { give(static_cast<std::int32_t>(a()) / divisor()); }
  void remainder() { give(static_cast<std::int32_t>(a()) % divisor()); }
  void minimum() { give(std::min(a(), checked(b() + k(0)))); }
  void maximum() { give(std::max(a(), checked(b() + k(0)))); }
  void lookup() { give(stage_.data[k(0) + a()]); }
  void lookup_count() {
    const std::int64_t found = stage_.data[k(0) + a()];
    add_pair(k(1) + found);
    give(found);
  }
  void store() { put(m_[k(0) + a()], checked(b() + k(1))); }
  void increase() { put(m_[k(0) + a()], checked(m_[k(0) + a()] + b() * k(1) + k(2))); }
  void clear() {
    std::fill_n(m_ + k(0), k(1), 0);
    ++at_;
  }

  void jump() { go(at_->if_yes); }
  void jump_table() {
    at_ += 1 + a() + k(0);
    jump();
  }
  void option() { jump(); }
  bool if_between() { return within(a()); }
  bool if_load_between() { return within(m_[k(2) + a()]); }
  bool if_at_most() { return a() <= b() + k(0); }
  bool if_equal() { return a() == b() + k(0); }

  void roll() { give(thrown()); }
  bool if_roll_at_most() { return thrown() <= b() + k(3); }
  void roll_on_edges() {
    const std::int64_t total = thrown();
    const std::int64_t* edges = r_ + at_->in[1];
    std::int64_t row = k(3);
    for (std::int64_t edge = k(3) - 1; edge >= 0; --edge) row = total <= edges[edge] ? edge : row;
    give(row);
  }
  void roll_lookup() { give(stage_.data[k(3) + b() + thrown()]); }
  void roll_pool() {
    if (b() > rules::most_dice) fail(Kind::too_many_dice, at_);
    const int dice = static_cast<int>(std::max<std::int64_t>(b(), 0));
    table_.add(k(2), 1);
    if (!table_.add_checked(rules::dice_row, dice)) fail(Kind::overflow, at_);
    give(table_.pool(k(0) + a(), dice, at_->k[1], static_cast<rules::Pool>(k(3)), c()));
  }

  void position() { give(position_of(a())); }
  void make_point() { give(Point{static_cast<float>(a()), static_cast<float>(b())}); }
  void range() { give(whole_length(distance(spot(0), spot(1)))); }
  void walk() { give(whole_length(stage_.ground.walk(spot(0), spot(1)))); }
  bool if_walk_within() {
    const Point from = spot(0);
    const Point to = spot(1);
    const float limit = static_cast<float>(c() + k(0)) + 1;
    const float across = from.x - to.x;
    const float along = from.y - to.y;
    // Most are plainly too far, which needs no square root.
    return across * across + along * along < limit * limit &&
           std::min(stage_.ground.walk(from, to), longest_length) + half_up < limit;
  }
  void halfway() { give(stage_.ground.halfway(spot(0), spot(1))); }
  void home() { give(stage_.ground.home(position_of(a()), stage_.homes[a()])); }
  void nearest_in() { give(stage_.ground.nearest_in(area(), spot(0))); }
  bool if_inside() { return contains(area(), spot(0)); }
  bool if_line_crosses() { return line_crosses(area(), spot(0), spot(1)); }
  void place() {
    const Point to = spot(1);
    if (!is_figure(1) && !stage_.ground.can_stand(to)) fail(Kind::no_footing, at_);
    put_figure(to);
  }
  void advance() { put_figure(stage_.ground.advance(position_of(a()), spot(1), static_cast<float>(c() + k(0)))); }
  void withdraw() { put_figure(stage_.ground.withdraw(position_of(a()), spot(1), static_cast<float>(c() + k(0)))); }

  void pick() {
    const std::uint64_t* crowd = stage_.crowd(at_->k[0], m_[a()]);
    for_each_word([&](std::int64_t word) { group(at_->out)[word] = crowd[word]; });
    spend();
  }
  void pick_where() {
    const std::uint64_t* crowd = stage_.crowd(at_->k[0], m_[a()]);
    for_each_word([&](std::int64_t word) { group(at_->out)[word] = kept_where(crowd[word], word); });
    spend();
  }
  void copy_group() {
    for_each_word([&](std::int64_t word) { group(at_->out)[word] = members()[word]; });
    ++at_;
  }
  void keep_where() {
    for_each_word([&](std::int64_t word) { members()[word] = kept_where(members()[word], word); });
    ++at_;
  }
  void keep_within() {
    const Point centre = spot(1);
    const auto reach = static_cast<float>(c() + k(0));
    for_each_word([&](std::int64_t word) {
      if (members()[word] != 0)
        members()[word] = stage_.scans.keep_within(members()[word], positions(word), centre, reach);
    });
    ++at_;
  }
  void drop() {
    members()[b() >> 6U] &= ~bit(b());
    ++at_;
  }
  void size() { give(member_count()); }
  void nearest() {
    const Point centre = spot(1);
    std::int64_t best = stage_.cast.nobody();
    std::int32_t least = std::numeric_limits<std::int32_t>::max();
    for_each_word([&](std::int64_t word) {
      if (members()[word] == 0) return;
      const std::int32_t found = stage_.scans.nearest(members()[word], positions(word), centre);
      if (found / 64 < least) std::tie(least, best) = std::pair(found / 64, word * 64 + found % 64);
    });
    give(best);
  }
  bool if_member() { return (members()[b() >> 6U] & bit(b())) != 0; }
  bool take_first() {
    std::int64_t word = 0;
    while (members()[word] == 0) {
      if (++word == stage_.group_words) return false;
    }
    r_[at_->out] = word * 64 + std::countr_zero(members()[word]);
    members()[word] &= members()[word] - 1;
    return true;
  }
  bool take_random() {
    const int count = static_cast<int>(member_count());
    const int index = table_.draw(k(0) + b(), count);
    return count > 0 && take(nth_member(members(), index));
  }
  bool take_highest() {
    const std::int64_t best = highest_member(members(), stage_.group_words, r_ + at_->in[1]);
    return best >= 0 && take(best);
  }
  void clear_keys() {
    std::fill_n(r_ + at_->out, stage_.cast.size(), 0);
    ++at_;
  }
  void set_key() {
    r_[at_->in[0] + b()] = c();
    ++at_;
  }

  void count() {
    if (k(1) != rules::spare_row) {
      for (const std::size_t index : {1U, 2U, 3U}) table_.add(k(index), 1);
    }
    table_.add(k(0), 1);
    ++at_;
  }
  void count_at() {
    add_pair(k(0) + a());
    ++at_;
  }
  void count_at_load() {
    add_pair(k(0) + a() + m_[k(3) + b()] * k(1));
    ++at_;
  }
  void add_at() { add_to(k(0) + a()); }
  void count_keyed() {
    table_.add(keyed_row(), 1);
    ++at_;
  }
  void add_keyed() { add_to(keyed_row()); }

  void call() {
    const std::int64_t frame = r_ - state_.stack.data() + k(1);
    if (frame + stage_.code->frame_size > std::ssize(state_.stack)) [[unlikely]] {
      if (!grow_stack(state_, stage_, frame)) return meet_limit();
      r_ = state_.stack.data() + frame - k(1);
    }
    std::int64_t* callee = r_ + k(1);
    callee[-1] = at_ - code();
    callee[rules::zero_register] = 0;
    enter(callee);
  }
  void tail_call() { enter(r_); }
  void leave() {
    const Step* call = code() + r_[-1];
    r_ -= call->k[1];
    go(call + 1);
  }
  void spend() {
    if (--state_.fuel < 0) [[unlikely]]
      return meet_limit();
    ++at_;
  }
  void refuel() {
    if (!refuelled()) [[unlikely]]
      return meet_limit();
    ++at_;
  }
  bool next_turn() {
    if (m_[k(0)] >= k(1)) return false;
    if (!refuelled()) state_.fuel = 0;
    ++m_[k(0)];
    table_.add(k(2), 1);
    return true;
  }
  void require() {
    if (a() == stage_.cast.nobody()) fail(Kind::nobody, at_);
    ++at_;
  }
  void no_row() { fail(Kind::no_row, at_); }
  void finish() { restart_at(at_->k[0]); }
  void halt() { state_.result = static_cast<std::int32_t>(a()); }
  void note() {
    table_.note(at_->k[0], r_ + at_->in[0]);
    ++at_;
  }

  void go(const Step* to) { at_ = to; }
  [[nodiscard]] const Step* code() const { return stage_.steps.data(); }
  [[nodiscard]] std::int64_t a() const { return r_[at_->in[0]]; }
  [[nodiscard]] std::int64_t b() const { return r_[at_->in[1]]; }
  [[nodiscard]] std::int64_t c() const { return r_[at_->in[2]]; }
  [[nodiscard]] std::int64_t k(std::size_t index) const { return at_->k[index]; }

  template <typename Value>
  void give(Value value) {
    if constexpr (std::is_same_v<Value, Point>) {
      r_[at_->out] = std::bit_cast<std::int64_t>(value);
    } else {
      r_[at_->out] = value;
    }
    ++at_;
  }
  void put(std::int32_t& word, std::int64_t value) {
    word = static_cast<std::int32_t>(value);
    ++at_;
  }
  [[nodiscard]] std::int64_t checked(std::int64_t value) const {
    if (value < -rules::largest_number || value > rules::largest_number) [[unlikely]]
      fail(Kind::overflow, at_);
    return value;
  }
  [[nodiscard]] std::int32_t divisor() const {
    const std::int64_t value = checked(b() + k(0));
    if (value == 0) fail(Kind::division, at_);
    return static_cast<std::int32_t>(value);
  }
  [[nodiscard]] bool within(std::int64_t value) const {
    const auto low = static_cast<std::uint32_t>(k(0));
    return static_cast<std::uint32_t>(value) - low <= static_cast<std::uint32_t>(k(1)) - low;
  }
  void add_pair(std::int64_t row) {
    table_.add(k(2), 1);
    table_.add(row, 1);
  }
  std::int64_t keyed_row() {
    const int row = table_.row({at_->k[0], static_cast<std::int32_t>(checked(a() + k(1)))});
    if (row == rules::spare_row) fail(Kind::too_many_keys, at_);
    return row;
  }
  void add_to(std::int64_t row) {
    if (!table_.add_checked(row, static_cast<std::int32_t>(checked(b() + k(2))))) fail(Kind::overflow, at_);
    ++at_;
  }
  std::int64_t thrown() {
    const int dice = at_->dice;
    const std::int64_t row = k(2);
    const int total = table_.roll(k(0) + a(), dice, at_->k[1]);
    table_.add(rules::dice_row, dice);
    table_.add(row, 1);
    return total;
  }

  [[nodiscard]] Positions positions(std::int64_t word) const {
    return {state_.positions.x + word * 64, state_.positions.y + word * 64};
  }
  [[nodiscard]] Point position_of(std::int64_t figure) const {
    if (figure == stage_.cast.nobody()) [[unlikely]]
      fail(Kind::nobody, at_);
    return {positions(0).x[figure], positions(0).y[figure]};
  }
  [[nodiscard]] bool is_figure(unsigned input) const { return (at_->by_figure & (1U << input)) != 0; }
  [[nodiscard]] Point spot(unsigned input) const {
    const std::int64_t value = r_[at_->in[input]];
    return is_figure(input) ? position_of(value) : std::bit_cast<Point>(value);
  }
  [[nodiscard]] const rules::Shape& area() const { return stage_.program->layout.areas[k(0)]; }
  void put_figure(Point to) {
    positions(0).x[a()] = to.x;
    positions(0).y[a()] = to.y;
    ++at_;
  }

  [[nodiscard]] std::uint64_t* group(rules::Register first) const {
    return reinterpret_cast<std::uint64_t*>(r_ + first);
  }
  [[nodiscard]] std::uint64_t* members() const { return group(at_->in[0]); }
  [[nodiscard]] static std::uint64_t bit(std::int64_t member) { return std::uint64_t{1} << (member & 63); }
  template <typename Visit>
  void for_each_word(const Visit& visit) const {
    if (stage_.group_words == 1) [[likely]]
      return visit(0);
    for (std::int64_t word = 0; word < stage_.group_words; ++word) visit(word);
  }
  [[nodiscard]] std::uint64_t kept_where(std::uint64_t some, std::int64_t word) const {
    return some == 0 ? 0 : stage_.scans.keep_where(some, m_ + k(1) + word * 64, at_->k[2], at_->k[3]);
  }
  [[nodiscard]] std::int64_t member_count() const { return group_size(members(), stage_.group_words); }
  bool take(std::int64_t member) {
    members()[member >> 6U] &= ~bit(member);
    r_[at_->out] = member;
    return true;
  }

  void enter(std::int64_t* callee) {
    if (--state_.fuel < 0) [[unlikely]]
      return meet_limit();
    const std::array arguments{a(), b(), c()};
    go(code() + k(0));
    r_ = callee;
    for (std::size_t index = 0; index < arguments.size(); ++index) r_[index + 1] = arguments[index];
  }
  bool refuelled() {
    state_.game_fuel -= stage_.code->step_limit - state_.fuel + 1;
    state_.fuel = stage_.code->step_limit;
    return state_.game_fuel >= 0;
  }
  void restart_at(int instruction) {
    state_.closing = instruction == stage_.code->closing;
    if (state_.closing) state_.fuel = stage_.code->step_limit + std::int64_t{100} * stage_.cast.size();
    r_ = state_.stack.data();
    go(code() + instruction);
  }
  void meet_limit() {
    if (state_.closing) fail(Kind::too_many_steps, at_);
    state_.met_limit = true;
    table_.add(stage_.code->limit_row, 1);
    restart_at(stage_.code->closing);
  }

  const Stage& stage_;
  GameState& state_;
  Table& table_;
  const Step* at_;
  std::int64_t* r_;
  std::int32_t* m_;
};

}  // namespace sandtable::sim
