#include "sim/engine/runs.hpp"

#include <utility>

namespace sandtable::sim {

using rules::Op;

Shape shape_of(const Stage& stage, const Step& step, AtHand hand) {
  using enum Fact;
  Shape shape = step.op;
  for (const auto& [fact, holds] : {std::pair(no_a, step.in[0] == rules::zero_register),
                                    {no_b, step.in[1] == rules::zero_register},
                                    {no_c, step.in[2] == rules::zero_register},
                                    {last_a, step.in[0] == hand.last},
                                    {last_b, step.in[1] == hand.last},
                                    {kept_a, step.in[0] == hand.kept},
                                    {kept_b, step.in[1] == hand.kept},
                                    {passing, step.passing},
                                    {figure_a, (step.by_figure & 1U) != 0},
                                    {figure_b, (step.by_figure & 2U) != 0},
                                    {unit_k0, step.k[0] == 1},
                                    {unit_k1, step.k[1] == 1},
                                    {no_k1, step.k[1] == 0},
                                    {no_k2, step.k[2] == 0},
                                    {one_die, step.dice == 1},
                                    {two_dice, step.dice == 2},
                                    {two_edges, step.k[3] == 2},
                                    {adjacent, true},
                                    {one_argument, step.k[2] == 1},
                                    {one_word, stage.group_words == 1},
                                    {then_no, true}}) {
    if (holds) shape = shape | fact;
  }
  return shape;
}

AtHand AtHand::after(const Step& step, Shape shape) const {
  AtHand next = *this;
  const int input = kept_input(step.op);
  if (input >= 0 && !shape.has(input == 0 ? Fact::no_a : Fact::no_b)) next.kept = step.in[input];
  if (rules::names_a_procedure(step.op))
    return {.kept = step.op == Op::finish || shape.has(Fact::no_a) ? rules::no_register : rules::Register{1}};
  if (next.kept == step.out || step.op == Op::clear_keys) next.kept = rules::no_register;
  const bool on_groups = step.op >= Op::pick && step.op <= Op::set_key && step.op != Op::size && step.op != Op::nearest;
  if (on_groups) {
    const bool took = step.op == Op::take_first && !shape.has(Fact::then_no);
    next.last = took ? step.out : rules::no_register;
    if (step.op != Op::take_first && !shape.has(Fact::one_word)) next.kept = rules::no_register;
  } else if (step.out != rules::no_register) {
    next.last = step.out;
  }
  return next;
}

bool spares(const Step& step, Shape shape, rules::Register reg) {
  const bool simple =
      step.op < Op::roll_on_edges || step.op == Op::roll_lookup || (step.op >= Op::count && step.op <= Op::count_keyed);
  return simple && (step.in[0] != reg || shape.has(Fact::last_a)) && (step.in[1] != reg || shape.has(Fact::last_b)) &&
         step.in[2] != reg;
}

const Step* next_in_run(const Step& step, Shape shape) {
  if (rules::is_branch(step.op)) return shape.has(Fact::then_no) ? step.if_no : step.if_yes;
  if (step.op == Op::jump || rules::names_a_procedure(step.op)) return step.if_yes;
  return step.op == Op::jump_table || step.op == Op::option || rules::ends_procedure(step.op) ? nullptr : &step + 1;
}

bool run_fits(std::span<const Shape> run, const Stage& stage, const Step* first) {
  // Most runs differ in an operation, which is far cheaper to see than a difference in the facts.
  const Step* step = first;
  for (const Shape shape : run) {
    if (step == nullptr || step->op != shape.op) return false;
    step = next_in_run(*step, shape);
  }
  step = first;
  AtHand hand;
  bool passed = false;
  for (const Shape shape : run) {
    if ((shape.facts & ~shape_of(stage, *step, hand).facts) != 0) return false;
    if (std::exchange(passed, shape.has(Fact::passing)) && !spares(*step, shape, hand.last)) return false;
    hand = hand.after(*step, shape);
    const Step* next = next_in_run(*step, shape);
    if (shape.has(Fact::adjacent) && next != step + 1) return false;
    step = next;
  }
  return !passed;
}

}  // namespace sandtable::sim
