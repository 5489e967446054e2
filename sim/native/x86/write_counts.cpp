// Adding to the rows of the game's lane.
#include <cstddef>

#include "sim/native/x86/translator.hpp"

namespace sandtable::sim {

void Translator::count(std::int32_t number) {
  if (number != rules::spare_row) out_.add(row(number), 1);
}

// The address may use rdx.
void Translator::add_checked(const x86::Mem& total, Register amount, std::int32_t offset) {
  const x86::Gpq value = read_number(amount, offset, x86::rcx, x86::rax);
  out_.movsxd(x86::rax, total);
  out_.add(x86::rax, value);
  check_number(x86::rax);
  out_.mov(total, x86::eax);
}

bool Translator::write(op::count o) {
  for (const std::int32_t number : {o.first, o.second, o.third, o.fourth}) count(number);
  return true;
}

bool Translator::write(op::count_at o) {
  out_.add(element(held::counts, 0, o.key, o.row, 4, x86::rax), 1);
  count(o.extra);
  return true;
}

bool Translator::write(op::count_at_load o) {
  begin_sum(o.key, 1, o.row);
  out_.movsxd(x86::rcx, word(o.owner, o.word));
  add_product(x86::rcx, o.stride);
  out_.add(x86::dword_ptr(held::counts, x86::rax, 2), 1);
  count(o.extra);
  return true;
}

bool Translator::write(op::add_at o) {
  add_checked(element(held::counts, 0, o.key, o.row, 4, x86::rdx), o.amount, o.offset);
  return true;
}

// As RowIndex::find, for a key that has a near row already.
bool Translator::write(op::add_keyed o) {
  using NearRows = RowIndex::NearRows;
  const int near = o.counter * static_cast<int>(sizeof(NearRows));
  begin_sum(o.key, 1, o.key_offset);
  cache_.read(o.amount, x86::rcx);  // now, so that both paths end with the same registers cached
  const asmjit::Label done = out_.newLabel();
  const asmjit::Label slow = slow_path(done);
  out_.cqo();
  out_.add(x86::rax, x86::rax);
  out_.xor_(x86::rax, x86::rdx);
  out_.mov(x86::rdx, in_context(offsetof(CallContext, near_rows)));
  out_.cmp(x86::rax, x86::qword_ptr(x86::rdx, near + static_cast<int>(offsetof(NearRows, size))));
  out_.jae(slow);
  out_.mov(x86::rdx, x86::qword_ptr(x86::rdx, near + static_cast<int>(offsetof(NearRows, rows))));
  out_.mov(x86::edx, x86::dword_ptr(x86::rdx, x86::rax, 2));
  out_.test(x86::edx, x86::edx);
  out_.jz(slow);
  add_checked(x86::dword_ptr(held::counts, x86::rdx, 2), o.amount, o.offset);
  out_.bind(done);
  return true;
}

}  // namespace sandtable::sim
