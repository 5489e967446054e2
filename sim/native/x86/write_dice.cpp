// Throws, as sim/streams.hpp and sim/engine/dice.hpp make them.
#include <cstddef>

#include "sim/native/x86/translator.hpp"
#include "sim/streams.hpp"

namespace sandtable::sim {

x86::Mem Translator::stream(Register thrower, std::int32_t first, x86::Gpq scratch) {
  return element(held::block, static_cast<std::int64_t>(program_->start.layout().streams), thrower, first, 8, scratch);
}

// Of rax, with the help of rdx.
void Translator::scramble() {
  for (std::size_t round = 0; round < scramble_shifts.size(); ++round) {
    out_.mov(x86::rdx, x86::rax);
    out_.shr(x86::rdx, scramble_shifts[round]);
    out_.xor_(x86::rax, x86::rdx);
    if (round < scramble_factors.size()) out_.imul(x86::rax, constant(scramble_factors[round]));
  }
}

// Leaves in rdx the total less one for each die.
template <typename Operands>
void Translator::throw_plain_dice(const Operands& o) {
  const x86::Mem position = stream(o.thrower, o.stream, x86::rcx);
  out_.mov(x86::rax, constant(stream_step));
  out_.add(x86::rax, position);
  out_.mov(position, x86::rax);
  out_.add(x86::rax, in_status(offsetof(Status, dice_key)));
  scramble();
  for (int die = 0; die < o.dice; ++die) {
    if (die > 0) out_.mov(x86::rcx, x86::rdx);
    out_.mul(constant(o.faces));
    if (die > 0) out_.add(x86::rdx, x86::rcx);
  }
  out_.add(row(rules::dice_row), o.dice);
  count(o.extra);
}

bool Translator::write(op::roll o) {
  throw_plain_dice(o);
  out_.lea(cache_.write(o.result), x86::ptr(x86::rdx, o.dice));
  return true;
}

bool Translator::write(op::if_roll_at_most o) {
  throw_plain_dice(o);
  out_.add(x86::rdx, o.dice);
  compare(x86::rdx, o.bound, o.offset);
  branch(Condition::kSignedLE);
  return true;
}

bool Translator::write(op::roll_on_edges o) {
  throw_plain_dice(o);
  out_.add(x86::rdx, o.dice);
  out_.mov(x86::eax, o.edge_count);
  for (int edge = o.edge_count - 1; edge >= 0; --edge) {
    compare(x86::rdx, o.edges + edge, 0);
    out_.mov(x86::ecx, edge);
    out_.cmovle(x86::eax, x86::ecx);
  }
  give(o.result, x86::rax);
  return true;
}

bool Translator::write(op::roll_lookup o) {
  throw_plain_dice(o);
  out_.lea(x86::rax, element(held::data, std::int64_t{4} * o.dice, o.shift, o.table, 4, x86::rax));
  out_.movsxd(cache_.write(o.result), x86::dword_ptr(x86::rax, x86::rdx, 2));
  return true;
}

// Sums and counts need no face to be kept, so they are one short loop.
bool Translator::write(op::roll_pool o) {
  using rules::Pool;
  const auto reading = static_cast<Pool>(o.reading);
  if (reading == Pool::keep_highest || reading == Pool::keep_lowest) return false;
  const x86::Gpq left = x86::rcx;
  const x86::Gpq next = x86::rsi;
  const x86::Gpq total = x86::rdi;
  const x86::Gpq bound = x86::r8;
  cache_.read_into(left, o.dice);
  cache_.read_into(x86::rdx, o.number);
  out_.lea(x86::rax, stream(o.thrower, o.stream, x86::rax));
  cache_.spill(at_ + 1);
  out_.cmp(left, rules::most_dice);
  give_up_if(Condition::kSignedGT);
  out_.test(left, left);
  out_.cmovs(left, constant(0));
  count(o.extra);
  out_.add(row(rules::dice_row), left.r32());
  out_.cmp(row(rules::dice_row), rules::largest_number);
  give_up_if(Condition::kUnsignedGT);

  // The faces are counted from 0, and those under `bound` are the ones that miss, or for count_at_most that hit.
  out_.lea(bound, x86::ptr(x86::rdx, reading == Pool::count_at_least ? -1 : 0));
  out_.test(bound, bound);
  out_.cmovs(bound, constant(0));
  out_.mov(next, x86::qword_ptr(x86::rax));
  out_.mov(x86::r9, constant(stream_step));
  out_.mov(x86::rdx, x86::r9);
  out_.imul(x86::rdx, left);
  out_.add(x86::qword_ptr(x86::rax), x86::rdx);
  out_.add(next, in_status(offsetof(Status, dice_key)));
  reading == Pool::count_at_most ? out_.mov(total, 0) : out_.mov(total, left);

  const asmjit::Label loop = out_.newLabel();
  const asmjit::Label done = out_.newLabel();
  out_.test(left, left);
  out_.jz(done);
  out_.bind(loop);
  out_.add(next, x86::r9);
  out_.mov(x86::rax, next);
  scramble();
  out_.mul(constant(o.faces));
  if (reading == Pool::sum) {
    out_.add(total, x86::rdx);
  } else {
    out_.cmp(x86::rdx, bound);
    reading == Pool::count_at_most ? out_.adc(total, 0) : out_.sbb(total, 0);
  }
  out_.sub(left, 1);
  out_.jnz(loop);
  out_.bind(done);
  give(o.result, total);
  return true;
}

}  // namespace sandtable::sim
