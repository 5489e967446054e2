#include <algorithm>
#include <cstdlib>
#include <limits>
#include <utility>

#include "rules/compile/emit/emitter.hpp"

namespace sandtable::rules {
namespace {

bool fits_number(std::int64_t value) { return std::abs(value) <= largest_number; }

bool is_linear(Ref node) {
  using Kind = Node::Kind;
  return node->kind == Kind::add || node->kind == Kind::subtract ||
         (node->kind == Kind::multiply && node->parts[1]->is_constant());
}

int as_constant(std::int64_t value) {
  return static_cast<int>(
      std::clamp<std::int64_t>(value, std::numeric_limits<int>::min(), std::numeric_limits<int>::max()));
}

Instruction binary_instruction(Node::Kind kind, Register result, Register left, Register right, std::int32_t offset) {
  switch (kind) {
    case Node::Kind::divide:
      return op::divide{result, left, right, offset};
    case Node::Kind::remainder:
      return op::remainder{result, left, right, offset};
    case Node::Kind::minimum:
      return op::minimum{result, left, right, offset};
    case Node::Kind::maximum:
      return op::maximum{result, left, right, offset};
    default:
      return op::multiply{result, left, right};
  }
}

}  // namespace

// Spreads sums and constant factors out, for as long as the constants stay numbers.
void Emitter::collect(Ref node, std::int64_t factor, Sum& sum) {
  using Kind = Node::Kind;
  if (sum.origin == nullptr) sum.origin = node->origin;
  if (node->is_constant() && fits_number(sum.constant + factor * node->value())) {
    sum.constant += factor * node->value();
  } else if (node->kind == Kind::add || node->kind == Kind::subtract) {
    collect(node->parts[0], factor, sum);
    collect(node->parts[1], node->kind == Kind::add ? factor : -factor, sum);
  } else if (is_linear(node) && fits_number(factor * node->parts[1]->value())) {
    collect(node->parts[0], factor * node->parts[1]->value(), sum);
  } else {
    sum.terms.push_back({node, factor});
  }
}

// With no `out`, the last constant may be left for whoever uses the result to add.
Emitter::Operand Emitter::emit_sum(const Sum& sum, Register out) {
  std::int64_t constant = sum.constant;
  Register total = zero_register;
  int factor = 1;
  for (const Term& term : sum.terms) {
    const bool last = &term == &sum.terms.back();
    const bool loads = term.node->kind == Node::Kind::load && (total != zero_register || term.factor != 1);
    Operand value = loads ? address(term.node) : operand(term.node);
    if (!loads && fits_number(constant + value.offset * term.factor)) {
      constant += std::exchange(value.offset, 0) * term.factor;
    } else if (!loads) {
      value = {in_register(value, sum.origin)};
    }
    if (!loads && total == zero_register) {
      std::tie(total, factor) = std::pair(value.reg, static_cast<int>(term.factor));
      continue;
    }
    const Register result = last && out != no_register ? out : allocate();
    const int term_factor = static_cast<int>(term.factor);
    const int addend = last ? static_cast<int>(std::exchange(constant, 0)) : 0;
    add(loads
            ? Instruction(op::linear_load{result, total, factor, value.reg, value.small_offset(), term_factor, addend})
            : Instruction(op::linear{result, total, factor, value.reg, term_factor, addend}),
        sum.origin);
    std::tie(total, factor) = std::pair(result, 1);
  }
  if (factor == 1) return {total, constant};
  const Register result = out != no_register ? out : allocate();
  add(op::linear{.result = result, .left = total, .left_factor = factor, .addend = static_cast<int>(constant)},
      sum.origin);
  return {result};
}

Emitter::Operand Emitter::operand(Ref node) {
  if (node->is_constant() && node->type != Type::point) return {zero_register, node->value()};
  if (node->kind == Node::Kind::local) return locals_[node->k[0]];
  if (node->kind == Node::Kind::sequence) {
    std::for_each(node->parts.begin(), node->parts.end() - 1, [&](Ref step) { perform(step); });
    return operand(node->parts.back());
  }
  if (is_linear(node)) {
    Sum sum;
    collect(node, 1, sum);
    return emit_sum(sum, no_register);
  }
  const Register reg = allocate(width(node->type));
  into(node, reg);
  return {reg};
}

Emitter::Operand Emitter::address(Ref node) {
  const Operand index = operand(node->parts[0]);
  return {index.reg, index.offset + node->k[0]};
}

Emitter::Operand Emitter::stream_of(Ref roll) {
  const Operand thrower = operand(roll->parts[0]);
  return {thrower.reg, thrower.offset + roll->instruction.as<op::roll>().stream};
}

std::int32_t Emitter::place_operand(Ref node) {
  const Register reg = in_register(node);
  return node->type == Type::figure ? figure_place(reg) : reg;
}

void Emitter::copy(Operand value, Register out, const Syntax* origin) {
  const int offset = value.small_offset();
  if (value.reg == zero_register) {
    add(op::constant{.result = out, .low_bits = offset, .high_bits = offset < 0 ? -1 : 0});
  } else if (offset != 0) {
    add(op::linear{.result = out, .left = value.reg, .left_factor = 1, .addend = offset}, origin);
  } else if (value.reg != out) {
    add(op::copy{.result = out, .value = value.reg});
  }
}

Register Emitter::in_register(Operand value, const Syntax* origin) {
  if (value.offset == 0) return value.reg;
  const Register reg = allocate();
  copy(value, reg, origin);
  return reg;
}

// One instruction throws and looks up, so that `exact` branches by what is found and not by face.
bool Emitter::emit_roll_lookup(Ref node, Register out) {
  Sum sum;
  collect(node->parts[0], 1, sum);
  const auto is_pure = [](const Term& term) { return term.node->pure; };
  if (sum.terms.empty() || !sum.terms[0].node->is(Op::roll) || sum.terms[0].factor != 1 ||
      !std::all_of(sum.terms.begin() + 1, sum.terms.end(), is_pure)) {
    return false;
  }
  const Ref roll = sum.terms[0].node;
  sum.terms.erase(sum.terms.begin());
  const Operand rest = emit_sum(sum, no_register);
  const Operand thrower = stream_of(roll);
  const auto dice = roll->instruction.as<op::roll>();
  add(op::roll_lookup{.result = out,
                      .thrower = thrower.reg,
                      .stream = thrower.small_offset(),
                      .dice = dice.dice,
                      .faces = dice.faces,
                      .shift = rest.reg,
                      .table = node->k[0] + rest.small_offset()},
      roll->origin);
  return true;
}

void Emitter::emit_value(Ref node, Register out) {
  using Kind = Node::Kind;
  if (node->is_constant() && node->type == Type::point) return add(op::constant{out, node->k[0], node->k[1]});
  if (node->kind == Kind::local && width(node->type) > 1)
    return add(op::copy_group{.result = out, .group = in_register(node)});
  if (node->is_constant() || node->kind == Kind::local) return copy(operand(node), out, node->origin);
  if (node->kind == Kind::lookup && emit_roll_lookup(node, out)) return;
  if (node->kind == Kind::load || node->kind == Kind::lookup) {
    const Operand word = address(node);
    if (node->kind == Kind::load) return add(op::load{.result = out, .owner = word.reg, .word = word.small_offset()});
    return add(op::lookup{.result = out, .key = word.reg, .table = word.small_offset()});
  }
  if (is_linear(node)) {
    Sum sum;
    collect(node, 1, sum);
    return copy(emit_sum(sum, out), out, sum.origin);
  }
  if (node->type == Type::flag) {
    const std::array<int, 3> labels{new_label(), new_label(), new_label()};
    emit_condition(node, labels[1], labels[0]);
    for (const int value : {1, 0}) {
      place(labels[value]);
      copy({zero_register, value}, out, nullptr);
      jump(labels[2]);
    }
    return place(labels[2]);
  }
  if (node->kind == Kind::operation) return emit_operation(node, {out, -1, -1});
  const Register left = in_register(node->parts[0]);
  const Operand right = node->kind == Kind::multiply ? Operand{in_register(node->parts[1])} : operand(node->parts[1]);
  add(binary_instruction(node->kind, out, left, right.reg, right.small_offset()), node->origin);
}

// A throw or a walk that is only compared with a bound is one instruction.
bool Emitter::emit_fused_bound(Ref value, Operand bound, int yes, int no) {
  if (value->is(Op::roll)) {
    const Operand thrower = stream_of(value);
    const auto dice = value->instruction.as<op::roll>();
    add(op::if_roll_at_most{.thrower = thrower.reg,
                            .stream = thrower.small_offset(),
                            .dice = dice.dice,
                            .faces = dice.faces,
                            .bound = bound.reg,
                            .offset = as_constant(bound.offset)},
        value->origin, yes, no);
  } else if (value->is(Op::walk)) {
    add(op::if_walk_within{.from = place_operand(value->parts[0]),
                           .to = place_operand(value->parts[1]),
                           .reach = bound.reg,
                           .offset = as_constant(bound.offset)},
        value->origin, yes, no);
  }
  return value->is(Op::roll) || value->is(Op::walk);
}

void Emitter::emit_between(Ref value, std::int64_t low, std::int64_t high, int yes, int no) {
  if (low <= value->low && emit_fused_bound(value, {zero_register, high}, yes, no)) return;
  if (high >= value->high && emit_fused_bound(value, {zero_register, low - 1}, no, yes)) return;
  if (value->kind == Node::Kind::load) {
    const Operand word = address(value);
    return add(
        op::if_load_between{
            .owner = word.reg, .word = word.small_offset(), .low = as_constant(low), .high = as_constant(high)},
        nullptr, yes, no);
  }
  Operand number = operand(value);
  if (number.reg == zero_register) return jump(low <= number.offset && number.offset <= high ? yes : no);
  // A constant moves to the bounds only if the sum cannot be too large, which would have to be reported.
  if (value->low == -largest_number || value->high == largest_number) number = {in_register(number, value->origin)};
  add(
      op::if_between{
          .value = number.reg, .low = as_constant(low - number.offset), .high = as_constant(high - number.offset)},
      nullptr, yes, no);
}

void Emitter::emit_condition(Ref node, int yes, int no) {
  using Kind = Node::Kind;
  switch (node->kind) {
    case Kind::negation:
      return branch(node->parts[0], no, yes);
    case Kind::both:
    case Kind::either: {
      const int second = new_label();
      branch(node->parts[0], node->kind == Kind::both ? second : yes, node->kind == Kind::both ? no : second);
      place(second);
      return branch(node->parts[1], yes, no);
    }
    case Kind::between:
      return emit_between(node->parts[0], node->k[0], node->k[1], yes, no);
    case Kind::at_most:
    case Kind::equal: {
      const Ref first = node->parts[0];
      if (node->kind == Kind::at_most && node->parts[1]->pure && (first->is(Op::roll) || first->is(Op::walk))) {
        emit_fused_bound(first, operand(node->parts[1]), yes, no);
        return;
      }
      const Register left = in_register(first);
      const Operand right = operand(node->parts[1]);
      if (node->kind == Kind::equal) return add(op::if_equal{left, right.reg, right.small_offset()}, nullptr, yes, no);
      return add(op::if_at_most{left, right.reg, right.small_offset()}, nullptr, yes, no);
    }
    case Kind::operation:
      return emit_operation(node, {no_register, yes, no});
    default:
      return emit_between(node, 1, 1, yes, no);
  }
}

}  // namespace sandtable::rules
