#include "sim/exact/chances.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>

#include "sim/engine/interpreter.hpp"
#include "sim/exact.hpp"

namespace sandtable::sim {
namespace {

namespace op = rules::op;
using rules::Op;
using rules::Pool;
using Spread = std::vector<double>;  // the chance of each total, from 0

constexpr double most_dice_work = 2e9;

// Of two things that both happen. It is 0 only if one of them is impossible.
double joint(double chance, double other) {
  return chance > 0 && other > 0 ? std::max(chance * other, least_chance) : 0;
}

Spread sum_of_copies(const Spread& die, int dice) {
  const std::size_t least = die.front() > 0 ? 0 : 1;
  const std::size_t most = die.size() - (die.back() > 0 ? 1 : 2);
  Spread total{1};
  for (int thrown = 0; thrown < dice; ++thrown) {
    Spread next(total.size() + die.size() - 1);
    for (std::size_t sum = 0; sum < total.size(); ++sum) {
      for (std::size_t face = 0; face < die.size(); ++face) next[sum + face] += total[sum] * die[face];
    }
    // A die's faces have no gaps, so every total between the least and the most is possible.
    for (std::size_t sum = least * (thrown + 1); sum <= most * (thrown + 1); ++sum) {
      next[sum] = std::max(next[sum], least_chance);
    }
    total = std::move(next);
  }
  return total;
}

// Goes through the faces from the best, asking how many of the dice not yet placed show each.
Spread sum_of_kept(int dice, int faces, int kept, bool highest) {
  Spread result(static_cast<std::size_t>(kept) * faces + 1);
  std::vector<Spread> placed(kept, Spread(result.size()));
  if (kept == 0) return {1};
  placed[0][0] = 1;
  for (int rank = 0; rank < faces; ++rank) {
    const int face = highest ? faces - rank : rank + 1;
    const double share = 1.0 / (faces - rank);
    std::vector<Spread> next(kept, Spread(result.size()));
    for (int done = 0; done < kept; ++done) {
      const Spread showing = sum_of_copies({1 - share, share}, dice - done);
      for (int sum = 0; sum <= done * faces; ++sum) {
        for (int more = 0; placed[done][sum] > 0 && more <= dice - done; ++more) {
          Spread& target = done + more < kept ? next[done + more] : result;
          target[sum + std::min(more, kept - done) * face] += joint(placed[done][sum], showing[more]);
        }
      }
    }
    placed = std::move(next);
  }
  return result;
}

Spread spread_of(int dice, int faces, Pool pool, int number) {
  const bool counts = pool == Pool::count_at_least || pool == Pool::count_at_most;
  if (counts) {
    const int winning = std::clamp(pool == Pool::count_at_most ? number : faces + 1 - number, 0, faces);
    return sum_of_copies({static_cast<double>(faces - winning) / faces, static_cast<double>(winning) / faces}, dice);
  }
  const int kept = pool == Pool::sum ? dice : std::clamp(number, 0, dice);
  const double work =
      pool == Pool::sum ? std::pow(1.0 * dice * faces, 2) / 2 : 1.0 * faces * kept * dice * (1.0 * kept * faces + dice);
  if (work > most_dice_work)
    throw TooManyStates(fmt::format("{}d{} has too many outcomes to work out exactly; use 'run'", dice, faces));
  if (pool != Pool::sum) return sum_of_kept(dice, faces, kept, pool == Pool::keep_highest);
  Spread die(faces + 1, 1.0 / faces);
  die[0] = 0;
  return sum_of_copies(die, dice);
}

std::vector<Outcome> merged(const std::vector<Outcome>& throws, const std::function<std::vector<int>(int)>& answers) {
  std::vector<Outcome> outcomes;
  std::map<std::vector<int>, std::size_t> by_answers;
  for (const Outcome& one : throws) {
    const auto [entry, fresh] = by_answers.try_emplace(answers(one.value), outcomes.size());
    if (fresh) outcomes.push_back({one.value, 0});
    outcomes[entry->second].chance += one.chance;
  }
  return outcomes;
}

// The instructions that read what this one puts in the register.
std::vector<int> readers_of(const rules::Code& code, const rules::Liveness& liveness, int writer, rules::Register reg) {
  std::vector<int> readers;
  std::set<int> seen;
  for (std::vector<int> open{writer + 1}; !open.empty();) {
    const int next = open.back();
    open.pop_back();
    if (!liveness.is_live(next, reg) || !seen.insert(next).second) continue;
    if (rules::reads(code.instructions[next], reg, code.entities)) readers.push_back(next);
    if (rules::writes(code.instructions[next], reg, code.entities)) continue;
    rules::for_each_successor(code.instructions, next, [&](int after) { open.push_back(after); });
  }
  return readers;
}

}  // namespace

const std::vector<Outcome>& Chances::of_pool(int dice, int faces, Pool pool, int number) {
  auto& outcomes = pools_[{dice, faces, static_cast<int>(pool), number}];
  if (!outcomes.empty()) return outcomes;
  int total = 0;
  for (const double chance : spread_of(dice, faces, pool, number)) {
    if (chance > 0) outcomes.push_back({total, chance});
    ++total;
  }
  return outcomes;
}

// A throw that only feeds look-ups has an outcome for each set of answers.
const std::vector<Outcome>& Chances::of_plain_roll(int instruction, const Throw& asked) {
  std::vector<Outcome>& outcomes = by_instruction_[instruction];
  if (!outcomes.empty()) return outcomes;
  const rules::Code& code = *program_->code;
  const rules::Instruction& roll = code.instructions[instruction];
  const auto& throws = of_pool(asked.dice, asked.faces, Pool::sum, 0);
  if (roll.op != Op::roll) return outcomes = throws;
  const std::vector<int> readers = readers_of(code, *liveness_, instruction, roll.as<op::roll>().result);
  return outcomes = merged(throws, [&](int value) {
           std::vector<int> answers;
           for (const int reader : readers) {
             const rules::Instruction& use = code.instructions[reader];
             answers.push_back(use.op == Op::lookup ? code.data[use.as<op::lookup>().table + value] : value);
           }
           return answers;
         });
}

const std::vector<Outcome>& Chances::of_lookup(int instruction, const Throw& asked, int offset) {
  std::vector<Outcome>& outcomes = lookups_[{instruction, offset}];
  if (!outcomes.empty()) return outcomes;
  return outcomes = merged(of_plain_roll(instruction, asked),
                           [&](int value) { return std::vector{program_->data[offset + value]}; });
}

void Chances::split_at_edges(const std::vector<Outcome>& throws, const std::int64_t* edges, int count) {
  auto next = throws.begin();
  for (int row = 0; row <= count && next != throws.end(); ++row) {
    Outcome outcome{next->value, 0};
    for (; next != throws.end() && (row == count || next->value <= edges[row]); ++next) outcome.chance += next->chance;
    if (outcome.chance > 0) latest_.push_back(outcome);
  }
}

void Chances::split_by_weight(const std::vector<std::uint32_t>& weights) {
  double total = 0;
  for (const std::uint32_t weight : weights) total += weight;
  for (int index = 0; index < std::ssize(weights); ++index) {
    if (weights[index] > 0) latest_.push_back({index, weights[index] / total});
  }
  if (weights.empty()) latest_.push_back({rules::follow_script, 1});
}

const std::vector<Outcome>& Chances::outcomes(const GameState& state) {
  const int at = state.status().next;
  const rules::Instruction& here = program_->code->instructions[at];
  const std::int64_t* registers = state.registers();
  const Throw asked = pending_throw(*program_, state);
  latest_.clear();
  uncounted_dice_ = 0;
  if (asked.kind == Throw::Kind::described) {
    const PoolChances::Known& known = described_.of(pending_pool(*program_, state));
    uncounted_dice_ = known.thrown;
    return known.outcomes;
  }
  if (asked.kind == Throw::Kind::pool)
    return of_pool(asked.dice, asked.faces, asked.reading, static_cast<int>(asked.number));
  if (asked.kind == Throw::Kind::card) {
    const std::int32_t* copies = state.memory() + registers[here.as<op::pick_card>().pile] + 1;
    for (int position = 0; position < asked.faces; position += *copies++) {
      if (*copies > 0) latest_.push_back({position, static_cast<double>(*copies) / asked.faces});
    }
    return latest_;
  }
  if (asked.kind == Throw::Kind::weighted) {
    split_by_weight(pending_weights(*program_, state));
  } else if (asked.kind == Throw::Kind::asked) {
    split_by_weight({});
  } else if (asked.kind == Throw::Kind::draw) {
    const int count = std::max(1, asked.faces);
    for (int index = 0; index < count; ++index) latest_.push_back({index, 1.0 / count});
  } else if (here.op == Op::roll_lookup) {
    const auto roll = here.as<op::roll_lookup>();
    return of_lookup(at, asked, static_cast<int>(roll.table + registers[roll.shift]));
  } else if (here.op == Op::roll_on_edges) {
    const auto roll = here.as<op::roll_on_edges>();
    split_at_edges(of_plain_roll(at, asked), registers + roll.edges, roll.edge_count);
  } else if (here.op == Op::if_roll_at_most) {
    const auto roll = here.as<op::if_roll_at_most>();
    const std::int64_t bound = registers[roll.bound] + roll.offset;
    split_at_edges(of_plain_roll(at, asked), &bound, 1);
  } else {
    return of_plain_roll(at, asked);
  }
  return latest_;
}

}  // namespace sandtable::sim
