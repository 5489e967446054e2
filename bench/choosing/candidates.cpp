#include "bench/choosing/candidates.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <span>

#include "sim/engine/sequences.hpp"

namespace sandtable::bench {
namespace {

using rules::Op;
using sim::Fact;
using sim::Shape;
using sim::Step;
using sim::sequences::longest;

constexpr std::size_t most_candidates = 70;

// The facts that save an instruction any work. Those not listed are too slow for a jump to matter, or too rare.
std::optional<Shape> useful_facts(Op op) {
  using enum rules::Op;
  using enum sim::Fact;
  // clang-format off
  constexpr std::array<Shape, 47> useful{
      copy | last_a, constant, mix | no_b | last_a | last_b | unit_k0 | unit_k1 | no_k2, load | no_a | last_a | kept_a,
      mix_load | no_a | no_b | last_a | kept_b | unit_k0 | unit_k1 | no_k2, multiply | last_a | last_b,
      divide | no_b | last_a | last_b, minimum | no_b | last_a | last_b, maximum | no_b | last_a | last_b,
      lookup | last_a, store | no_a | no_b | last_b | kept_a | no_k1,
      increase | no_a | no_b | last_a | last_b | kept_a | unit_k1 | no_k2, store_if_unset | no_a | kept_a, clear, jump,
      jump_table | last_a, if_between | last_a, if_load_between | no_a | last_a | kept_a, if_at_most | last_a | last_b,
      roll | no_a | kept_a | no_k2 | one_die,
      if_roll_at_most | no_a | no_b | last_b | kept_a | no_k2 | one_die | two_dice,
      roll_on_edges | no_a | kept_a | no_k2 | one_die | two_edges,
      roll_lookup | no_a | no_b | last_b | kept_a | no_k2 | one_die, position | kept_a,
      range | kept_a | figure_a | figure_b, if_walk_within | no_c | kept_a | kept_b | figure_a | figure_b, halfway,
      home | kept_a, place | last_b | kept_a | figure_b, advance | no_c | kept_a | figure_b, pick | last_a | one_word,
      pick_listed | last_a | kept_a | one_word, copy_group | one_word, enlist | kept_a | one_word,
      keep_within | no_c | kept_b | figure_b | one_word, keep_by_walk | no_c | kept_b | figure_b | one_word,
      drop | one_word, size | one_word,
      nearest | kept_b | figure_b | one_word, take_first | one_word, count | no_k1 | no_k2,
      count_at | last_a | kept_a | no_k2, count_at_load | no_a | no_b | last_a | kept_b | no_k2,
      add_at | no_a | last_b | no_k2, count_keyed | last_a | no_k1, call | no_c | kept_a | one_argument,
      tail_call | no_c | kept_a};
  // clang-format on
  if (op == leave || op == spend || op == refuel || op == next_turn) return op;
  const auto* found = std::ranges::find(useful, op, &Shape::op);
  return found != useful.end() ? std::optional(*found) : std::nullopt;
}

void forget(Shape& shape, Fact fact, bool needless) {
  if (needless) shape.facts &= ~(Shape() | fact).facts;
}

Shape useful_shape(const sim::Stage& stage, const Step& step, sim::AtHand hand) {
  Shape shape = shape_of(stage, step, hand);
  shape.facts &= useful_facts(step.op)->facts;
  forget(shape, Fact::no_c, shape.has(Fact::one_argument));
  forget(shape, Fact::kept_a, shape.has(Fact::last_a));
  forget(shape, Fact::kept_b, shape.has(Fact::last_b));
  forget(shape, Fact::unit_k0, shape.has(Fact::no_a));
  forget(shape, Fact::unit_k1, shape.has(Fact::no_b) && step.op != Op::mix_load);
  forget(shape, Fact::no_k1, shape.has(Fact::no_b));
  return shape;
}

// The runs that stand for the path's first step, its first two, and so on.
std::vector<Run> runs_along(const sim::Stage& stage, std::span<const Step* const> path) {
  std::vector<Run> runs;
  Run run;
  sim::AtHand hand;
  for (std::size_t at = 0; at < path.size() && useful_facts(path[at]->op); ++at) {
    const Step& step = *path[at];
    const Shape shape = useful_shape(stage, step, hand);
    const bool handed_on = at > 0 && path[at - 1]->passing && path[at - 1]->out == hand.last;
    if (handed_on && spares(step, shape, hand.last)) run.back() = run.back() | Fact::passing;
    run.push_back(shape);
    runs.push_back(run);
    if (at + 1 == path.size()) break;
    if (rules::is_branch(step.op) && path[at + 1] != step.if_yes) run.back() = run.back() | Fact::then_no;
    if (rules::is_branch(step.op) && path[at + 1] == &step + 1) run.back() = run.back() | Fact::adjacent;
    if (next_in_run(step, run.back()) != path[at + 1]) break;
    hand = hand.after(step, run.back());
  }
  return runs;
}

void add_estimates(const Sample& sample, const Sample::Placing& placing, std::map<Run, double, Precedes>& gains) {
  struct Costs {
    double times = 0;
    std::array<double, longest + 1> today{};  // of its first so many steps
  };
  std::vector<Sample::Mark> marks;
  sample.cost(placing, &marks);
  std::map<std::vector<const Step*>, Costs> paths;
  const auto& trace = sample.trace();
  for (std::size_t at = 0; at + longest < trace.size(); ++at) {
    if (!marks[at].jumped_to) continue;
    Costs& costs = paths[{&trace[at], &trace[at + longest]}];
    ++costs.times;
    // A run that ends within another most likely makes a new jump.
    for (std::size_t length = 1; length <= longest; ++length)
      costs.today[length] +=
          marks[at + length].cost - marks[at].cost - (marks[at + length].jumped_to ? 0 : 0.7 * jump_cost);
  }
  for (const auto& [path, costs] : paths) {
    for (const Run& run : runs_along(sample.stage(), path)) {
      double cost = jump_cost;
      for (const Shape shape : run) cost -= saving(shape);
      gains[run] += (costs.today[run.size()] - cost * costs.times) * sample.weight();
    }
  }
}

// What is known of both, if they take the same way through the same instructions.
std::optional<Run> in_common(Run run, const Run& other) {
  const auto same_way = [](Shape a, Shape b) { return a.op == b.op && a.has(Fact::then_no) == b.has(Fact::then_no); };
  if (!std::ranges::equal(run, other, same_way)) return std::nullopt;
  for (std::size_t at = 0; at < run.size(); ++at) {
    run[at].facts &= other[at].facts;
    if (at > 0) forget(run[at - 1], Fact::passing, !run[at].has(Fact::last_a) && !run[at].has(Fact::last_b));
  }
  return run;
}

}  // namespace

Runs find_candidates(const std::vector<Sample>& samples, const std::vector<Sample::Placing>& placings,
                     const Runs& tried) {
  std::map<Run, double, Precedes> gains;
  for (std::size_t index = 0; index < samples.size(); ++index) add_estimates(samples[index], placings[index], gains);
  std::vector<std::pair<Run, double>> best(gains.begin(), gains.end());
  std::ranges::stable_sort(best, std::greater(), [](const auto& one) { return worth(one.second, one.first); });
  Runs candidates;
  for (auto one = best.begin(); one != best.end() && candidates.size() < most_candidates; ++one) {
    if (tried.contains(one->first)) continue;
    candidates.insert(one->first);
    int kin = 0;
    for (auto other = best.begin(); other != best.end() && kin < 3; ++other) {
      const std::optional<Run> shared = in_common(one->first, other->first);
      if (shared && !tried.contains(*shared)) candidates.insert(*shared);
      kin += static_cast<int>(shared.has_value());
    }
  }
  return candidates;
}

}  // namespace sandtable::bench
