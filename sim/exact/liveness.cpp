#include "sim/exact/liveness.hpp"

#include <set>

#include "rules/compile/registers.hpp"

namespace sandtable::sim {

Liveness::Liveness(const rules::Code& code)
    : code_(&code),
      words_(code.frame_size / 64 + 1),
      bits_(code.instructions.size() * words_),
      lists_(code.instructions.size()),
      listed_(code.instructions.size()) {
  for (bool changed = true; changed;) {
    changed = false;
    for (int instruction = static_cast<int>(code.instructions.size()) - 1; instruction >= 0; --instruction) {
      changed = update(instruction) || changed;
    }
  }
}

std::vector<int> Liveness::successors(int instruction) const {
  using rules::Op;
  const rules::Instruction& here = code_->instructions[instruction];
  if (rules::ends_procedure(here.op)) return {};
  if (rules::is_branch(here.op)) return {instruction + here.yes, instruction + here.no};
  if (here.op == Op::jump || here.op == Op::option) return {instruction + here.yes};
  std::vector<int> next{instruction + 1};
  for (int option = 2; here.op == Op::jump_table && option <= here.k[1]; ++option) next.push_back(instruction + option);
  return next;
}

bool Liveness::is_live(int instruction, int reg) const {
  return ((bits_[instruction * words_ + reg / 64] >> (reg % 64)) & 1U) != 0;
}

bool Liveness::update(int instruction) {
  const rules::Instruction& here = code_->instructions[instruction];
  std::vector<std::uint64_t> live(words_);
  for (const int next : successors(instruction)) {
    for (std::size_t word = 0; word < words_; ++word) live[word] |= bits_[next * words_ + word];
  }
  for (int reg = here.out; reg < here.out + rules::output_width(here, code_->entities); ++reg)
    live[reg / 64] &= ~(std::uint64_t{1} << (reg % 64));
  rules::for_each_input(here, code_->entities, [&](int first, int count) {
    for (int reg = first; reg < first + count; ++reg) live[reg / 64] |= std::uint64_t{1} << (reg % 64);
  });
  std::uint64_t* known = &bits_[instruction * words_];
  if (std::equal(live.begin(), live.end(), known)) return false;
  std::ranges::copy(live, known);
  return true;
}

const std::vector<int>& Liveness::live_at(int instruction) {
  for (int reg = 1; !listed_[instruction] && reg < code_->frame_size; ++reg) {
    if (is_live(instruction, reg)) lists_[instruction].push_back(reg);
  }
  listed_[instruction] = true;
  return lists_[instruction];
}

std::vector<int> Liveness::readers_of(int instruction) const {
  const int reg = code_->instructions[instruction].out;
  std::vector<int> readers;
  std::set<int> seen;
  for (std::vector<int> open = successors(instruction); !open.empty();) {
    const int next = open.back();
    open.pop_back();
    if (!is_live(next, reg) || !seen.insert(next).second) continue;
    const rules::Instruction& there = code_->instructions[next];
    if (rules::reads(there, reg, code_->entities)) readers.push_back(next);
    if (rules::writes(there, reg, code_->entities)) continue;
    for (const int after : successors(next)) open.push_back(after);
  }
  return readers;
}

}  // namespace sandtable::sim
