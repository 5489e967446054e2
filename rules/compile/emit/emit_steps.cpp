#include <algorithm>
#include <limits>
#include <utility>

#include "rules/compile/emit/emitter.hpp"

namespace sandtable::rules {
namespace {

constexpr std::size_t deepest_inlining = 12;
constexpr std::size_t longest_inlined_listing = 12'000;  // jumps must fit 16 bits

bool takes_a_member(Op op) { return op == Op::take_first || op == Op::take_random || op == Op::take_highest; }

// A local that never changes, and is something else that never changes plus a constant, needs no register.
bool is_alias(Ref local, Ref value) {
  if (local->changes || value->kind != Node::Kind::add || !value->parts[1]->is_constant()) return false;
  const Ref base = value->parts[0];
  const bool bounded = value->low > -largest_number && value->high < largest_number;
  return bounded && (base->kind == Node::Kind::load || (base->kind == Node::Kind::local && !base->changes));
}

// The input whose constant part the instruction adds from k0, if any.
int input_offset_by_k0(Op op) {
  if (throws_dice(op) || op == Op::store_if_unset) return 0;
  if (op == Op::take_random) return 1;
  return op == Op::advance || op == Op::withdraw || op == Op::keep_within || op == Op::keep_by_walk ? 2 : -1;
}

}  // namespace

int Emitter::new_label() {
  labels_.push_back(-1);
  return static_cast<int>(labels_.size()) - 1;
}

void Emitter::place(int label) { labels_[label] = static_cast<int>(listing_.size()); }

void Emitter::add(Instruction instruction, const Syntax* origin, int yes, int no) {
  listing_.push_back({instruction, yes, no, origin});
}

Register Emitter::allocate(int count) {
  const int first = next_register_;
  next_register_ += count;
  if (next_register_ > std::numeric_limits<Register>::max()) {
    throw BadInput("the rules are too large: one action keeps too many lists and orders at once for this many figures");
  }
  most_registers_ = std::max(most_registers_, next_register_);
  return static_cast<Register>(first);
}

int Emitter::width(Type type) const {
  if (type == Type::keys) return unit_->entities.size();
  return type == Type::group || type == Type::side_group ? unit_->entities.group_words() : 1;
}

Listing Emitter::emit_procedure(int procedure) {
  const Procedure& source = (*unit_->procedures)[procedure];
  labels_.clear();
  open_procedures_ = {procedure};
  next_register_ = 1;
  for (const Ref argument : source.arguments) locals_[argument->k[0]] = {allocate(width(argument->type))};
  stop_label_ = new_label();
  perform(source.body);
  place(stop_label_);
  add({.op = Op::leave});
  for (Line& line : listing_) {
    if (line.yes >= 0) line.yes = labels_[line.yes];
    if (line.no >= 0) line.no = labels_[line.no];
  }
  return std::exchange(listing_, {});
}

void Emitter::emit(Ref node, Sink sink) {
  using Kind = Node::Kind;
  const int mark = next_register_;
  if (node->kind == Kind::declare && node->parts.size() > 1 && is_alias(node->parts[0], node->parts[1])) {
    locals_[node->parts[0]->k[0]] = operand(node->parts[1]);
    return;
  }
  if (node->kind == Kind::declare) {
    const Register reg = allocate(width(node->parts[0]->type));
    if (node->parts.size() > 1) into(node->parts[1], reg);
    locals_[node->parts[0]->k[0]] = {reg};
    return;
  }
  if (node->kind == Kind::sequence) {
    for (const Ref& part : node->parts) &part == &node->parts.back() ? emit(part, sink) : perform(part);
  } else if (node->kind == Kind::choose) {
    emit_choice(node, sink);
  } else if (node->kind == Kind::cases) {
    emit_cases(node, sink);
  } else if (node->type == Type::nothing) {
    emit_statement(node);
  } else if (sink.yes >= 0) {
    emit_condition(node, sink.yes, sink.no);
  } else if (sink.reg != no_register) {
    emit_value(node, sink.reg);
  } else if (!node->pure) {
    emit_value(node, allocate(width(node->type)));
  }
  next_register_ = mark;
}

void Emitter::emit_choice(Ref node, Sink sink) {
  const int end = new_label();
  for (std::size_t index = 0; index + 1 < node->parts.size(); index += 2) {
    const int yes = new_label();
    const int no = new_label();
    branch(node->parts[index], yes, no);
    place(yes);
    emit(node->parts[index + 1], sink);
    jump(end);
    place(no);
  }
  emit(node->parts.back(), sink);
  jump(end);
  place(end);
}

void Emitter::emit_cases(Ref node, Sink sink) {
  const int mark = next_register_;
  const Operand index = operand(node->parts[0]);
  const int count = static_cast<int>(node->parts.size()) - 1;
  add({.op = Op::jump_table, .in = {index.reg}, .k = {static_cast<int>(index.offset), count}});
  next_register_ = mark;
  const int end = new_label();
  for (int option = 0; option < count; ++option) add({.op = Op::option}, nullptr, new_label());
  for (int option = 1; option <= count; ++option) {
    place(end + option);
    emit(node->parts[option], sink);
    jump(end);
  }
  place(end);
}

void Emitter::emit_statement(Ref node) {
  using Kind = Node::Kind;
  switch (node->kind) {
    case Kind::assign: {
      const Register out = locals_[node->parts[0]->k[0]].reg;
      if (width(node->parts[0]->type) > 1)
        return add({.op = Op::copy_group, .out = out, .in = {in_register(node->parts[1])}});
      return copy(operand(node->parts[1]), out, node->parts[1]->origin);
    }
    case Kind::store:
      return emit_store(node);
    case Kind::increase:
      return emit_increase(node);
    case Kind::loop:
      return emit_loop(node);
    case Kind::stop:
      return jump(stop_label_);
    case Kind::call:
      return emit_call(node);
    case Kind::count:
      return emit_count(node);
    default:
      return emit_native(node, {no_register, -1, -1});
  }
}

void Emitter::emit_store(Ref node) {
  const Operand owner = operand(node->parts[0]);
  const Operand value = operand(node->parts[1]);
  add({.op = Op::store,
       .in = {owner.reg, value.reg},
       .k = {node->k[0] + static_cast<int>(owner.offset), static_cast<int>(value.offset)}},
      node->origin);
  for (const WatchList& list : unit_->watch_lists) {
    if (list.attribute != node->k[0]) continue;
    add({.op = Op::enlist, .in = {in_register(owner)}, .k = {list.low, list.high, list.attribute, list.first}});
  }
}

void Emitter::emit_increase(Ref node) {
  const Operand word = address(node);
  Sum sum{.origin = node->origin};
  collect(node->parts[1], 1, sum);
  const bool scaled = sum.terms.size() == 1;
  const Operand amount = scaled ? Operand{in_register(sum.terms[0].node), sum.constant} : emit_sum(sum, no_register);
  add({.op = Op::increase,
       .in = {word.reg, amount.reg},
       .k = {static_cast<int>(word.offset), scaled ? static_cast<int>(sum.terms[0].factor) : 1,
             static_cast<int>(amount.offset)}},
      node->origin);
}

void Emitter::emit_loop(Ref node) {
  const int test = new_label();
  const int body = new_label();
  const int end = new_label();
  place(test);
  branch(node->parts[0], body, end);
  place(body);
  perform(node->parts[1]);
  jump(test);
  place(end);
}

void Emitter::emit_inline(Ref node) {
  const Procedure& callee = (*unit_->procedures)[node->k[0]];
  std::vector<Operand> arguments;
  for (const Ref argument : node->parts) arguments.push_back(operand(argument));
  for (std::size_t index = 0; index < arguments.size(); ++index)
    locals_[callee.arguments[index]->k[0]] = arguments[index];
  const int outer_stop = std::exchange(stop_label_, new_label());
  open_procedures_.push_back(node->k[0]);
  perform(callee.body);
  open_procedures_.pop_back();
  place(std::exchange(stop_label_, outer_stop));
}

// The callee's frame begins after a register for the way back.
void Emitter::emit_call(Ref node) {
  const int callee = node->k[0];
  if (unit_->inlined[callee] && std::ranges::find(open_procedures_, callee) == open_procedures_.end() &&
      open_procedures_.size() < deepest_inlining && listing_.size() < longest_inlined_listing) {
    return emit_inline(node);
  }
  int size = 0;
  for (const Ref argument : node->parts) size += width(argument->type);
  Instruction call{.op = Op::call, .k = {callee, 0, size}};
  if (size <= 3 && size == std::ssize(node->parts)) {
    for (int index = 0; index < size; ++index) call.in[index] = in_register(node->parts[index]);
    call.k[1] = allocate(5) + 1;
  } else {
    call.k[1] = allocate(2) + 1;
    const Register first = consecutive(node->parts, 0);
    for (int index = 0; index < std::min(size, 3); ++index) call.in[index] = static_cast<Register>(first + index);
  }
  add(call, node->origin);
}

void Emitter::emit_count(Ref node) {
  const int counter = node->k[0];
  const int first = unit_->first_rows[counter];
  const bool adds_one = first >= 0 && node->parts[0]->is_constant() && node->parts[0]->value() == 1;
  Sum sum{.origin = node->origin};
  for (std::size_t index = 1; index < node->parts.size(); ++index) {
    collect(node->parts[index], unit_->counters[counter].strides[index - 1], sum);
  }
  if (adds_one && !sum.terms.empty() && sum.terms.back().node->kind == Node::Kind::load) {
    const Term loaded = sum.terms.back();
    sum.terms.pop_back();
    const Operand key = emit_sum(sum, no_register);
    const Operand word = address(loaded.node);
    return add({.op = Op::count_at_load,
                .in = {key.reg, word.reg},
                .k = {first + static_cast<int>(key.offset), static_cast<int>(loaded.factor), spare_row,
                      static_cast<int>(word.offset)}});
  }
  const Operand key = emit_sum(sum, no_register);
  const int offset = static_cast<int>(key.offset);
  if (adds_one)
    return add({.op = key.reg == zero_register ? Op::count : Op::count_at, .in = {key.reg}, .k = {first + offset}});
  const Operand amount = operand(node->parts[0]);
  const Op keyed = amount.reg == zero_register && amount.offset == 1 ? Op::count_keyed : Op::add_keyed;
  add({.op = first >= 0 ? Op::add_at : keyed,
       .in = {key.reg, amount.reg},
       .k = {first >= 0 ? first + offset : counter, offset, static_cast<int>(amount.offset)}},
      node->origin);
}

Register Emitter::consecutive(const Refs& values, std::size_t first) {
  const auto start = static_cast<Register>(next_register_);
  for (std::size_t index = first; index < values.size(); ++index)
    into(values[index], allocate(width(values[index]->type)));
  return start;
}

void Emitter::emit_native(Ref node, Sink sink) {
  Instruction instruction{.op = node->op, .dice = static_cast<std::uint8_t>(node->dice), .out = sink.reg, .k = node->k};
  const std::size_t first = takes_a_member(node->op) ? 1 : 0;
  if (first == 1) instruction.out = locals_[node->parts[0]->k[0]].reg;
  for (std::size_t index = first; index < node->parts.size(); ++index) {
    const Ref part = node->parts[index];
    const int input = static_cast<int>(index - first);
    if (node->op == Op::note || (node->op == Op::roll_on_edges && input == 1)) {
      instruction.in[input] = consecutive(node->parts, index);
      break;
    }
    const Operand value = operand(part);
    const bool absorbed = input == input_offset_by_k0(node->op);
    instruction.in[input] = absorbed ? value.reg : in_register(value, part->origin);
    if (absorbed) instruction.k[0] += static_cast<int>(value.offset);
    if (part->type == Type::figure) instruction.by_figure |= 1U << static_cast<unsigned>(input);
  }
  add(instruction, node->origin, sink.yes, sink.no);
}

}  // namespace sandtable::rules
