// Jumps, procedures and the allowance of steps. A procedure is a machine call, so that its return is predicted.
#include <cstddef>

#include "sim/native/x86/translator.hpp"

namespace sandtable::sim {

bool Translator::write(op::jump /*o*/) {
  go_to(here().yes);
  return true;
}

bool Translator::write(op::jump_table o) {
  // A few comparisons are settled sooner than a jump through memory.
  if (constexpr int few = 5; o.options <= few) {
    const x86::Gpq index = cache_.read(o.index, x86::rax);
    for (int option = 1; option < o.options; ++option) {
      out_.cmp(index, option - 1 - o.offset);
      out_.je(edge_to((&here())[option].yes));
    }
    out_.jmp(edge_to((&here())[o.options].yes));
    return true;
  }
  const asmjit::Label table = out_.newLabel();
  std::vector<asmjit::Label> targets;
  cache_.read_into(x86::rax, o.index);
  for (int option = 1; option <= o.options; ++option) targets.push_back(edge_to((&here())[option].yes));
  if (o.offset != 0) out_.add(x86::rax, o.offset);
  out_.lea(x86::rdx, x86::ptr(table));
  out_.movsxd(x86::rax, x86::dword_ptr(x86::rdx, x86::rax, 2));
  out_.add(x86::rax, x86::rdx);
  out_.jmp(x86::rax);
  out_of_line_.emplace_back([this, table, targets = std::move(targets)] {
    out_.align(asmjit::AlignMode::kData, 4);
    out_.bind(table);
    for (const asmjit::Label& target : targets) out_.embedLabelDelta(target, table, 4);
  });
  return true;
}

// All are read before any is written, since a tail call writes over its own frame.
void Translator::pass_arguments(std::array<Register, 3> arguments, int count, Register frame) {
  const std::array carriers{x86::rax, x86::rcx, x86::rdx};
  const int passed = std::min(count, 3);
  for (int index = 0; index < passed; ++index) cache_.read_into(carriers[index], arguments[index]);
  if (here().has(rules::effect::calls)) cache_.spill(at_);
  for (int index = 0; index < passed; ++index) out_.mov(RegisterCache::in_frame(frame + 1 + index), carriers[index]);
}

bool Translator::write(op::call o) {
  out_.lea(x86::rax, RegisterCache::in_frame(o.frame));
  out_.cmp(x86::rax, in_context(offsetof(CallContext, last_frame)));
  give_up_if(Condition::kUnsignedGT);
  out_.cmp(x86::rsp, in_context(offsetof(CallContext, machine_stack_floor)));
  give_up_if(Condition::kUnsignedLT);
  pass_arguments({o.first, o.second, o.third}, o.arguments, o.frame);
  out_.mov(RegisterCache::in_frame(o.frame + rules::zero_register), 0);
  out_.push(held::frame);
  out_.add(held::frame, o.frame * 8);
  out_.call(labels_[o.procedure]);
  out_.pop(held::frame);
  return true;
}

bool Translator::write(op::tail_call o) {
  pass_arguments({o.first, o.second, o.third}, o.arguments, 0);
  out_.jmp(labels_[o.procedure]);
  return true;
}

bool Translator::write(op::leave /*o*/) {
  out_.ret();
  return true;
}

void Translator::finish_with(int procedure) {
  const bool closing = procedure == program_->code->closing;
  out_.mov(in_status(offsetof(Status, closing), 1), static_cast<int>(closing));
  if (closing) out_.mov(held::fuel, program_->closing_steps);
  out_.mov(x86::rsp, in_context(offsetof(CallContext, machine_stack_top)));
  out_.mov(held::frame, in_context(offsetof(CallContext, first_frame)));
  out_.jmp(labels_[procedure]);
}

bool Translator::write(op::finish o) {
  finish_with(o.procedure);
  return true;
}

bool Translator::write(op::halt o) {
  out_.mov(in_status(offsetof(Status, probe), 4), cache_.read(o.probe, x86::rax).r32());
  out_.mov(x86::eax, 1);
  out_.jmp(exit_);
  return true;
}

// Leaves the sign flag set if the game had not so many steps.
void Translator::charge_steps() {
  out_.sub(held::fuel, program_->step_limit + 1);
  out_.add(in_status(offsetof(Status, game_fuel)), held::fuel);
  out_.mov(held::fuel, program_->step_limit);
}

bool Translator::write(op::refuel /*o*/) {
  charge_steps();
  out_.js(meet_limit_);
  return true;
}

bool Translator::write(op::lend_steps o) {
  give(o.left, held::fuel);
  out_.mov(held::fuel, lent_steps);
  return true;
}

bool Translator::write(op::restore_steps o) {
  cache_.read_into(held::fuel, o.left);
  return true;
}

bool Translator::write(op::next_turn o) {
  const x86::Mem turn = word(rules::zero_register, o.turn);
  out_.cmp(turn, o.limit);
  out_.jge(edge_to(here().no));
  charge_steps();
  out_.cmovs(held::fuel, constant(0));
  out_.add(turn, 1);
  count(o.extra);
  go_to(here().yes);
  return true;
}

bool Translator::write(op::require_somebody o) {
  out_.cmp(cache_.read(o.member, x86::rax), program_->entities.nobody());
  give_up_if(Condition::kEqual);
  return true;
}

bool Translator::write(op::no_row /*o*/) {
  out_.jmp(give_up_);
  return true;
}

}  // namespace sandtable::sim
