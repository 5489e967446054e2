#include "sim/native/x86/translator.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <span>

namespace sandtable::sim {
namespace {

constexpr std::array saved_registers{held::block, held::frame, held::counts, held::context, held::fuel, held::data};
constexpr int most_machine_stack = 64 * 1024;  // bytes; each call takes 16

x86::Mem lane_counts() { return in_context(offsetof(CallContext, lane) + offsetof(Lane, counts)); }

void pop_all(x86::Assembler& out, std::span<const x86::Gpq> pushed) {
  std::for_each(pushed.rbegin(), pushed.rend(), [&](const x86::Gpq& reg) { out.pop(reg); });
}

}  // namespace

Translator::Translator(const LoadedProgram& program, asmjit::CodeHolder& code)
    : program_(&program),
      out_(&code),
      cache_(out_, *program.code),
      labels_(program.code->instructions.size()),
      give_up_(out_.newLabel()),
      meet_limit_(out_.newLabel()),
      exit_(out_.newLabel()) {
  out_.addEncodingOptions(asmjit::EncodingOptions::kOptimizeForSize);
  for (asmjit::Label& label : labels_) label = out_.newLabel();
}

void Translator::translate() {
  write_entry();
  for (at_ = 0; at_ < std::ssize(labels_); ++at_) write_instruction();
  write_exits();
  for (const auto& write_later : out_of_line_) write_later();
  out_.align(asmjit::AlignMode::kData, 32);
  for (const auto& [values, label] : vectors_) {
    out_.bind(label);
    for (const std::uint32_t value : values) out_.embedUInt32(value);
  }
  for (const auto& [bits, label] : constants_) {
    out_.bind(label);
    out_.embedUInt64(bits);
  }
}

// From here on the machine's stack is a multiple of 16, as a call needs.
void Translator::write_entry() {
  write_arrival(out_);
  for (const x86::Gpq& reg : saved_registers) out_.push(reg);
  out_.push(x86::rax);
  out_.mov(held::context, x86::rdi);
  out_.mov(in_context(offsetof(CallContext, machine_stack_top)), x86::rsp);
  out_.lea(x86::rax, x86::ptr(x86::rsp, -most_machine_stack));
  out_.mov(in_context(offsetof(CallContext, machine_stack_floor)), x86::rax);
  out_.mov(held::block, in_context(offsetof(CallContext, block)));
  out_.mov(held::frame, in_context(offsetof(CallContext, first_frame)));
  out_.mov(held::counts, lane_counts());
  out_.mov(held::fuel, in_status(offsetof(Status, fuel)));
  out_.mov(held::data, program_->data);
}

void Translator::write_exits() {
  out_.bind(meet_limit_);
  out_.cmp(in_status(offsetof(Status, closing), 1), 0);
  give_up_if(Condition::kNotEqual);
  out_.mov(in_status(offsetof(Status, met_limit), 1), 1);
  count(program_->code->limit_row);
  finish_with(program_->code->closing);

  out_.bind(give_up_);
  out_.xor_(x86::eax, x86::eax);
  out_.bind(exit_);
  out_.mov(x86::rsp, in_context(offsetof(CallContext, machine_stack_top)));
  out_.pop(x86::rcx);
  pop_all(out_, saved_registers);
  write_return(out_);
}

void Translator::write_instruction() {
  out_.bind(labels_[at_]);
  cache_.begin_instruction(at_);
  if (here().has(rules::effect::spends)) {
    out_.sub(held::fuel, 1);
    out_.js(meet_limit_);
  }
  if (!rules::visit_operands(here(), [this](auto operands) { return this->write(operands); }))
    write_call_of_interpreter();
  if (rules::falls_through(here())) cache_.leave_for(at_ + 1);
}

void Translator::call_operation(const rules::Instruction& instruction) {
  out_.mov(x86::rdi, held::context);
  out_.mov(x86::rsi, held::frame);
  out_.mov(x86::rdx, &instruction);
  write_call(out_, constant(call_for(instruction)));
  if (instruction.has(rules::effect::counts)) out_.mov(held::counts, lane_counts());  // a new row may move them
  out_.cmp(x86::al, static_cast<int>(CallResult::yes));
  if (instruction.has(rules::effect::faults)) give_up_if(Condition::kUnsignedGT);
}

void Translator::write_call_of_interpreter() {
  cache_.spill(at_);
  call_operation(here());
  if (here().has(rules::effect::branches)) branch(Condition::kEqual);
}

asmjit::Label Translator::slow_path(const asmjit::Label& done) {
  const asmjit::Label start = out_.newLabel();
  out_of_line_.emplace_back([this, start, done, slots = cache_.slots(), &instruction = here()] {
    const auto& cached = RegisterCache::machine_registers;
    out_.bind(start);
    cache_.save(slots);
    for (const x86::Gpq& reg : cached) out_.push(reg);
    call_operation(instruction);
    pop_all(out_, cached);
    out_.jmp(done);
  });
  return start;
}

asmjit::Label Translator::edge_to(int target) {
  cache_.leave_for(target);
  return labels_[target];
}

void Translator::go_to(int target) {
  const asmjit::Label label = edge_to(target);
  if (target != at_ + 1) out_.jmp(label);
}

void Translator::branch(Condition taken) {
  const bool yes_is_next = here().yes == at_ + 1;
  out_.j(yes_is_next ? x86::negateCond(taken) : taken, edge_to(yes_is_next ? here().no : here().yes));
  go_to(yes_is_next ? here().yes : here().no);
}

x86::Mem Translator::constant(std::uint64_t bits, std::uint32_t size) {
  const auto [entry, fresh] = constants_.try_emplace(bits);
  if (fresh) entry->second = out_.newLabel();
  return x86::ptr(entry->second, 0, size);
}

x86::Mem Translator::element(const x86::Gpq& base, std::int64_t first, Register input, std::int64_t offset,
                             std::uint32_t bytes, const x86::Gpq& scratch) {
  const std::optional<std::int64_t> known = cache_.constant(input);
  const std::int64_t displacement = first + (offset + known.value_or(0)) * bytes;
  const std::uint32_t shift = std::countr_zero(bytes);
  if (displacement != static_cast<std::int32_t>(displacement)) {  // a table of very large keys
    cache_.read_into(scratch, input);
    out_.add(scratch, offset);
    return x86::ptr(base, scratch, shift, static_cast<std::int32_t>(first), bytes);
  }
  if (known) return x86::ptr(base, static_cast<std::int32_t>(displacement), bytes);
  return x86::ptr(base, cache_.read(input, scratch), shift, static_cast<std::int32_t>(displacement), bytes);
}

}  // namespace sandtable::sim
