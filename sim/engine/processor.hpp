// What each instruction does. The Table supplies the dice and takes the counts, so the same rules are played with
// random, scripted and enumerated dice. It has:
//   int roll(stream, dice, faces)     int pool(stream, dice, faces, Pool, number)     int draw(stream, count)
//   void add(row, amount)             bool add_checked(row, amount)                   int row(RowId)
//   void note(number, values)           and, for instructions that may decline, int near_row(RowId)
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "sim/engine/groups.hpp"
#include "sim/engine/operands.hpp"

namespace sandtable::sim {

// Its whole part is the length as the rules read it.
inline float rounded(float length) { return (length < longest_length ? length : longest_length) + half_up; }
inline std::int64_t whole_length(float length) { return static_cast<std::int64_t>(rounded(length)); }

// Runs one instruction. One that may decline does so, having changed nothing, where it would need a slow call; that
// spares its usual work from saving registers.
template <Shape shape, typename Table, bool may_decline = false>
class Processor : public Operands<shape> {
 public:
  Processor(const Stage& stage, GameState& state, Table& table, Cursor cursor)
      : Base(stage, state, cursor), table_(table) {}

  [[nodiscard]] bool declined() const { return declined_; }

  // A branch returns whether it is taken, and stays where it is; the other instructions move on by themselves.
  auto run() {
#define SANDTABLE_RUN(name) \
  if constexpr (shape.op == rules::Op::name) return name();
    SANDTABLE_OPS(SANDTABLE_RUN)
#undef SANDTABLE_RUN
  }

 private:
  using Base = Operands<shape>;
  using Kind = Fault::Kind;
  using Base::go, Base::code, Base::a, Base::b, Base::c, Base::k, Base::small_k, Base::give, Base::put, Base::checked,
      Base::offset, Base::divisor, Base::within, Base::points, Base::point_of, Base::spot_of, Base::is_figure,
      Base::point, Base::spot, Base::reach, Base::area, Base::put_figure, Base::group, Base::group_words,
      Base::base_group, Base::watch_list, Base::members, Base::word_of, Base::bit, Base::for_each_word, Base::stage_,
      Base::state_, Base::at_, Base::r_, Base::m_, Base::last_;

  void copy() { give(a()); }
  void constant() { give(std::bit_cast<std::int64_t>(std::array{small_k(0), small_k(1)})); }
  void mix() { give(checked(a() * k(0) + b() * k(1) + k(2))); }
  void load() { give(m_[k(0) + a()]); }
  void mix_load() { give(checked(a() * k(0) + m_[k(3) + b()] * k(1) + k(2))); }
  void multiply() { give(checked(a() * b())); }
  void divide() { give(static_cast<std::int32_t>(a()) / divisor()); }
  void remainder() { give(static_cast<std::int32_t>(a()) % divisor()); }
  void minimum() { give(std::min(a(), offset(b(), 0, Fact::no_b))); }
  void maximum() { give(std::max(a(), offset(b(), 0, Fact::no_b))); }
  void lookup() { give(stage_.data[k(0) + a()]); }
  void store() { put(m_[k(0) + a()], offset(b(), 1, Fact::no_b)); }
  void increase() { put(m_[k(0) + a()], checked(m_[k(0) + a()] + b() * k(1) + k(2))); }
  void store_if_unset() {
    const auto value = static_cast<std::int32_t>(a() + k(0));
    const std::int32_t old = m_[k(1)];
    put(m_[k(1)], old == 0 ? value : old);
  }
  void clear() {
    // Most are a few words, for which a call to memset would cost more than the work.
    std::int32_t* const end = m_ + k(0) + k(1);
    if (m_[k(2)] == 0) {
      if (k(1) >= 4 && k(1) <= 8) {
        std::fill_n(m_ + k(0), 4, 0);
        std::fill_n(end - 4, 4, 0);
      } else {
        if (declines()) return;
        std::fill(m_ + k(0), end, 0);
      }
    }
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
    const std::int64_t count = shape.has(Fact::two_edges) ? 2 : k(3);
    std::int64_t row = count;
    for (std::int64_t edge = count - 1; edge >= 0; --edge) row = total <= edges[edge] ? edge : row;
    give(row);
  }
  void roll_lookup() { give(stage_.data[k(3) + b() + thrown()]); }
  void roll_pool() {
    if (b() > rules::most_dice) fail(Kind::too_many_dice, at_);
    const int dice = static_cast<int>(std::max<std::int64_t>(b(), 0));
    table_.add(k(2), 1);
    if (!table_.add_checked(rules::dice_row, dice)) fail(Kind::overflow, at_);
    give(table_.pool(k(0) + a(), dice, small_k(1), static_cast<rules::Pool>(k(3)), c()));
  }

  void position() { give(point_of(a())); }
  void make_point() { give(Point{static_cast<float>(a()), static_cast<float>(b())}); }
  void range() { give(whole_length(distance(point(0), point(1)))); }
  void walk() { give(whole_length(stage_.ground.walk(spot(0), spot(1)))); }
  bool if_walk_within() {
    const Reach& bound = reach();
    if (squared_distance(point(0), point(1)) >= bound.never) return false;
    const Spot from = spot(0);
    const Spot to = spot(1);
    if (!stage_.ground.knows_way(from, to) && declines()) return false;
    return (may_decline ? stage_.ground.known_walk(from, to) + half_up : rounded(stage_.ground.walk(from, to))) <
           bound.limit;
  }
  void halfway() { give(stage_.ground.halfway(spot(0), spot(1))); }
  void home() { give(stage_.ground.home(spot_of(a()), stage_.homes[a()])); }
  void nearest_in() { give(stage_.ground.nearest_in(area(), point(0))); }
  bool if_inside() { return contains(area(), point(0)); }
  bool if_line_crosses() { return line_crosses(area(), point(0), point(1)); }
  void place() {
    const Spot to = spot(1);
    if (to.region == impassable && !is_figure(1)) fail(Kind::no_footing, at_);
    put_figure(to);
  }
  void advance() { put_figure(stage_.ground.advance(spot_of(a()), spot(1), static_cast<float>(c() + k(0)))); }
  void withdraw() {
    const Ground& ground = stage_.ground;
    put_figure(ground.locate(ground.withdraw(point_of(a()), point(1), static_cast<float>(c() + k(0)))));
  }

  void pick() {
    if (!spent()) return;
    for_each_word([&](std::int64_t word) { group(at_->out)[word] = base_group()[word]; });
    ++at_;
  }
  void pick_listed() {
    if (!spent()) return;
    for_each_word([&](std::int64_t word) { group(at_->out)[word] = base_group()[word] & watch_list()[word]; });
    ++at_;
  }
  void copy_group() {
    for_each_word([&](std::int64_t word) { group(at_->out)[word] = members()[word]; });
    ++at_;
  }
  void keep_where() {
    for_each_word([&](std::int64_t word) { members()[word] = kept_where(members()[word], word); });
    ++at_;
  }
  void keep_listed() {
    for_each_word([&](std::int64_t word) { members()[word] &= watch_list()[word]; });
    ++at_;
  }
  void enlist() {
    const std::int64_t figure = a();
    std::uint64_t& word = watch_list()[shape.has(Fact::one_word) ? 0 : figure >> 6U];
    word = (word & ~bit(figure)) | (if_load_between() ? bit(figure) : 0);
    ++at_;
  }
  void keep_within() {
    const Point centre = point(1);
    for_each_word([&](std::int64_t word) {
      if (members()[word] != 0)
        members()[word] = stage_.scans.keep_within(members()[word], points(word), centre, reach());
    });
    ++at_;
  }
  void keep_by_walk() {
    for_each_word([&](std::int64_t word) {
      if (members()[word] == 0) return;
      const std::uint64_t near = within_walk(members()[word], word);
      members()[word] = k(2) != 0 ? members()[word] & ~near : near;
    });
    ++at_;
  }
  void drop() {
    word_of(b()) &= ~bit(b());
    ++at_;
  }
  void size() { give(member_count()); }
  void nearest() {
    const Point centre = point(1);
    std::int64_t best = stage_.entities.nobody();
    std::int32_t least = std::numeric_limits<std::int32_t>::max();
    for_each_word([&](std::int64_t word) {
      if (members()[word] == 0) return;
      const std::int32_t found = stage_.scans.nearest(members()[word], points(word), centre);
      if (found / 64 < least) std::tie(least, best) = std::pair(found / 64, word * 64 + found % 64);
    });
    give(best);
  }
  bool if_member() { return (word_of(b()) & bit(b())) != 0; }
  bool take_first() {
    std::int64_t word = 0;
    while (members()[word] == 0) {
      if (++word == group_words()) return false;
    }
    r_[at_->out] = last_ = word * 64 + std::countr_zero(members()[word]);
    members()[word] &= members()[word] - 1;
    return true;
  }
  bool take_random() {
    const int count = static_cast<int>(member_count());
    const int index = table_.draw(k(0) + b(), count);
    return count > 0 && take(nth_member(members(), index));
  }
  bool take_highest() {
    const std::int64_t best = highest_member(members(), group_words(), r_ + at_->in[1]);
    return best >= 0 && take(best);
  }
  void clear_keys() {
    std::fill_n(r_ + at_->out, stage_.entities.size(), 0);
    ++at_;
  }
  void set_key() {
    r_[at_->in[0] + b()] = c();
    ++at_;
  }

  void count() {
    if (k(2) != rules::spare_row) {
      table_.add(k(2), 1);
      table_.add(k(3), 1);
    }
    if (k(1) != rules::spare_row) table_.add(k(1), 1);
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
    const std::int64_t row = keyed_row();
    if (declined_) return;
    table_.add(row, 1);
    ++at_;
  }
  void add_keyed() {
    if (const std::int64_t row = keyed_row(); !declined_) add_to(row);
  }

  void call() {
    if (r_ + k(1) > state_.last_frame) [[unlikely]] {
      if (declines()) return;
      const std::int64_t frame = r_ - state_.stack.data();
      if (!grow_stack(state_, stage_, frame + k(1))) return meet_limit();
      r_ = state_.stack.data() + frame;
    }
    std::int64_t* callee = r_ + k(1);
    callee[-1] = k(3);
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
    if (spent()) ++at_;
  }
  void refuel() {
    if (state_.game_fuel <= stage_.step_limit - state_.fuel) [[unlikely]]
      return meet_limit();
    refuelled();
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
    if (a() == stage_.entities.nobody()) fail(Kind::nobody, at_);
    ++at_;
  }
  void no_row() { fail(Kind::no_row, at_); }
  void finish() { restart_at(small_k(0)); }
  void halt() { state_.result = static_cast<std::int32_t>(a()); }
  void note() {
    table_.note(small_k(0), r_ + at_->in[0]);
    ++at_;
  }

  bool declines() { return declined_ = may_decline; }
  void add_pair(std::int64_t row) {
    if (!shape.has(Fact::no_k2)) table_.add(k(2), 1);
    table_.add(row, 1);
  }
  std::int64_t keyed_row() {
    const rules::RowId id{small_k(0), static_cast<std::int32_t>(offset(a(), 1, Fact::no_a))};
    if constexpr (may_decline) {
      const int known = table_.near_row(id);
      declined_ = known == rules::spare_row;
      return known;
    }
    const int row = table_.row(id);
    if (row == rules::spare_row) fail(Kind::too_many_keys, at_);
    return row;
  }
  void add_to(std::int64_t row) {
    if (!table_.add_checked(row, static_cast<std::int32_t>(offset(b(), 2, Fact::no_b)))) fail(Kind::overflow, at_);
    ++at_;
  }
  std::int64_t thrown() {
    constexpr int known = static_cast<int>(shape.has(Fact::one_die)) + 2 * static_cast<int>(shape.has(Fact::two_dice));
    const int dice = known > 0 ? known : at_->dice;
    const std::int64_t row = k(2);
    const int total = table_.roll(k(0) + a(), dice, small_k(1));
    table_.add(rules::dice_row, dice);
    if (!shape.has(Fact::no_k2)) table_.add(row, 1);
    return total;
  }

  [[nodiscard]] std::uint64_t kept_where(std::uint64_t some, std::int64_t word) const {
    return some == 0 ? 0 : stage_.scans.keep_where(some, m_ + k(1) + word * 64, small_k(2), small_k(3));
  }
  // No walk is shorter than the range, and most are the same, so few routes need be measured.
  [[nodiscard]] std::uint64_t within_walk(std::uint64_t some, std::int64_t word) const {
    const Spot centre = spot(1);
    const Reach& bound = reach();
    auto [near, together] = stage_.scans.neighbours(some, points(word), &state_.regions[word * 64], centre, bound);
    for (std::uint64_t rest = stage_.ground.is_open(centre.region) ? near & ~together : near; rest != 0;
         rest &= rest - 1) {
      const std::int64_t member = word * 64 + std::countr_zero(rest);
      const Spot his{state_.points[member], state_.regions[member]};
      const float length = k(3) != 0 ? stage_.ground.walk(centre, his) : stage_.ground.walk(his, centre);
      near &= ~(rounded(length) < bound.limit ? 0 : bit(member));
    }
    return near;
  }
  [[nodiscard]] std::int64_t member_count() const { return group_size(members(), group_words()); }
  bool take(std::int64_t member) {
    word_of(member) &= ~bit(member);
    r_[at_->out] = member;
    return true;
  }

  bool spent() {
    if (--state_.fuel >= 0) [[likely]]
      return true;
    meet_limit();
    return false;
  }
  void enter(std::int64_t* callee) {
    if (!spent()) return;
    go(at_->if_yes);
    r_ = callee;
    callee[1] = a();
    if (!shape.has(Fact::one_argument)) std::tie(callee[2], callee[3]) = std::pair(b(), c());
  }
  bool refuelled() {
    state_.game_fuel -= stage_.step_limit - state_.fuel + 1;
    state_.fuel = stage_.step_limit;
    return state_.game_fuel >= 0;
  }
  void restart_at(int instruction) {
    state_.closing = instruction == stage_.code->closing;
    if (state_.closing) state_.fuel = stage_.step_limit + std::int64_t{100} * stage_.entities.size();
    r_ = state_.stack.data();
    go(code() + instruction);
  }
  void meet_limit() {
    if (declines()) return;  // and the plain instruction finds no steps left either
    if (state_.closing) fail(Kind::too_many_steps, at_);
    state_.met_limit = true;
    table_.add(stage_.code->limit_row, 1);
    restart_at(stage_.code->closing);
  }

  Table& table_;
  bool declined_ = false;
};

}  // namespace sandtable::sim
