// Throws, as sim/streams.hpp and sim/engine/dice.hpp make them.
#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>

#include "sim/native/x86/translator.hpp"
#include "sim/streams.hpp"

namespace sandtable::sim {

x86::Mem Translator::stream(Register thrower, std::int32_t first, const x86::Gpq& scratch) {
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

// Into rax, from the stream at that place.
void Translator::draw_bits(const x86::Mem& position) {
  out_.mov(x86::rax, constant(stream_step));
  out_.add(x86::rax, position);
  out_.mov(position, x86::rax);
  out_.add(x86::rax, in_status(offsetof(Status, dice_key)));
  scramble();
}

// Leaves in rdx the total less one for each die.
template <typename Operands>
void Translator::throw_plain_dice(const Operands& o) {
  draw_bits(stream(o.thrower, o.stream, x86::rcx));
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
    const x86::Gpq& bound = pool::best[0];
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

// One bit of `set` for each face that fits, from bit 0. Its input is in the frame.
void Translator::load_faces(const x86::Gpq& set, const rules::DieTest& test, const op::roll_dice& o, int faces) {
  if (test.values.empty() || test.values[0].input < 0) {
    out_.mov(set, fitting_faces({}, test, faces) >> 1U);
    return;
  }
  const bool at_least = test.kind == rules::DieTest::Kind::at_least;
  out_.mov(x86::rcx, RegisterCache::in_frame(o.inputs + test.values[0].input));
  out_.sub(x86::rcx, at_least ? 1 : 0);
  out_.cmovs(x86::rcx, constant(0));
  out_.cmp(x86::rcx, faces);
  out_.cmovg(x86::rcx, constant(faces));
  out_.mov(set, -1);
  out_.shl(set, x86::cl);
  if (!at_least) out_.not_(set);
}

// Above its 32 bits, the total also counts the dice to throw again, and above those the dice that explosions add.
void Translator::throw_simple_dice(const SimplePool& simple, int faces, bool may_reroll) {
  constexpr std::uint64_t one_again = std::uint64_t{1} << 32U;
  constexpr std::uint64_t one_added = std::uint64_t{1} << 48U;
  const auto replace_if_in = [&](const x86::Gpq& set, std::uint64_t value) {
    out_.bt(set, x86::rdx);
    out_.cmovc(x86::rax, constant(value));
  };
  out_.add(row(rules::dice_row), pool::left.r32());
  for_each_die(faces, [&] {
    out_.xor_(x86::eax, x86::eax);
    if (simple.exploding != nullptr) replace_if_in(pool::best[1], one_added);
    if (simple.counted != nullptr) out_.bt(pool::best[2], x86::rdx);
    simple.counted != nullptr ? out_.adc(x86::rax, 0) : out_.lea(x86::rax, x86::ptr(x86::rax, x86::rdx, 0, 1));
    if (may_reroll) replace_if_in(pool::best[0], one_again);
    out_.add(pool::total, x86::rax);
  });
}

// As throw_by_sets in sim/engine/pools.cpp.
bool Translator::write(op::roll_dice o) {
  const rules::DicePool& described = program_->code->pools.pools[o.pool];
  const rules::LikeDice& dice = described.dice[0];
  const std::optional<SimplePool> simple = as_simple(described, dice.faces.input < 0 ? dice.faces.constant : 0);
  if (!simple || dice.count.constant > rules::most_dice) return false;
  const std::array tests{simple->rerolled, simple->exploding, simple->counted};
  const auto lists_an_input = [](const rules::DieTest* test) {
    return test != nullptr && test->kind == rules::DieTest::Kind::among &&
           std::ranges::any_of(test->values, [](rules::PoolNumber face) { return face.input >= 0; });
  };
  if (std::ranges::any_of(tests, lists_an_input)) return false;

  const x86::Mem position = stream(o.thrower, o.stream, x86::rcx);
  out_.mov(x86::rax, constant(stream_step));
  out_.add(x86::rax, position);
  out_.mov(position, x86::rax);
  out_.add(x86::rax, in_status(offsetof(Status, dice_key)));
  cache_.spill(at_);
  scramble();
  out_.mov(pool::next, x86::rax);
  out_.mov(pool::step, constant(stream_step));
  const int faces = dice.faces.constant;
  for (std::size_t test = 0; test < tests.size(); ++test) {
    if (tests[test] != nullptr) load_faces(pool::best[test], *tests[test], o, faces);
  }
  if (dice.count.input < 0) {
    out_.mov(pool::left, std::max(dice.count.constant, 0));
  } else {
    out_.mov(pool::left, RegisterCache::in_frame(o.inputs + dice.count.input));
    out_.cmp(pool::left, rules::most_dice);
    give_up_if(Condition::kSignedGT);
    out_.test(pool::left, pool::left);
    out_.cmovs(pool::left, constant(0));
  }

  out_.xor_(pool::total.r32(), pool::total.r32());
  throw_simple_dice(*simple, faces, simple->rerolled != nullptr);
  const x86::Gpq& rounds = pool::best[0];
  const asmjit::Label round = out_.newLabel();
  const asmjit::Label done = out_.newLabel();
  out_.mov(rounds, 1 + rules::most_explosions);
  out_.bind(round);
  out_.mov(pool::left, pool::total);
  out_.shr(pool::left, 32);
  out_.jz(done);
  out_.movzx(pool::left.r32(), pool::left.r16());
  throw_simple_dice(*simple, faces, false);
  if (simple->exploding != nullptr) {
    out_.mov(x86::rax, pool::total);
    out_.shr(x86::rax, 48);
    out_.shl(x86::rax, 32);
    out_.mov(pool::total.r32(), pool::total.r32());
    out_.or_(pool::total, x86::rax);
    out_.sub(rounds, 1);
    out_.jnz(round);
  }
  out_.bind(done);
  out_.cmp(row(rules::dice_row), rules::largest_number);
  give_up_if(Condition::kUnsignedGT);
  out_.mov(cache_.write(o.result).r32(), pool::total.r32());
  return true;
}

}  // namespace sandtable::sim
