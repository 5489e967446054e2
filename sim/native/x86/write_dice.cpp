// Throws, as sim/streams.hpp and sim/engine/dice.hpp make them.
#include <cstddef>
#include <span>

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
  compare(x86::rdx, o.bound, std::int64_t{o.offset} - o.dice);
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

// While a pool is thrown, the cache is empty and its registers are these.
namespace pool {
constexpr x86::Gpq left = x86::rcx, next = x86::rsi, total = x86::rdi, step = x86::r8;
constexpr std::array best{x86::r9, x86::r10, x86::r11};
}  // namespace pool

// Counts the dice and moves the stream past them. Leaves their number in pool::left, and the pool's number in rdx.
void Translator::begin_pool(const op::roll_pool& o) {
  cache_.read_into(pool::left, o.dice);
  cache_.read_into(x86::rdx, o.number);
  out_.lea(x86::rax, stream(o.thrower, o.stream, x86::rax));
  cache_.spill(at_ + 1);
  out_.cmp(pool::left, rules::most_dice);
  give_up_if(Condition::kSignedGT);
  out_.test(pool::left, pool::left);
  out_.cmovs(pool::left, constant(0));
  count(o.extra);
  out_.add(row(rules::dice_row), pool::left.r32());
  out_.cmp(row(rules::dice_row), rules::largest_number);
  give_up_if(Condition::kUnsignedGT);
  out_.mov(pool::next, x86::qword_ptr(x86::rax));
  out_.mov(pool::step, constant(stream_step));
  out_.mov(pool::total, pool::step);
  out_.imul(pool::total, pool::left);
  out_.add(x86::qword_ptr(x86::rax), pool::total);
  out_.add(pool::next, in_status(offsetof(Status, dice_key)));
}

// Each face is in rdx, counted from 0.
void Translator::for_each_die(int faces, const std::function<void()>& use_face) {
  const asmjit::Label loop = out_.newLabel();
  const asmjit::Label done = out_.newLabel();
  out_.test(pool::left, pool::left);
  out_.jz(done);
  out_.bind(loop);
  out_.add(pool::next, pool::step);
  out_.mov(x86::rax, pool::next);
  scramble();
  out_.mul(constant(faces));
  use_face();
  out_.sub(pool::left, 1);
  out_.jnz(loop);
  out_.bind(done);
}

// The best so far are kept in order. For the lowest they are complemented, so that 0 stands for none either way.
void Translator::keep_best_faces(const op::roll_pool& o, int kept) {
  const bool lowest = static_cast<rules::Pool>(o.reading) == rules::Pool::keep_lowest;
  const auto best = std::span(pool::best).first(kept);
  for (const x86::Gpq& face : best) out_.xor_(face.r32(), face.r32());
  for_each_die(o.faces, [&] {
    out_.add(x86::edx, 1);
    if (lowest) out_.neg(x86::edx);
    for (const x86::Gpq& face : best) {
      out_.mov(x86::eax, face.r32());
      out_.cmp(x86::edx, x86::eax);
      out_.cmova(face.r32(), x86::edx);
      out_.cmova(x86::edx, x86::eax);
    }
  });
  out_.xor_(pool::total.r32(), pool::total.r32());
  for (const x86::Gpq& face : best)
    out_.emit(lowest ? x86::Inst::kIdSub : x86::Inst::kIdAdd, pool::total.r32(), face.r32());
}

bool Translator::write(op::roll_pool o) {
  using rules::Pool;
  const auto reading = static_cast<Pool>(o.reading);
  const bool keeps = reading == Pool::keep_highest || reading == Pool::keep_lowest;
  const std::int64_t kept = cache_.constant(o.number).value_or(0);
  if (keeps && (kept < 1 || kept > std::ssize(pool::best))) return false;
  begin_pool(o);
  if (keeps) {
    keep_best_faces(o, static_cast<int>(kept));
  } else if (reading == Pool::sum) {
    out_.mov(pool::total, pool::left);
    for_each_die(o.faces, [&] { out_.add(pool::total, x86::rdx); });
  } else {
    // The faces under the bound are those that miss, or for count_at_most those that hit.
    const bool at_most = reading == Pool::count_at_most;
    const x86::Gpq bound = pool::best[0];
    out_.lea(bound, x86::ptr(x86::rdx, at_most ? 0 : -1));
    out_.test(bound, bound);
    out_.cmovs(bound, constant(0));
    at_most ? out_.mov(pool::total, 0) : out_.mov(pool::total, pool::left);
    for_each_die(o.faces, [&] {
      out_.cmp(x86::rdx, bound);
      at_most ? out_.adc(pool::total, 0) : out_.sbb(pool::total, 0);
    });
  }
  give(o.result, pool::total);
  return true;
}

}  // namespace sandtable::sim
