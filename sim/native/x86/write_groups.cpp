// Groups. Most have up to 64 entities, and are one register.
#include <cstddef>

#include "sim/engine/dice.hpp"
#include "sim/engine/groups.hpp"
#include "sim/native/x86/translator.hpp"

namespace sandtable::sim {

x86::Mem Translator::watch_list(int first) const {
  return x86::qword_ptr(held::block, static_cast<int>(program_->start.layout().watch_lists) + first * 8);
}

bool Translator::write_pick(Register result, Register viewer, int base, std::optional<int> list) {
  if (!groups_are_one_word()) return false;
  const std::int64_t first = program_->base_group_index(base);
  if (const std::optional<std::int64_t> known = cache_.constant(viewer)) {
    out_.mov(x86::rax, program_->base_groups[first + program_->code->memory[*known]]);
  } else {
    out_.mov(x86::eax, word(viewer, 0));
    out_.mov(x86::rcx, program_->base_groups.data());
    out_.mov(x86::rax, x86::qword_ptr(x86::rcx, x86::rax, 3, static_cast<int>(first) * 8));
  }
  if (list) out_.and_(x86::rax, watch_list(*list));
  give(result, x86::rax);
  return true;
}

bool Translator::write(op::copy_group o) { return groups_are_one_word() && write(op::copy{o.result, o.group}); }

bool Translator::write(op::enlist o) {
  const x86::Gpq figure = cache_.read(o.figure, x86::rcx);
  const Condition listed = compare_between(word(o.figure, o.word), o.low, o.high);
  out_.set(listed, x86::al);
  out_.movzx(x86::eax, x86::al);
  out_.mov(x86::rcx, figure);
  x86::Mem list = watch_list(o.list);
  if (!groups_are_one_word()) {
    out_.mov(x86::edx, x86::ecx);
    out_.shr(x86::edx, 6);
    list.setIndex(x86::rdx, 3);
  }
  // His bit is turned over if it differs.
  out_.shl(x86::rax, x86::cl);
  out_.xor_(x86::rax, list);
  out_.shr(x86::rax, x86::cl);
  out_.and_(x86::eax, 1);
  out_.shl(x86::rax, x86::cl);
  out_.xor_(list, x86::rax);
  return true;
}

bool Translator::write(op::keep_listed o) {
  if (!groups_are_one_word()) return false;
  cache_.read_into(x86::rax, o.group);
  out_.and_(x86::rax, watch_list(o.list));
  give(o.group, x86::rax);
  return true;
}

bool Translator::write(op::drop o) {
  if (!groups_are_one_word()) return false;
  cache_.read_into(x86::rax, o.group);
  out_.btr(x86::rax, cache_.read(o.member, x86::rcx));
  give(o.group, x86::rax);
  return true;
}

bool Translator::write(op::size o) {
  if (!groups_are_one_word() || !features_.hasPOPCNT()) return false;
  const x86::Gpq members = cache_.read(o.group, x86::rax);
  out_.popcnt(cache_.write(o.result), members);
  return true;
}

bool Translator::write(op::if_member o) {
  if (!groups_are_one_word()) return false;
  const x86::Gpq members = cache_.read(o.group, x86::rax);
  out_.bt(members, cache_.read(o.member, x86::rcx));
  branch(Condition::kC);
  return true;
}

// A processor without tzcnt reads it as bsf, which is the same for a word that is not empty.
bool Translator::write(op::take_first o) {
  if (!groups_are_one_word()) return false;
  const x86::Gpq members = cache_.read(o.group, x86::rdx);
  out_.lea(x86::rax, x86::ptr(members, -1));
  out_.and_(x86::rax, members);
  out_.tzcnt(x86::rcx, members);
  out_.test(members, members);
  give(o.group, x86::rax);
  give(o.member, x86::rcx);
  branch(Condition::kNotZero);
  return true;
}

bool Translator::write(op::count_members o) {
  if (!groups_are_one_word() || !features_.hasPOPCNT()) return false;
  out_.popcnt(x86::rax, cache_.read(o.group, x86::rax));
  give(o.result + census_root, x86::rax);
  return true;
}

// As draw_index and take_nth_member. With one member left it draws too, but leaves the stream where it was.
bool Translator::write(op::take_random o) {
  if (!features_.hasBMI2()) return false;
  const x86::Gpq count = x86::rsi;
  const x86::Gpq slot = x86::rdi;
  const x86::Gpq next = x86::r8;
  const x86::Gpq index = x86::rdx;
  const x86::Mem position = x86::qword_ptr(x86::r9);
  const x86::Mem root = RegisterCache::in_frame(o.census + census_root);
  out_.lea(x86::rax, stream(o.thrower, o.stream, x86::rax));
  cache_.spill(at_);
  out_.mov(count, root);
  out_.test(count, count);
  out_.jz(edge_to(here().no));
  out_.mov(x86::r9, x86::rax);
  out_.mov(next, constant(stream_step));
  out_.add(next, position);
  out_.mov(x86::rax, next);
  out_.add(x86::rax, in_status(offsetof(Status, dice_key)));
  scramble();
  out_.mul(count);
  out_.cmp(x86::rax, constant(doubtful_product));
  give_up_if(Condition::kUnsignedGE);
  out_.sub(count, 1);
  out_.cmovz(next, position);
  out_.mov(position, next);
  out_.mov(root, count);

  const auto leaves = static_cast<int>(census_leaves(program_->group_words));
  if (leaves > 1) out_.mov(slot, census_root);
  for (int level = 1; level < leaves; level *= 2) {
    const x86::Mem node = x86::qword_ptr(held::frame, slot, 3, o.census * 8);
    out_.add(slot, slot);
    out_.mov(x86::rax, index);
    out_.sub(x86::rax, node);
    out_.cmovae(index, x86::rax);
    out_.sbb(slot, -1);
    out_.sub(node, 1);
  }
  const x86::Mem members =
      leaves == 1 ? RegisterCache::in_frame(o.group) : x86::qword_ptr(held::frame, slot, 3, (o.group - leaves) * 8);
  out_.xor_(x86::eax, x86::eax);
  out_.bts(x86::rax, index);
  out_.pdep(x86::rax, x86::rax, members);
  out_.xor_(members, x86::rax);
  out_.tzcnt(x86::rax, x86::rax);
  if (leaves > 1) {
    out_.shl(slot, 6);
    out_.lea(x86::rax, x86::ptr(x86::rax, slot, 0, -64 * leaves));
  }
  give(o.member, x86::rax);
  go_to(here().yes);
  return true;
}

// A queue stays in the frame, since only operations that work there use it.
bool Translator::write(op::enqueue o) {
  cache_.read_into(x86::rax, o.key);
  out_.shl(x86::rax, 32);
  out_.add(x86::rax, INT32_MAX);
  out_.sub(x86::rax, cache_.read(o.member, x86::rcx));
  out_.mov(x86::rdx, RegisterCache::in_frame(o.queue));
  out_.add(x86::rdx, 1);
  out_.mov(RegisterCache::in_frame(o.queue), x86::rdx);
  out_.mov(x86::qword_ptr(held::frame, x86::rdx, 3, o.queue * 8), x86::rax);
  return true;
}

bool Translator::write(op::take_next o) {
  out_.mov(x86::rdx, RegisterCache::in_frame(o.queue));
  out_.sub(x86::rdx, 1);
  out_.js(edge_to(here().no));
  out_.mov(RegisterCache::in_frame(o.queue), x86::rdx);
  out_.mov(cache_.write(o.member), x86::qword_ptr(held::frame, x86::rdx, 3, (o.queue + 1) * 8));
  go_to(here().yes);
  return true;
}

}  // namespace sandtable::sim
