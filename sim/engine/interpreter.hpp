// Runs the bytecode: one small function for each instruction, joined by computed goto. The Table supplies the dice
// and takes the counts, so the same rules are played with random, scripted and enumerated dice. It has:
//   bool ready()                      false pauses the game before a throw
//   int roll(stream, dice, faces)     int pool(stream, dice, faces, Pool, number)     int draw(stream, count)
//   void add(row)     void add(row, amount)     bool add_checked(row, amount)     int row(RowId)
//   void note(number, values)
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>

#include "sim/engine/groups.hpp"
#include "sim/engine/stage.hpp"

#define SANDTABLE_INLINE __attribute__((always_inline)) inline

namespace sandtable::sim {

enum class Stopped : std::uint8_t { halted, paused };

SANDTABLE_INLINE std::int64_t whole_length(float length) {
  return static_cast<std::int64_t>(std::min(length, longest_length) + half_up);
}

// Lives in the processor's registers, as long as no call that is not inlined is given its address.
template <typename Table>
class Processor {
 public:
  using Instruction = rules::Instruction;
  using Kind = Fault::Kind;

  SANDTABLE_INLINE Processor(const Stage& stage, GameState& state, Table table)
      : stage_(stage),
        state_(state),
        table_(table),
        at_(code() + state.next),
        r_(state.stack.data() + state.frame),
        m_(state.memory.data()),
        data_(stage.code->data.data()) {}

  [[nodiscard]] SANDTABLE_INLINE rules::Op op() const { return at_->op; }
  [[nodiscard]] SANDTABLE_INLINE bool ready() { return table_.ready(); }
  SANDTABLE_INLINE void save() {
    state_.next = static_cast<int>(at_ - code());
    state_.frame = static_cast<int>(r_ - state_.stack.data());
  }

  // Each returns whether a branch is taken; the others move on by themselves.
  SANDTABLE_INLINE void go(bool yes) { at_ += yes ? at_->yes : at_->no; }

  SANDTABLE_INLINE void copy() { give(a()); }
  SANDTABLE_INLINE void constant() { give(std::bit_cast<std::int64_t>(std::array{at_->k[0], at_->k[1]})); }
  SANDTABLE_INLINE void mix() { give(checked(a() * k(0) + b() * k(1) + k(2))); }
  SANDTABLE_INLINE void load() { give(m_[k(0) + a()]); }
  SANDTABLE_INLINE void mix_load() { give(checked(a() * k(0) + m_[k(3) + b()] * k(1) + k(2))); }
  SANDTABLE_INLINE void multiply() { give(checked(a() * b())); }
  SANDTABLE_INLINE void divide() { give(static_cast<std::int32_t>(a()) / divisor()); }
  SANDTABLE_INLINE void remainder() { give(static_cast<std::int32_t>(a()) % divisor()); }
  SANDTABLE_INLINE void minimum() { give(std::min(a(), checked(b() + k(0)))); }
  SANDTABLE_INLINE void maximum() { give(std::max(a(), checked(b() + k(0)))); }
  SANDTABLE_INLINE void lookup() { give(data_[k(0) + a()]); }
  SANDTABLE_INLINE void lookup_count() {
    const std::int64_t found = data_[k(0) + a()];
    add_pair(k(1) + found);
    give(found);
  }
  SANDTABLE_INLINE void store() { put(m_[k(0) + a()], b() + k(1)); }
  SANDTABLE_INLINE void increase() { put(m_[k(0) + a()], m_[k(0) + a()] + b() * k(1) + k(2)); }
  SANDTABLE_INLINE void clear() {
    std::fill_n(m_ + k(0), k(1), 0);
    ++at_;
  }

  SANDTABLE_INLINE void jump() { at_ += at_->yes; }
  SANDTABLE_INLINE void jump_table() {
    at_ += 1 + a() + k(0);
    jump();
  }
  SANDTABLE_INLINE void option() { jump(); }
  SANDTABLE_INLINE bool if_between() { return within(a()); }
  SANDTABLE_INLINE bool if_load_between() { return within(m_[k(2) + a()]); }
  SANDTABLE_INLINE bool if_at_most() { return a() <= b() + k(0); }
  SANDTABLE_INLINE bool if_equal() { return a() == b() + k(0); }

  SANDTABLE_INLINE void roll() { give(thrown()); }
  SANDTABLE_INLINE bool if_roll_at_most() { return thrown() <= b() + k(3); }
  SANDTABLE_INLINE void roll_on_edges() {
    const std::int64_t total = thrown();
    const std::int64_t* edges = r_ + at_->in[1];
    std::int64_t row = k(3);
    for (std::int64_t edge = k(3) - 1; edge >= 0; --edge) row = total <= edges[edge] ? edge : row;
    give(row);
  }
  SANDTABLE_INLINE void roll_lookup() { give(data_[k(3) + b() + thrown()]); }
  SANDTABLE_INLINE void roll_pool() {
    if (b() > rules::most_dice) fail(Kind::too_many_dice, at_);
    const int dice = static_cast<int>(std::max<std::int64_t>(b(), 0));
    table_.add(at_->k[2]);
    if (!table_.add_checked(stage_.code->dice_row, dice)) fail(Kind::overflow, at_);
    give(table_.pool(k(0) + a(), dice, at_->k[1], static_cast<rules::Pool>(k(3)), c()));
  }

  SANDTABLE_INLINE void position() { give(position_of(a())); }
  SANDTABLE_INLINE void make_point() { give(Point{static_cast<float>(a()), static_cast<float>(b())}); }
  SANDTABLE_INLINE void range() { give(whole_length(distance(spot(0), spot(1)))); }
  SANDTABLE_INLINE void walk() { give(whole_length(stage_.ground.walk(spot(0), spot(1)))); }
  SANDTABLE_INLINE bool if_walk_within() {
    const Point from = spot(0);
    const Point to = spot(1);
    const std::int64_t reach = c() + k(0);
    return whole_length(distance(from, to)) <= reach && whole_length(stage_.ground.walk(from, to)) <= reach;
  }
  SANDTABLE_INLINE void halfway() {
    const Point from = spot(0);
    const Point to = spot(1);
    give(stage_.ground.advance(from, to, stage_.ground.walk(from, to) / 2));
  }
  SANDTABLE_INLINE void home() { give(stage_.ground.home(position_of(a()), stage_.homes[a()])); }
  SANDTABLE_INLINE void nearest_in() { give(stage_.ground.nearest_in(area(), spot(0))); }
  SANDTABLE_INLINE bool if_inside() { return contains(area(), spot(0)); }
  SANDTABLE_INLINE bool if_line_crosses() { return line_crosses(area(), spot(0), spot(1)); }
  SANDTABLE_INLINE void place() {
    const Point to = spot(1);
    if (!is_figure(1) && !stage_.ground.can_stand(to)) fail(Kind::no_footing, at_);
    put_figure(to);
  }
  SANDTABLE_INLINE void advance() { put_figure(stage_.ground.advance(position_of(a()), spot(1), stride())); }
  SANDTABLE_INLINE void withdraw() { put_figure(stage_.ground.withdraw(position_of(a()), spot(1), stride())); }

  SANDTABLE_INLINE void pick() {
    const std::uint64_t* crowd = stage_.crowd(at_->k[0], m_[a()]);
    for_each_word([&](std::int64_t word) { group(at_->out)[word] = crowd[word]; });
    spend();
  }
  SANDTABLE_INLINE void pick_where() {
    const std::uint64_t* crowd = stage_.crowd(at_->k[0], m_[a()]);
    for_each_word([&](std::int64_t word) { group(at_->out)[word] = kept_where(crowd[word], word); });
    spend();
  }
  SANDTABLE_INLINE void copy_group() {
    for_each_word([&](std::int64_t word) { group(at_->out)[word] = members()[word]; });
    ++at_;
  }
  SANDTABLE_INLINE void keep_where() {
    for_each_word([&](std::int64_t word) { members()[word] = kept_where(members()[word], word); });
    ++at_;
  }
  SANDTABLE_INLINE void keep_within() {
    const Point centre = spot(1);
    const auto reach = static_cast<float>(c() + k(0));
    for_each_word([&](std::int64_t word) {
      if (members()[word] != 0)
        members()[word] = stage_.scans.keep_within(members()[word], positions(word), centre, reach);
    });
    ++at_;
  }
  SANDTABLE_INLINE void drop() {
    members()[b() >> 6U] &= ~bit(b());
    ++at_;
  }
  SANDTABLE_INLINE void size() { give(member_count()); }
  SANDTABLE_INLINE void nearest() {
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
  SANDTABLE_INLINE bool if_member() { return (members()[b() >> 6U] & bit(b())) != 0; }
  SANDTABLE_INLINE bool take_first() {
    std::int64_t word = 0;
    while (members()[word] == 0) {
      if (++word == stage_.group_words) return false;
    }
    r_[at_->out] = word * 64 + std::countr_zero(members()[word]);
    members()[word] &= members()[word] - 1;
    return true;
  }
  SANDTABLE_INLINE bool take_random() {
    const int count = static_cast<int>(member_count());
    const int index = table_.draw(k(0) + b(), count);
    return count > 0 && take(nth_member(members(), index));
  }
  SANDTABLE_INLINE bool take_highest() {
    const std::int64_t best = highest_member(members(), stage_.group_words, r_ + at_->in[1]);
    return best >= 0 && take(best);
  }
  SANDTABLE_INLINE void clear_keys() {
    std::fill_n(r_ + at_->out, stage_.cast.size(), 0);
    ++at_;
  }
  SANDTABLE_INLINE void set_key() {
    r_[at_->in[0] + b()] = c();
    ++at_;
  }

  SANDTABLE_INLINE void count() {
    const std::array rows = at_->k;
    for (const std::int32_t row : rows) table_.add(row);
    ++at_;
  }
  SANDTABLE_INLINE void count_at() {
    add_pair(k(0) + a());
    ++at_;
  }
  SANDTABLE_INLINE void count_at_load() {
    add_pair(k(0) + a() + m_[k(3) + b()] * k(1));
    ++at_;
  }
  SANDTABLE_INLINE void add_at() { add_to(k(0) + a()); }
  SANDTABLE_INLINE void count_keyed() {
    const int row = table_.row({at_->k[0], static_cast<std::int32_t>(checked(a() + k(1)))});
    if (row == rules::spare_row) fail(Kind::too_many_keys, at_);
    add_to(row);
  }

  SANDTABLE_INLINE void call() {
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
  SANDTABLE_INLINE void tail_call() { enter(r_); }
  SANDTABLE_INLINE void leave() {
    at_ = code() + r_[-1];
    r_ -= k(1);
    ++at_;
  }
  SANDTABLE_INLINE void spend() {
    if (--state_.fuel < 0) [[unlikely]]
      return meet_limit();
    ++at_;
  }
  SANDTABLE_INLINE void refuel() {
    if (!refuelled()) [[unlikely]]
      return meet_limit();
    ++at_;
  }
  SANDTABLE_INLINE bool next_turn() {
    if (m_[k(0)] >= k(1)) return false;
    if (!refuelled()) state_.fuel = 0;
    ++m_[k(0)];
    table_.add(at_->k[2]);
    return true;
  }
  SANDTABLE_INLINE void require() {
    if (a() == stage_.cast.nobody()) fail(Kind::nobody, at_);
    ++at_;
  }
  SANDTABLE_INLINE void no_row() { fail(Kind::no_row, at_); }
  SANDTABLE_INLINE void finish() { restart_at(at_->k[0]); }
  SANDTABLE_INLINE void halt() { state_.result = static_cast<std::int32_t>(a()); }
  SANDTABLE_INLINE void note() {
    table_.note(at_->k[0], r_ + at_->in[0]);
    ++at_;
  }

 private:
  [[nodiscard]] SANDTABLE_INLINE const Instruction* code() const { return stage_.code->instructions.data(); }
  [[nodiscard]] SANDTABLE_INLINE std::int64_t a() const { return r_[at_->in[0]]; }
  [[nodiscard]] SANDTABLE_INLINE std::int64_t b() const { return r_[at_->in[1]]; }
  [[nodiscard]] SANDTABLE_INLINE std::int64_t c() const { return r_[at_->in[2]]; }
  [[nodiscard]] SANDTABLE_INLINE std::int64_t k(std::size_t index) const { return at_->k[index]; }

  template <typename Value>
  SANDTABLE_INLINE void give(Value value) {
    if constexpr (std::is_same_v<Value, Point>) {
      r_[at_->out] = std::bit_cast<std::int64_t>(value);
    } else {
      r_[at_->out] = value;
    }
    ++at_;
  }
  SANDTABLE_INLINE void put(std::int32_t& word, std::int64_t value) {
    word = static_cast<std::int32_t>(checked(value));
    ++at_;
  }
  [[nodiscard]] SANDTABLE_INLINE std::int64_t checked(std::int64_t value) const {
    if (value < -rules::largest_number || value > rules::largest_number) [[unlikely]]
      fail(Kind::overflow, at_);
    return value;
  }
  [[nodiscard]] SANDTABLE_INLINE std::int32_t divisor() const {
    const std::int64_t value = checked(b() + k(0));
    if (value == 0) fail(Kind::division, at_);
    return static_cast<std::int32_t>(value);
  }
  [[nodiscard]] SANDTABLE_INLINE bool within(std::int64_t value) const {
    return static_cast<std::uint64_t>(value - k(0)) <= static_cast<std::uint64_t>(k(1) - k(0));
  }
  SANDTABLE_INLINE void add_pair(std::int64_t row) {
    const std::int64_t other = k(2);
    table_.add(row);
    table_.add(other);
  }
  SANDTABLE_INLINE void add_to(std::int64_t row) {
    if (!table_.add_checked(row, static_cast<std::int32_t>(checked(b() + k(2))))) fail(Kind::overflow, at_);
    ++at_;
  }
  SANDTABLE_INLINE std::int64_t thrown() {
    table_.add(at_->k[2]);
    table_.add(stage_.code->dice_row, at_->dice);
    return table_.roll(k(0) + a(), at_->dice, at_->k[1]);
  }

  [[nodiscard]] SANDTABLE_INLINE Positions positions(std::int64_t word) const {
    const Positions all = state_.positions();
    return {all.x + word * 64, all.y + word * 64};
  }
  [[nodiscard]] SANDTABLE_INLINE Point position_of(std::int64_t figure) const {
    if (figure == stage_.cast.nobody()) [[unlikely]]
      fail(Kind::nobody, at_);
    return {positions(0).x[figure], positions(0).y[figure]};
  }
  [[nodiscard]] SANDTABLE_INLINE bool is_figure(unsigned input) const { return (at_->by_figure & (1U << input)) != 0; }
  [[nodiscard]] SANDTABLE_INLINE Point spot(unsigned input) const {
    const std::int64_t value = r_[at_->in[input]];
    return is_figure(input) ? position_of(value) : std::bit_cast<Point>(value);
  }
  [[nodiscard]] SANDTABLE_INLINE const rules::Shape& area() const { return stage_.program->layout.areas[k(0)]; }
  [[nodiscard]] SANDTABLE_INLINE float stride() const {
    return static_cast<float>(std::max<std::int64_t>(c() + k(0), 0));
  }
  SANDTABLE_INLINE void put_figure(Point to) {
    positions(0).x[a()] = to.x;
    positions(0).y[a()] = to.y;
    ++at_;
  }

  [[nodiscard]] SANDTABLE_INLINE std::uint64_t* group(rules::Register first) const {
    return reinterpret_cast<std::uint64_t*>(r_ + first);
  }
  [[nodiscard]] SANDTABLE_INLINE std::uint64_t* members() const { return group(at_->in[0]); }
  [[nodiscard]] static SANDTABLE_INLINE std::uint64_t bit(std::int64_t member) {
    return std::uint64_t{1} << (member & 63);
  }
  template <typename Visit>
  SANDTABLE_INLINE void for_each_word(const Visit& visit) const {
    std::int64_t word = 0;
    do {
      visit(word);
    } while (++word < stage_.group_words);
  }
  [[nodiscard]] SANDTABLE_INLINE std::uint64_t kept_where(std::uint64_t some, std::int64_t word) const {
    return some == 0 ? 0 : stage_.scans.keep_where(some, m_ + k(1) + word * 64, at_->k[2], at_->k[3]);
  }
  [[nodiscard]] SANDTABLE_INLINE std::int64_t member_count() const { return group_size(members(), stage_.group_words); }
  SANDTABLE_INLINE bool take(std::int64_t member) {
    members()[member >> 6U] &= ~bit(member);
    r_[at_->out] = member;
    return true;
  }

  SANDTABLE_INLINE void enter(std::int64_t* callee) {
    if (--state_.fuel < 0) [[unlikely]]
      return meet_limit();
    const std::array arguments{a(), b(), c()};
    callee[1] = arguments[0];
    callee[2] = arguments[1];
    callee[3] = arguments[2];
    r_ = callee;
    at_ = code() + k(0);
  }
  SANDTABLE_INLINE bool refuelled() {
    state_.game_fuel -= stage_.code->step_limit - state_.fuel + 1;
    state_.fuel = stage_.code->step_limit;
    return state_.game_fuel >= 0;
  }
  SANDTABLE_INLINE void restart_at(int instruction) {
    state_.closing = instruction == stage_.code->closing;
    if (state_.closing) state_.fuel = stage_.code->step_limit + std::int64_t{100} * stage_.cast.size();
    r_ = state_.stack.data();
    at_ = code() + instruction;
  }
  SANDTABLE_INLINE void meet_limit() {
    if (state_.closing) fail(Kind::too_many_steps, at_);
    state_.met_limit = true;
    table_.add(stage_.code->limit_row);
    restart_at(stage_.code->closing);
  }

  const Stage& stage_;
  GameState& state_;
  Table table_;
  const Instruction* at_;
  std::int64_t* r_;
  std::int32_t* m_;
  const std::int32_t* data_;
};

constexpr bool is_chance(rules::Op op) { return rules::throws_dice(op) || op == rules::Op::take_random; }

// Plays on from the state until the game is over or the table pauses it. Throws Fault.
template <typename Table>
Stopped interpret(const Stage& stage, GameState& state, Table table) {  // NOLINT(readability-function-*): one macro
  using rules::Op;
  Processor<Table> processor(stage, state, table);
#define SANDTABLE_ADDRESS(name) &&do_##name,
  static void* const handlers[] = {SANDTABLE_OPS(SANDTABLE_ADDRESS)};  // NOLINT(*-avoid-c-arrays)
#define SANDTABLE_NEXT goto* handlers[static_cast<std::size_t>(processor.op())]
  // Each outcome of a branch has its own jump, which the processor then predicts apart.
#define SANDTABLE_HANDLER(name)                                \
  do_##name : if (is_chance(Op::name) && !processor.ready()) { \
    processor.save();                                          \
    return Stopped::paused;                                    \
  }                                                            \
  if constexpr (Op::name == Op::halt) {                        \
    processor.name();                                          \
    return Stopped::halted;                                    \
  } else if constexpr (rules::is_branch(Op::name)) {           \
    if (processor.name()) {                                    \
      processor.go(true);                                      \
      SANDTABLE_NEXT;                                          \
    }                                                          \
    processor.go(false);                                       \
  } else {                                                     \
    processor.name();                                          \
  }                                                            \
  SANDTABLE_NEXT;
  SANDTABLE_NEXT;
  SANDTABLE_OPS(SANDTABLE_HANDLER)
#undef SANDTABLE_HANDLER
#undef SANDTABLE_NEXT
#undef SANDTABLE_ADDRESS
}

}  // namespace sandtable::sim
