// What each operation does, but for those that leave the instruction's frame or use steps: see interpreter.cpp. The
// interpreter runs these functions, and so does machine code for any operation that it does not write out.
//
// The Host supplies the dice and takes the counts:
//   int outcome(const Throw&, std::uint64_t& stream_position, std::uint64_t dice_key)
//   PoolOutcome outcome(const PoolThrow&, the same, std::int64_t* keep)
//   int decision(a function that gives the outcome by the game's own luck)
//   void add(row, amount)     bool add_checked(row, amount)     int row(RowId)     void note(number, values)
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <functional>
#include <utility>

#include "sim/engine/dice.hpp"
#include "sim/engine/groups.hpp"
#include "sim/engine/menus.hpp"
#include "sim/engine/operand_reader.hpp"
#include "sim/engine/piles.hpp"
#include "sim/engine/pools.hpp"

namespace sandtable::sim {

namespace op = rules::op;

template <typename Operands>
Throw throw_of(const Operands& o, const std::int64_t* registers) {
  return {.stream = registers[o.thrower] + o.stream, .dice = o.dice, .faces = o.faces};
}
inline Throw throw_of(const op::roll_pool& o, const std::int64_t* registers) {
  const std::int64_t dice = registers[o.dice];
  return {.kind = Throw::Kind::pool,
          .stream = registers[o.thrower] + o.stream,
          .dice = dice < 0 || dice > rules::most_dice ? 0 : static_cast<int>(dice),  // too many is a fault
          .faces = o.faces,
          .reading = static_cast<rules::Pool>(o.reading),
          .number = registers[o.number]};
}
inline Throw throw_of(const op::take_random& o, const std::int64_t* registers) {
  return {.kind = Throw::Kind::draw,
          .stream = registers[o.thrower] + o.stream,
          .faces = static_cast<int>(registers[o.census + census_root])};
}
inline Throw throw_of(const op::draw_index& o, const std::int64_t* registers) {
  return {.kind = Throw::Kind::draw,
          .stream = registers[o.thrower] + o.stream,
          .faces = static_cast<int>(registers[o.size])};
}
inline Throw throw_of(const op::pick_card& o, const std::int64_t* registers) {
  return {.kind = Throw::Kind::card,
          .stream = registers[o.thrower] + o.stream,
          .faces = static_cast<int>(registers[o.size])};
}

inline Throw throw_of(const op::ask& /*o*/, const std::int64_t* /*registers*/) { return {.kind = Throw::Kind::asked}; }
inline Throw throw_of(const op::consult& o, const std::int64_t* registers) {
  return {.kind = Throw::Kind::weighted, .stream = registers[o.thrower] + o.stream};
}
inline Throw throw_of(const op::draw_weighted& o, const std::int64_t* registers) {
  return {.kind = Throw::Kind::weighted, .stream = registers[o.thrower] + o.stream};
}

// A branch returns whether it is taken.
template <typename Host>
class Processor : public OperandReader {
 public:
  Processor(const OperandReader& reader, Host host) : OperandReader(reader), host_(host) {}

  [[nodiscard]] Host& host() { return host_; }

  // Numbers.
  void run(op::copy o) { reg(o.result) = reg(o.value); }
  void run(op::constant o) { reg(o.result) = std::bit_cast<std::int64_t>(std::array{o.low_bits, o.high_bits}); }
  void run(op::linear o) {
    reg(o.result) = checked(reg(o.left) * o.left_factor + reg(o.right) * o.right_factor + o.addend);
  }
  void run(op::multiply o) { reg(o.result) = checked(reg(o.left) * reg(o.right)); }
  void run(op::divide o) { reg(o.result) = static_cast<std::int32_t>(reg(o.left)) / divisor(o.right, o.offset); }
  void run(op::remainder o) { reg(o.result) = static_cast<std::int32_t>(reg(o.left)) % divisor(o.right, o.offset); }
  void run(op::minimum o) { reg(o.result) = std::min<std::int64_t>(reg(o.left), number(o.right, o.offset)); }
  void run(op::maximum o) { reg(o.result) = std::max<std::int64_t>(reg(o.left), number(o.right, o.offset)); }
  void run(op::lookup o) { reg(o.result) = program().data[reg(o.key) + o.table]; }
  void run(op::extend_key o) {
    reg(o.result) = reg(o.key) + (std::clamp<std::int64_t>(reg(o.value), o.least, o.most) - o.least) * o.stride;
  }

  // The game's memory.
  void run(op::load o) { reg(o.result) = word(o.owner, o.word); }
  void run(op::linear_load o) {
    reg(o.result) =
        checked(reg(o.left) * o.left_factor + std::int64_t{word(o.owner, o.word)} * o.right_factor + o.addend);
  }
  void run(op::store o) { word(o.owner, o.word) = number(o.value, o.offset); }
  void run(op::increase o) {
    std::int32_t& total = word(o.owner, o.word);
    total = checked(total + reg(o.amount) * o.factor + o.addend);
  }
  void run(op::store_if_zero o) {
    std::int32_t& held = memory()[o.word];
    held = held == 0 ? static_cast<std::int32_t>(reg(o.value) + o.offset) : held;
  }
  void run(op::clear_if_zero o) {
    if (memory()[o.guard] == 0) std::fill_n(memory() + o.first, o.length, 0);
  }

  // Comparisons.
  bool run(op::if_between o) { return is_between(reg(o.value), o.low, o.high); }
  bool run(op::if_load_between o) { return is_between(word(o.owner, o.word), o.low, o.high); }
  bool run(op::if_at_most o) { return reg(o.left) <= reg(o.right) + o.offset; }
  bool run(op::if_equal o) { return reg(o.left) == reg(o.right) + o.offset; }

  // Dice.
  void run(op::roll o) { reg(o.result) = plain_roll(o); }
  bool run(op::if_roll_at_most o) { return plain_roll(o) <= reg(o.bound) + o.offset; }
  void run(op::roll_on_edges o) {
    const std::int64_t total = plain_roll(o);
    std::int64_t row = o.edge_count;
    for (int edge = o.edge_count - 1; edge >= 0; --edge) row = total <= reg(o.edges + edge) ? edge : row;
    reg(o.result) = row;
  }
  void run(op::roll_lookup o) { reg(o.result) = program().data[plain_roll(o) + reg(o.shift) + o.table]; }
  void run(op::roll_pool o) {
    require(reg(o.dice) <= rules::most_dice, Fault::Kind::too_many_dice);
    const Throw pool = throw_of(o, frame());
    host_.add(o.extra, 1);
    require(host_.add_checked(rules::dice_row, pool.dice), Fault::Kind::overflow);
    reg(o.result) = outcome(pool);
  }
  void run(op::roll_dice o) { reg(o.result) = roll_described(o, nullptr); }
  void run(op::roll_kept o) { roll_described(o, &reg(o.result)); }
  void run(op::reroll_kept o) { roll_described(o, &reg(o.result)); }
  void run(op::read_kept o) { reg(o.result) = read_kept(pool_throw(*program().code, o, frame())); }

  // Cards.
  void run(op::pick_card o) {
    const Throw asked = throw_of(o, frame());
    const int position = host_.outcome(asked, streams()[asked.stream], status().dice_key);
    reg(o.result) = deck(o.deck).labels[card_at(pile(o.pile), position)];
  }
  void run(op::move_card o) {
    const int card = deck(o.deck).by_label[reg(o.card)];
    if (card == rules::blank_card) return;
    require(card != rules::foreign_card && pile(o.from)[1 + card] > 0, Fault::Kind::no_such_card);
    add_cards(pile(o.from), card, -1);
    if (reg(o.to) != rules::no_pile) add_cards(pile(o.to), card, 1);
  }
  void run(op::move_pile o) {
    std::int32_t* from = pile(o.from);
    std::int32_t* to = pile(o.to);
    if (from == to) return;
    const std::size_t words = 1 + deck(o.deck).labels.size();
    if (reg(o.to) != rules::no_pile) std::transform(from, from + words, to, to, std::plus());
    std::fill_n(from, words, 0);
  }
  void run(op::require_empty o) { require(reg(o.size) == 0, Fault::Kind::loop_within_itself); }

  // Choices. Being asked uses none of the stream, so that watching a side does not change its game.
  void run(op::ask o) {
    reg(o.result) = host_.decision([&] {
      if (program().asker == nullptr) return rules::follow_script;
      std::uint64_t& position = streams()[reg(o.thrower) + o.stream];
      std::uint64_t next = position;
      const int place = program().asker->ask(o.choice, next_bits(next, status().dice_key));
      if (place != rules::follow_script) position = next;
      return place;
    });
  }
  void run(op::consult o) {
    const rules::Code& code = *program().code;
    reg(o.result) = host_.decision([&] {
      return consult_policy(code, memory(), points(), o.choice, *code.menus.policies[reg(o.policy)], luck(o));
    });
  }
  void run(op::tell o) {
    if (program().asker != nullptr) program().asker->tell(o.choice, static_cast<std::int32_t>(reg(o.option)));
  }
  void run(op::draw_weighted o) {
    const auto* weights = reinterpret_cast<const std::uint32_t*>(program().data + o.weights);
    reg(o.result) = host_.decision([&] { return rules::pick_by_weight({weights, weights + o.count}, luck(o)); });
  }
  void run(op::show_wide o) { show(o.value, 1, o.word); }
  void run(op::show_group o) { show(o.group, program().group_words, o.word); }
  void run(op::show_dice o) { show(o.kept, rules::most_kept_faces, o.word); }
  void run(op::require_options o) {
    require(reg(o.count) > 0, Fault::Kind::no_option);
    require(reg(o.count) <= rules::most_number_options, Fault::Kind::too_many_options);
  }
  void run(op::lend_steps o) { reg(o.left) = std::exchange(status().fuel, lent_steps); }
  void run(op::restore_steps o) { status().fuel = reg(o.left); }

  // The ground.
  void run(op::position o) { set_point(o.result, position(reg(o.figure))); }
  void run(op::make_point o) { set_point(o.result, {static_cast<float>(reg(o.x)), static_cast<float>(reg(o.y))}); }
  void run(op::range o) { reg(o.result) = whole_length(distance(point(o.from), point(o.to))); }
  void run(op::walk o) { reg(o.result) = whole_length(ground().walk(spot(o.from), spot(o.to))); }
  void run(op::halfway o) { set_point(o.result, ground().halfway(spot(o.from), spot(o.to))); }
  void run(op::home o) {
    const Spot from = spot(rules::figure_place(o.figure));
    set_point(o.result, ground().home(from, program().homes[reg(o.figure)]));
  }
  void run(op::nearest_in o) { set_point(o.result, ground().nearest_in(area(o.area), point(o.from)).at); }
  bool run(op::if_walk_within o) {
    const Reach reach = reach_of(reg(o.reach) + o.offset);
    return squared_distance(point(o.from), point(o.to)) < reach.never &&
           ground().walk(spot(o.from), spot(o.to)) < reach.length;
  }
  bool run(op::if_inside o) { return area(o.area).contains(point(o.at)); }
  bool run(op::if_line_crosses o) { return area(o.area).is_crossed(point(o.from), point(o.to)); }
  void run(op::put o) {
    const Spot to = spot(o.to);
    require(to.region != impassable || rules::is_figure_place(o.to), Fault::Kind::no_footing);
    move(reg(o.figure), to);
  }
  void run(op::advance o) {
    const auto length = static_cast<float>(reg(o.distance) + o.offset);
    move(reg(o.figure), ground().advance(spot(rules::figure_place(o.figure)), spot(o.goal), length));
  }
  void run(op::withdraw o) {
    const auto length = static_cast<float>(reg(o.distance) + o.offset);
    move(reg(o.figure), ground().withdraw(spot(rules::figure_place(o.figure)), point(o.threat), length));
  }

  // Groups.
  void run(op::pick o) {
    const std::uint64_t* base = base_group(o.base, o.viewer);
    for_each_word([&](std::int64_t at) { group(o.result)[at] = base[at]; });
  }
  void run(op::pick_listed o) {
    const std::uint64_t* base = base_group(o.base, o.viewer);
    for_each_word([&](std::int64_t at) { group(o.result)[at] = base[at] & watch_list(o.list)[at]; });
  }
  void run(op::copy_group o) {
    for_each_word([&](std::int64_t at) { group(o.result)[at] = group(o.group)[at]; });
  }
  void run(op::enlist o) {
    const std::int64_t figure = reg(o.figure);
    std::uint64_t& listed = watch_list(o.list)[figure >> 6U];
    listed =
        (listed & ~member_bit(figure)) | (is_between(word(o.figure, o.word), o.low, o.high) ? member_bit(figure) : 0);
  }
  void run(op::keep_listed o) {
    for_each_word([&](std::int64_t at) { group(o.group)[at] &= watch_list(o.list)[at]; });
  }
  void run(op::keep_where o) {
    for_each_occupied_word(o.group, [&](std::uint64_t& members, std::int64_t first) {
      members = members_between(members, memory() + o.word + first, o.low, o.high);
    });
  }
  void run(op::keep_within o) {
    const Point centre = point(o.centre);
    const Reach reach = reach_of(reg(o.reach) + o.offset);
    for_each_occupied_word(o.group, [&](std::uint64_t& members, std::int64_t first) {
      members = members_within(members, points() + first, centre, reach);
    });
  }
  void run(op::keep_by_walk o) {
    const Reach reach = reach_of(reg(o.reach) + o.offset);
    for_each_occupied_word(o.group, [&](std::uint64_t& members, std::int64_t first) {
      std::uint64_t near = members_within(members, points() + first, point(o.centre), reach);
      if (near != 0)
        near = members_within_walk(near, points() + first, regions() + first, ground(), spot(o.centre), reach.length,
                                   o.outward != 0);
      members = o.beyond != 0 ? members & ~near : near;
    });
  }
  void run(op::drop o) { group(o.group)[reg(o.member) >> 6U] &= ~member_bit(reg(o.member)); }
  void run(op::size o) {
    std::int64_t size = 0;
    for_each_word([&](std::int64_t at) { size += count_bits(group(o.group)[at]); });
    reg(o.result) = size;
  }
  void run(op::nearest o) {
    const Point centre = point(o.centre);
    std::int64_t best = program().entities.nobody();
    std::int32_t least = INT32_MAX;
    for_each_occupied_word(o.group, [&](std::uint64_t members, std::int64_t first) {
      const std::int32_t found = nearest_member(members, points() + first, centre);
      if (found >> 6U < least) std::tie(least, best) = std::pair(found >> 6U, first + (found & 63));
    });
    reg(o.result) = best;
  }
  bool run(op::if_member o) { return (group(o.group)[reg(o.member) >> 6U] & member_bit(reg(o.member))) != 0; }

  // Going through a group.
  bool run(op::take_first o) {
    std::uint64_t* members = group(o.group);
    std::int64_t at = reg(o.from) >> 6U;
    while (members[at] == 0) {
      if (++at == program().group_words) return false;
    }
    reg(o.member) = at * 64 + std::countr_zero(members[at]);
    members[at] &= members[at] - 1;
    return true;
  }
  void run(op::count_members o) { take_census(&reg(o.result), group(o.group), program().group_words); }
  bool run(op::take_random o) {
    const Throw draw = throw_of(o, frame());
    if (draw.faces == 0) return false;
    reg(o.member) = take_nth_member(group(o.group), &reg(o.census), program().group_words, outcome(draw));
    return true;
  }
  void run(op::draw_index o) { reg(o.result) = outcome(throw_of(o, frame())); }
  // Slots that are not in use hold 0, so that `exact` finds equal queues equal.
  void run(op::new_queue o) { std::fill_n(&reg(o.result), program().entities.width(rules::Type::queue), 0); }
  void run(op::enqueue o) { enqueue(&reg(o.queue), reg(o.member), reg(o.key)); }
  void run(op::sort_queue o) { sort_queue(&reg(o.queue)); }
  bool run(op::take_next o) {
    std::int64_t* queue = &reg(o.queue);
    if (queue[0] == 0) return false;
    reg(o.member) = std::exchange(queue[queue[0]--], 0);
    return true;
  }

  // Measures.
  void run(op::count o) {
    host_.add(o.first, 1);
    host_.add(o.second, 1);
    if (o.third == rules::spare_row) return;
    host_.add(o.third, 1);
    host_.add(o.fourth, 1);
  }
  void run(op::count_at o) {
    host_.add(reg(o.key) + o.row, 1);
    host_.add(o.extra, 1);
  }
  void run(op::count_at_load o) {
    host_.add(reg(o.key) + o.row + std::int64_t{word(o.owner, o.word)} * o.stride, 1);
    host_.add(o.extra, 1);
  }
  void run(op::add_at o) {
    require(host_.add_checked(reg(o.key) + o.row, number(o.amount, o.offset)), Fault::Kind::overflow);
  }
  void run(op::add_keyed o) {
    const int row = host_.row({o.counter, number(o.key, o.key_offset)});
    require(row != rules::spare_row, Fault::Kind::too_many_keys);
    require(host_.add_checked(row, number(o.amount, o.offset)), Fault::Kind::overflow);
  }

  // Checks and narration.
  void run(op::require_somebody o) { require(reg(o.member) != program().entities.nobody(), Fault::Kind::nobody); }
  void run(op::require_area o) { require(reg(o.area) < o.areas, Fault::Kind::no_area); }
  void run(op::require_key o) { require(is_between(reg(o.number), -o.most, o.most), Fault::Kind::wide_split); }
  void run(op::no_row /*o*/) { require(false, Fault::Kind::no_row); }
  void run(op::note o) { host_.note(o.number, &reg(o.values)); }

 private:
  static bool is_between(std::int64_t value, std::int32_t low, std::int32_t high) {
    return static_cast<std::uint32_t>(value) - low <= static_cast<std::uint32_t>(high) - low;
  }

  int outcome(const Throw& asked) { return host_.outcome(asked, streams()[asked.stream], status().dice_key); }

  template <typename Operands>
  std::uint64_t luck(const Operands& o) {
    return next_bits(streams()[reg(o.thrower) + o.stream], status().dice_key);
  }

  void show(rules::Register first, std::int64_t registers, std::int32_t to) {
    std::memcpy(memory() + to, &reg(first), registers * sizeof(std::int64_t));
  }

  template <typename Operands>
  std::int64_t plain_roll(const Operands& o) {
    const int total = outcome(throw_of(o, frame()));
    host_.add(rules::dice_row, o.dice);
    host_.add(o.extra, 1);
    return total;
  }

  template <typename Operands>
  int roll_described(const Operands& o, std::int64_t* keep) {
    const PoolThrow asked = pool_throw(*program().code, o, frame());
    require(!asked.has_too_many_dice(), Fault::Kind::too_many_dice);
    require(!asked.has_impossible_die(), Fault::Kind::impossible_die);
    const PoolOutcome pool = host_.outcome(asked, streams()[reg(o.thrower) + o.stream], status().dice_key, keep);
    require(keep == nullptr || pool.value <= rules::most_kept_faces, Fault::Kind::too_many_faces);
    require(host_.add_checked(rules::dice_row, pool.thrown), Fault::Kind::overflow);
    return pool.value;
  }

  [[nodiscard]] const rules::DeckLayout& deck(int number) const { return program().code->cards.decks[number]; }
  [[nodiscard]] std::int32_t* pile(rules::Register input) const { return memory() + reg(input); }

  Host host_;
};

}  // namespace sandtable::sim
