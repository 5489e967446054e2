// Arithmetic, memory and comparisons. Sums are built up in rax.
#include <bit>

#include "sim/native/x86/translator.hpp"

namespace sandtable::sim {

using rules::largest_number;
using rules::zero_register;

void Translator::check_number(const x86::Gpq& value, const x86::Gpq& scratch) {
  out_.lea(scratch, x86::ptr(value, largest_number));
  out_.cmp(scratch, constant(std::uint64_t{2} * largest_number));
  give_up_if(Condition::kUnsignedGT);
}

// Either alone is within bounds.
x86::Gpq Translator::read_number(Register input, std::int32_t offset, const x86::Gpq& scratch,
                                 const x86::Gpq& other_scratch) {
  if (offset == 0) return cache_.read(input, scratch);
  if (input == zero_register) {
    out_.mov(scratch, offset);
  } else {
    out_.lea(scratch, x86::ptr(cache_.read(input, scratch), offset));
    check_number(scratch, other_scratch);
  }
  return scratch;
}

void Translator::add_product(const x86::Gpq& value, std::int32_t factor) {
  if (factor == -1) {
    out_.sub(x86::rax, value);
  } else if (factor == 1 || factor == 2 || factor == 4 || factor == 8) {
    out_.lea(x86::rax, x86::ptr(x86::rax, value, std::countr_zero(static_cast<unsigned>(factor))));
  } else {
    out_.imul(x86::rcx, value, factor);
    out_.add(x86::rax, x86::rcx);
  }
}

void Translator::add_term(Register input, std::int32_t factor) {
  if (input != zero_register && factor != 0) add_product(cache_.read(input, x86::rcx), factor);
}

void Translator::begin_sum(Register input, std::int32_t factor, std::int32_t addend) {
  if (factor == 1 && input != zero_register) {
    out_.lea(x86::rax, x86::ptr(cache_.read(input, x86::rax), addend));
    return;
  }
  out_.mov(x86::rax, addend);
  add_term(input, factor);
}

bool Translator::write(op::copy o) {
  const std::optional<std::int64_t> known = cache_.constant(o.value);
  const x86::Gpq value = cache_.read(o.value, x86::rax);
  out_.mov(cache_.write(o.result, known), value);
  return true;
}

bool Translator::write(op::constant o) {
  const auto value = std::bit_cast<std::int64_t>(std::array{o.low_bits, o.high_bits});
  out_.mov(cache_.write(o.result, value), value);
  return true;
}

bool Translator::write(op::linear o) {
  begin_sum(o.left, o.left_factor, o.addend);
  add_term(o.right, o.right_factor);
  check_number(x86::rax);
  give(o.result, x86::rax);
  return true;
}

bool Translator::write(op::linear_load o) {
  begin_sum(o.left, o.left_factor, o.addend);
  out_.movsxd(x86::rcx, word(o.owner, o.word));
  add_product(x86::rcx, o.right_factor);
  check_number(x86::rax);
  give(o.result, x86::rax);
  return true;
}

bool Translator::write(op::multiply o) {
  cache_.read_into(x86::rax, o.left);
  out_.imul(x86::rax, cache_.read(o.right, x86::rcx));
  check_number(x86::rax);
  give(o.result, x86::rax);
  return true;
}

bool Translator::write_division(Register result, Register left, Register right, std::int32_t offset, bool remainder) {
  if (right != zero_register || offset <= 0) {
    out_.mov(x86::rcx, read_number(right, offset, x86::rcx, x86::rdx));
    out_.test(x86::ecx, x86::ecx);
    give_up_if(Condition::kZero);
    cache_.read_into(x86::rax, left);
    out_.cdq();
    out_.idiv(x86::ecx);
    out_.movsxd(cache_.write(result), remainder ? x86::edx : x86::eax);
    return true;
  }
  // By a constant: multiply by its reciprocal (Granlund and Montgomery, 1994).
  const int shift = 31 + static_cast<int>(std::bit_width(static_cast<std::uint32_t>(offset - 1)));
  cache_.read_into(x86::rcx, left);
  out_.mov(x86::rax, (std::int64_t{1} << shift) / offset + 1);
  out_.imul(x86::rax, x86::rcx);
  out_.cqo();
  out_.sar(x86::rax, shift);
  out_.sub(x86::rax, x86::rdx);
  if (remainder) {
    out_.imul(x86::rax, x86::rax, -offset);
    out_.add(x86::rax, x86::rcx);
  }
  give(result, x86::rax);
  return true;
}

bool Translator::write_extreme(Register result, Register left, Register right, std::int32_t offset,
                               Condition left_wins) {
  const x86::Gpq other = read_number(right, offset, x86::rcx, x86::rdx);
  cache_.read_into(x86::rax, left);
  out_.cmp(x86::rax, other);
  out_.cmov(x86::negateCond(left_wins), x86::rax, other);
  give(result, x86::rax);
  return true;
}

bool Translator::write(op::lookup o) {
  const x86::Mem cell = element(held::data, 0, o.key, o.table, 4, x86::rax);
  out_.movsxd(cache_.write(o.result), cell);
  return true;
}

bool Translator::write(op::extend_key o) {
  cache_.read_into(x86::rax, o.key);
  if (o.most == o.least + 1) {
    const x86::Gpq value = cache_.read(o.value, x86::rdx);
    out_.lea(x86::rcx, x86::ptr(x86::rax, o.stride));
    out_.cmp(value, o.least);
    out_.cmovg(x86::rax, x86::rcx);
  } else {
    cache_.read_into(x86::rdx, o.value);
    out_.xor_(x86::ecx, x86::ecx);
    out_.sub(x86::rdx, o.least);
    out_.cmovl(x86::rdx, x86::rcx);
    out_.mov(x86::ecx, o.most - o.least);
    out_.cmp(x86::rdx, x86::rcx);
    out_.cmovg(x86::rdx, x86::rcx);
    add_product(x86::rdx, o.stride);
  }
  give(o.result, x86::rax);
  return true;
}

bool Translator::write(op::load o) {
  const x86::Mem value = word(o.owner, o.word);
  out_.movsxd(cache_.write(o.result), value);
  return true;
}

bool Translator::write(op::store o) {
  if (o.value == zero_register) {
    out_.mov(word(o.owner, o.word), o.offset);
    return true;
  }
  const x86::Gpq value = read_number(o.value, o.offset, x86::rax, x86::rcx);
  out_.mov(word(o.owner, o.word), value.r32());
  return true;
}

bool Translator::write(op::increase o) {
  const x86::Mem total = word(o.owner, o.word);
  out_.movsxd(x86::rax, total);
  add_term(o.amount, o.factor);
  if (o.addend != 0) out_.add(x86::rax, o.addend);
  check_number(x86::rax);
  out_.mov(total, x86::eax);
  return true;
}

bool Translator::write(op::store_if_zero o) {
  const x86::Mem held = word(zero_register, o.word);
  begin_sum(o.value, 1, o.offset);
  out_.mov(x86::ecx, held);
  out_.test(x86::ecx, x86::ecx);
  out_.cmovz(x86::ecx, x86::eax);
  out_.mov(held, x86::ecx);
  return true;
}

bool Translator::write(op::clear_if_zero o) {
  if (o.length > 32) return false;
  const asmjit::Label done = out_.newLabel();
  out_.cmp(word(zero_register, o.guard), 0);
  out_.jne(done);
  for (int index = 0; index < o.length; ++index) out_.mov(word(zero_register, o.first + index), 0);
  out_.bind(done);
  return true;
}

// The value has 32 bits, in a register or in memory.
x86::CondCode Translator::compare_between(const asmjit::Operand& value, std::int32_t low, std::int32_t high) {
  const auto compared = [&](std::int32_t bound, Condition holds) {
    out_.emit(x86::Inst::kIdCmp, value, bound);
    return holds;
  };
  if (low == high) return compared(low, Condition::kEqual);
  if (low == 0) return compared(high, Condition::kUnsignedLE);
  if (low <= -largest_number) return compared(high, Condition::kSignedLE);
  if (high >= largest_number) return compared(low, Condition::kSignedGE);
  out_.emit(x86::Inst::kIdMov, x86::eax, value);
  out_.sub(x86::eax, low);
  out_.cmp(x86::eax, static_cast<std::int32_t>(static_cast<std::uint32_t>(high) - low));
  return Condition::kUnsignedLE;
}

void Translator::compare(const x86::Gpq& left, Register right, std::int64_t offset) {
  const std::optional<std::int64_t> known = cache_.constant(right);
  if (known && *known + offset == static_cast<std::int32_t>(*known + offset)) {
    out_.cmp(left, *known + offset);
  } else if (offset == 0) {
    out_.cmp(left, cache_.read(right, x86::rcx));
  } else {
    out_.mov(x86::rcx, offset);
    if (right != zero_register) out_.emit(x86::Inst::kIdAdd, x86::rcx, cache_.operand(right));
    out_.cmp(left, x86::rcx);
  }
}

bool Translator::write(op::if_between o) {
  branch(compare_between(cache_.read(o.value, x86::rax).r32(), o.low, o.high));
  return true;
}

bool Translator::write(op::if_load_between o) {
  branch(compare_between(word(o.owner, o.word), o.low, o.high));
  return true;
}

bool Translator::write(op::if_at_most o) {
  compare(cache_.read(o.left, x86::rax), o.right, o.offset);
  branch(Condition::kSignedLE);
  return true;
}

bool Translator::write(op::if_equal o) {
  compare(cache_.read(o.left, x86::rax), o.right, o.offset);
  branch(Condition::kEqual);
  return true;
}

}  // namespace sandtable::sim
