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

Op binary_op(Node::Kind kind) {
  switch (kind) {
    case Node::Kind::divide:
      return Op::divide;
    case Node::Kind::remainder:
      return Op::remainder;
    case Node::Kind::minimum:
      return Op::minimum;
    case Node::Kind::maximum:
      return Op::maximum;
    default:
      return Op::multiply;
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
    add({.op = loads ? Op::mix_load : Op::mix,
         .out = result,
         .in = {total, value.reg},
         .k = {factor, static_cast<int>(term.factor), last ? static_cast<int>(std::exchange(constant, 0)) : 0,
               static_cast<int>(value.offset)}},
        sum.origin);
    std::tie(total, factor) = std::pair(result, 1);
  }
  if (factor == 1) return {total, constant};
  const Register result = out != no_register ? out : allocate();
  add({.op = Op::mix, .out = result, .in = {total}, .k = {factor, 0, static_cast<int>(constant)}}, sum.origin);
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

void Emitter::copy(Operand value, Register out, const Syntax* origin) {
  const int offset = static_cast<int>(value.offset);
  if (value.reg == zero_register) {
    add({.op = Op::constant, .out = out, .k = {offset, offset < 0 ? -1 : 0}});
  } else if (offset != 0) {
    add({.op = Op::mix, .out = out, .in = {value.reg}, .k = {1, 0, offset}}, origin);
  } else if (value.reg != out) {
    add({.op = Op::copy, .out = out, .in = {value.reg}});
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
  const Operand thrower = address(roll);
  add({.op = Op::roll_lookup,
       .dice = static_cast<std::uint8_t>(roll->dice),
       .out = out,
       .in = {thrower.reg, rest.reg},
       .k = {static_cast<int>(thrower.offset), roll->k[1], spare_row, node->k[0] + static_cast<int>(rest.offset)}},
      roll->origin);
  return true;
}

void Emitter::emit_value(Ref node, Register out) {
  using Kind = Node::Kind;
  if (node->is_constant() && node->type == Type::point) return add({.op = Op::constant, .out = out, .k = node->k});
  if (node->kind == Kind::local && width(node->type) > 1)
    return add({.op = Op::copy_group, .out = out, .in = {in_register(node)}});
  if (node->is_constant() || node->kind == Kind::local) return copy(operand(node), out, node->origin);
  if (node->kind == Kind::lookup && emit_roll_lookup(node, out)) return;
  if (node->kind == Kind::load || node->kind == Kind::lookup) {
    const Operand word = address(node);
    return add({.op = node->kind == Kind::load ? Op::load : Op::lookup,
                .out = out,
                .in = {word.reg},
                .k = {static_cast<int>(word.offset)}});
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
  if (node->kind == Kind::native) return emit_native(node, {out, -1, -1});
  const Register left = in_register(node->parts[0]);
  const Operand right = node->kind == Kind::multiply ? Operand{in_register(node->parts[1])} : operand(node->parts[1]);
  add({.op = binary_op(node->kind), .out = out, .in = {left, right.reg}, .k = {static_cast<int>(right.offset)}},
      node->origin);
}

// A throw or a walk that is only compared with a bound is one instruction.
bool Emitter::emit_fused_bound(Ref value, Operand bound, int yes, int no) {
  if (value->is(Op::roll)) {
    const Operand thrower = address(value);
    add({.op = Op::if_roll_at_most,
         .dice = static_cast<std::uint8_t>(value->dice),
         .in = {thrower.reg, bound.reg},
         .k = {static_cast<int>(thrower.offset), value->k[1], spare_row, as_constant(bound.offset)}},
        value->origin, yes, no);
  } else if (value->is(Op::walk)) {
    const auto bit = [&](std::size_t part) { return value->parts[part]->type == Type::figure ? 1U << part : 0U; };
    add({.op = Op::if_walk_within,
         .by_figure = static_cast<std::uint8_t>(bit(0) | bit(1)),
         .in = {in_register(value->parts[0]), in_register(value->parts[1]), bound.reg},
         .k = {as_constant(bound.offset)}},
        value->origin, yes, no);
  }
  return value->is(Op::roll) || value->is(Op::walk);
}

void Emitter::emit_between(Ref value, std::int64_t low, std::int64_t high, int yes, int no) {
  if (low <= value->low && emit_fused_bound(value, {zero_register, high}, yes, no)) return;
  if (high >= value->high && emit_fused_bound(value, {zero_register, low - 1}, no, yes)) return;
  if (value->kind == Node::Kind::load) {
    const Operand word = address(value);
    return add({.op = Op::if_load_between,
                .in = {word.reg},
                .k = {as_constant(low), as_constant(high), static_cast<int>(word.offset)}},
               nullptr, yes, no);
  }
  Operand number = operand(value);
  if (number.reg == zero_register) return jump(low <= number.offset && number.offset <= high ? yes : no);
  // A constant moves to the bounds only if the sum cannot be too large, which would have to be reported.
  if (value->low == -largest_number || value->high == largest_number) number = {in_register(number, value->origin)};
  add({.op = Op::if_between,
       .in = {number.reg},
       .k = {as_constant(low - number.offset), as_constant(high - number.offset)}},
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
      return add({.op = node->kind == Kind::equal ? Op::if_equal : Op::if_at_most,
                  .in = {left, right.reg},
                  .k = {static_cast<int>(right.offset)}},
                 nullptr, yes, no);
    }
    case Kind::native:
      return emit_native(node, {no_register, yes, no});
    default:
      return emit_between(node, 1, 1, yes, no);
  }
}

}  // namespace sandtable::rules
