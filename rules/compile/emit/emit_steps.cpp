#include <algorithm>
#include <utility>

#include "rules/compile/emit/emitter.hpp"
#include "rules/compile/registers.hpp"

namespace sandtable::rules {
namespace {

constexpr std::size_t deepest_inlining = 12;
constexpr std::size_t longest_inlining = 12'000;  // instructions
constexpr int most_registers = 1 << 16;
constexpr int register_arguments = 3;  // that a call copies itself

// A local that never changes, and is something else that never changes plus a constant, needs no register.
bool is_alias(Ref local, Ref value) {
  if (local->changes || value->kind != Node::Kind::add || !value->parts[1]->is_constant()) return false;
  const Ref base = value->parts[0];
  const bool bounded = value->low > -largest_number && value->high < largest_number;
  return bounded && (base->kind == Node::Kind::load || (base->kind == Node::Kind::local && !base->changes));
}

}  // namespace

int Emitter::new_label() {
  labels_.push_back(-1);
  return static_cast<int>(labels_.size()) - 1;
}

void Emitter::place(int label) { labels_[label] = static_cast<int>(code_.size()); }

void Emitter::add(Instruction instruction, const Syntax* origin, int yes, int no) {
  instruction.yes = yes;
  instruction.no = no;
  if (sources_->empty() || sources_->back().rule != rule_ || sources_->back().origin != origin)
    sources_->push_back({rule_, origin});
  instruction.source = static_cast<int>(sources_->size()) - 1;
  code_.push_back(instruction);
}

Register Emitter::allocate(int count) {
  const int first = next_register_;
  next_register_ += count;
  if (next_register_ > most_registers) {
    throw BadInput("the rules are too large: one action keeps too many lists and orders at once for this many figures");
  }
  most_registers_ = std::max(most_registers_, next_register_);
  return first;
}

Instructions Emitter::emit_procedure(int procedure) {
  const Procedure& source = (*unit_->procedures)[procedure];
  labels_.clear();
  open_procedures_ = {procedure};
  next_register_ = 1;
  for (const Ref argument : source.arguments) locals_[argument->k[0]] = {allocate(width(argument->type))};
  stop_label_ = new_label();
  perform(source.body);
  place(stop_label_);
  add(op::leave{});
  for (Instruction& instruction : code_) {
    if (instruction.yes >= 0) instruction.yes = labels_[instruction.yes];
    if (instruction.no >= 0) instruction.no = labels_[instruction.no];
  }
  return std::exchange(code_, {});
}

void Emitter::emit(Ref node, Sink sink) {
  using Kind = Node::Kind;
  const int mark = next_register_;
  const Syntax* const outer_rule = std::exchange(rule_, node->rule != nullptr ? node->rule : rule_);
  if (node->kind == Kind::declare) {
    emit_declaration(node);
  } else if (node->kind == Kind::sequence) {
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
  rule_ = outer_rule;
  if (node->kind != Kind::declare) next_register_ = mark;
}

void Emitter::emit_declaration(Ref node) {
  const Ref local = node->parts[0];
  if (node->parts.size() > 1 && is_alias(local, node->parts[1])) {
    locals_[local->k[0]] = operand(node->parts[1]);
    return;
  }
  const Register reg = allocate(width(local->type));
  if (node->parts.size() > 1) into(node->parts[1], reg);
  locals_[local->k[0]] = {reg};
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
  add(op::jump_table{.index = index.reg, .offset = index.small_offset(), .options = count});
  next_register_ = mark;
  const int end = new_label();
  for (int option = 0; option < count; ++option) add(op::option{}, nullptr, new_label());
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
      if (node->parts[0]->type == Type::dice) return into(node->parts[1], out);
      if (width(node->parts[0]->type) > 1)
        return add(op::copy_group{.result = out, .group = in_register(node->parts[1])});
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
      return emit_operation(node, {no_register, -1, -1});
  }
}

void Emitter::emit_store(Ref node) {
  const Operand owner = operand(node->parts[0]);
  const Operand value = operand(node->parts[1]);
  add(op::store{.owner = owner.reg,
                .word = node->k[0] + owner.small_offset(),
                .value = value.reg,
                .offset = value.small_offset()},
      node->origin);
  update_watch_lists(node->k[0], owner);
}

void Emitter::update_watch_lists(int attribute, Operand owner) {
  for (const WatchList& list : unit_->watch_lists) {
    if (list.attribute != attribute) continue;
    add(op::enlist{
        .figure = in_register(owner), .word = list.attribute, .low = list.low, .high = list.high, .list = list.first});
  }
}

void Emitter::emit_increase(Ref node) {
  const Operand owner = operand(node->parts[0]);
  Sum sum{.origin = node->origin};
  collect(node->parts[1], 1, sum);
  const bool scaled = sum.terms.size() == 1;
  const Operand amount = scaled ? Operand{in_register(sum.terms[0].node), sum.constant} : emit_sum(sum, no_register);
  if (amount.reg != zero_register || amount.offset != 0) {
    add(op::increase{.owner = owner.reg,
                     .word = node->k[0] + owner.small_offset(),
                     .amount = amount.reg,
                     .factor = scaled ? static_cast<int>(sum.terms[0].factor) : 1,
                     .addend = amount.small_offset()},
        node->origin);
  }
  update_watch_lists(node->k[0], owner);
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

// The callee's frame begins after a register for the return address.
void Emitter::emit_call(Ref node) {
  const int callee = node->k[0];
  if (unit_->inlined[callee] && std::ranges::find(open_procedures_, callee) == open_procedures_.end() &&
      open_procedures_.size() < deepest_inlining && code_.size() < longest_inlining) {
    return emit_inline(node);
  }
  int size = 0;
  for (const Ref argument : node->parts) size += width(argument->type);
  op::call call{.procedure = callee, .arguments = size};
  const std::array copied{&call.first, &call.second, &call.third};
  if (size <= register_arguments && size == std::ssize(node->parts)) {
    for (int index = 0; index < size; ++index) *copied[index] = in_register(node->parts[index]);
    call.frame = allocate(2 + register_arguments) + 1;
  } else {
    call.frame = allocate(2) + 1;
    const Register first = consecutive(node->parts, 0);
    for (int index = 0; index < std::min(size, register_arguments); ++index) *copied[index] = first + index;
    call.rest = first + register_arguments;
    call.rest_count = std::max(0, size - register_arguments);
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
    return add(op::count_at_load{.key = key.reg,
                                 .row = first + key.small_offset(),
                                 .owner = word.reg,
                                 .word = word.small_offset(),
                                 .stride = static_cast<int>(loaded.factor)});
  }
  const Operand key = emit_sum(sum, no_register);
  const int row = first + key.small_offset();
  if (adds_one && key.reg == zero_register) return add(op::count{.first = row});
  if (adds_one) return add(op::count_at{.key = key.reg, .row = row});
  const Operand amount = operand(node->parts[0]);
  if (first >= 0)
    return add(op::add_at{.key = key.reg, .row = row, .amount = amount.reg, .offset = amount.small_offset()},
               node->origin);
  add(op::add_keyed{.counter = counter,
                    .key = key.reg,
                    .key_offset = key.small_offset(),
                    .amount = amount.reg,
                    .offset = amount.small_offset()},
      node->origin);
}

Register Emitter::consecutive(const Refs& values, std::size_t first) {
  const Register start = next_register_;
  for (std::size_t index = first; index < values.size(); ++index)
    into(values[index], allocate(width(values[index]->type)));
  return start;
}

void Emitter::emit_operation(Ref node, Sink sink) {
  Instruction instruction = node->instruction;
  const auto described = info(instruction.op).operands();
  std::size_t part = 0;
  for (std::size_t at = 0; at < described.size(); ++at) {
    const Role role = described[at].role;
    const Role next = at + 1 < described.size() ? described[at + 1].role : Role::constant;
    std::int32_t& slot = instruction.operands[at];
    if (!is_register(role)) continue;
    if (!is_read(role)) {
      slot = instruction.has(effect::branches) ? locals_[node->parts[part++]->k[0]].reg : sink.reg;
    } else if (role == Role::inputs) {
      slot = consecutive(node->parts, part);
      instruction.operands[at + 1] = static_cast<int>(node->parts.size() - part);
    } else if (role == Role::place) {
      slot = place_operand(node->parts[part++]);
    } else if (role == Role::input && (next == Role::offset || next == Role::stream)) {
      const Operand value = operand(node->parts[part++]);
      slot = value.reg;
      instruction.operands[at + 1] += value.small_offset();
    } else {
      slot = in_register(node->parts[part++]);
    }
  }
  add(instruction, node->origin, sink.yes, sink.no);
}

}  // namespace sandtable::rules
