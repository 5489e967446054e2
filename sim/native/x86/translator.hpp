// Writes x86-64 for a program, one instruction after another. The common operations are written out; any other
// becomes a call of the interpreter's function for it, so a new operation needs nothing here.
#pragma once

#include <asmjit/x86.h>

#include <cstdint>
#include <functional>
#include <map>
#include <vector>

#include "sim/engine/loaded_program.hpp"
#include "sim/engine/pools.hpp"
#include "sim/native/x86/calls.hpp"
#include "sim/native/x86/convention.hpp"
#include "sim/native/x86/register_cache.hpp"

namespace sandtable::sim {

namespace op = rules::op;

// It returns whether it played the game to its end.
using GameFunction = bool (*)(CallContext*);

inline x86::Mem in_context(std::size_t offset) { return x86::qword_ptr(held::context, static_cast<int>(offset)); }
inline x86::Mem in_status(std::size_t offset, std::uint32_t bytes = 8) {
  return x86::ptr(held::block, static_cast<int>(offset), bytes);
}

class Translator {
 public:
  Translator(const LoadedProgram& program, asmjit::CodeHolder& code);

  // Writes a GameFunction.
  void translate();

 private:
  using Register = rules::Register;
  using Condition = x86::CondCode;

  // translator.cpp
  void write_entry();
  void write_exits();
  void write_instruction();
  void write_call_of_interpreter();
  void call_operation(const rules::Instruction& instruction);
  // A place out of line that has the interpreter's function do the instruction, and then goes to `done`.
  asmjit::Label slow_path(const asmjit::Label& done);
  [[nodiscard]] const rules::Instruction& here() const { return program_->code->instructions[at_]; }
  asmjit::Label edge_to(int target);
  void go_to(int target);
  void branch(Condition taken);
  void give_up_if(Condition condition) { out_.j(condition, give_up_); }
  x86::Mem constant(std::uint64_t bits, std::uint32_t size = 8);
  // base[input + offset], of elements of that many bytes, counted from byte `first`.
  x86::Mem element(const x86::Gpq& base, std::int64_t first, Register input, std::int64_t offset, std::uint32_t bytes,
                   const x86::Gpq& scratch);
  x86::Mem word(Register owner, std::int32_t first, const x86::Gpq& scratch = x86::rdx) {
    return element(held::block, StateLayout::memory, owner, first, 4, scratch);
  }
  static x86::Mem row(std::int32_t number) { return x86::dword_ptr(held::counts, number * 4); }

  // Each of these returns whether it wrote the instruction out. If not, it wrote nothing.
  template <typename Operands>
  bool write(Operands /*o*/) {
    return false;
  }

  // write_flow.cpp
  bool write(op::jump o);
  static bool write(op::option /*o*/) { return true; }
  bool write(op::jump_table o);
  bool write(op::call o);
  bool write(op::tail_call o);
  bool write(op::leave o);
  bool write(op::finish o);
  bool write(op::halt o);
  static bool write(op::spend /*o*/) { return true; }
  bool write(op::refuel o);
  bool write(op::lend_steps o);
  bool write(op::restore_steps o);
  bool write(op::next_turn o);
  bool write(op::require_somebody o);
  bool write(op::no_row o);
  void pass_arguments(std::array<Register, 3> arguments, int count, Register frame);
  void finish_with(int procedure);
  void charge_steps();

  // write_numbers.cpp
  bool write(op::copy o);
  bool write(op::constant o);
  bool write(op::linear o);
  bool write(op::multiply o);
  bool write(op::divide o) { return write_division(o.result, o.left, o.right, o.offset, false); }
  bool write(op::remainder o) { return write_division(o.result, o.left, o.right, o.offset, true); }
  bool write(op::minimum o) { return write_extreme(o.result, o.left, o.right, o.offset, Condition::kSignedLT); }
  bool write(op::maximum o) { return write_extreme(o.result, o.left, o.right, o.offset, Condition::kSignedGT); }
  bool write(op::lookup o);
  bool write(op::extend_key o);
  bool write(op::load o);
  bool write(op::linear_load o);
  bool write(op::store o);
  bool write(op::increase o);
  bool write(op::store_if_zero o);
  bool write(op::clear_if_zero o);
  bool write(op::if_between o);
  bool write(op::if_load_between o);
  bool write(op::if_at_most o);
  bool write(op::if_equal o);
  bool write_division(Register result, Register left, Register right, std::int32_t offset, bool remainder);
  bool write_extreme(Register result, Register left, Register right, std::int32_t offset, Condition left_wins);
  void give(Register result, const x86::Gpq& value) { out_.mov(cache_.write(result), value); }
  void check_number(const x86::Gpq& value, const x86::Gpq& scratch = x86::rcx);
  x86::Gpq read_number(Register input, std::int32_t offset, const x86::Gpq& scratch, const x86::Gpq& other_scratch);
  void add_product(const x86::Gpq& value, std::int32_t factor);
  void add_term(Register input, std::int32_t factor);
  void begin_sum(Register input, std::int32_t factor, std::int32_t addend);
  void compare(const x86::Gpq& left, Register right, std::int64_t offset);
  Condition compare_between(const asmjit::Operand& value, std::int32_t low, std::int32_t high);

  // write_dice.cpp
  bool write(op::roll o);
  bool write(op::if_roll_at_most o);
  bool write(op::roll_on_edges o);
  bool write(op::roll_lookup o);
  bool write(op::roll_pool o);
  bool write(op::roll_dice o);
  template <typename Operands>
  void throw_plain_dice(const Operands& o);
  x86::Mem stream(Register thrower, std::int32_t first, const x86::Gpq& scratch);
  void draw_bits(const x86::Mem& position);
  void scramble();
  void begin_pool(const op::roll_pool& o);
  void keep_best_faces(const op::roll_pool& o, int kept);
  void load_faces(const x86::Gpq& set, const rules::DieTest& test, const op::roll_dice& o, int faces);
  void throw_simple_dice(const SimplePool& simple, int faces, bool may_reroll);
  void for_each_die(int faces, const std::function<void()>& use_face);

  // write_networks.cpp
  bool write(op::consult o);
  asmjit::Label network_routine(int policy, const rules::MenuLayout& menu);

  // write_counts.cpp
  bool write(op::count o);
  bool write(op::count_at o);
  bool write(op::count_at_load o);
  bool write(op::add_at o);
  bool write(op::add_keyed o);
  void count(std::int32_t number);
  void add_checked(const x86::Mem& total, Register amount, std::int32_t offset);

  // write_groups.cpp
  bool write(op::pick o) { return write_pick(o.result, o.viewer, o.base, std::nullopt); }
  bool write(op::pick_listed o) { return write_pick(o.result, o.viewer, o.base, o.list); }
  bool write(op::copy_group o);
  bool write(op::enlist o);
  bool write(op::keep_listed o);
  bool write(op::drop o);
  bool write(op::size o);
  bool write(op::if_member o);
  bool write(op::take_first o);
  bool write(op::count_members o);
  bool write(op::take_random o);
  bool write(op::enqueue o);
  bool write(op::take_next o);
  bool write_pick(Register result, Register viewer, int base, std::optional<int> list);
  [[nodiscard]] x86::Mem watch_list(int first) const;
  [[nodiscard]] bool groups_are_one_word() const { return program_->group_words == 1; }

  // write_places.cpp
  bool write(op::position o);
  bool write(op::range o);
  bool write(op::if_walk_within o);
  bool write(op::if_inside o);
  bool write(op::put o);
  bool write(op::advance o);
  x86::Mem position(Register figure);
  x86::Mem region(std::int32_t place);
  void load_point(const x86::Xmm& target, std::int32_t place);
  void square_distance(std::int32_t from, std::int32_t to);
  void square_difference();
  void load_spot(const x86::Xmm& at, const x86::Gpq& region_id, std::int32_t place);
  void move_figure(Register figure, const x86::Xmm& at, const x86::Gpd& region_id);

  // write_scans.cpp
  bool write(op::keep_where o);
  bool write(op::keep_within o);
  bool write(op::keep_by_walk o);
  bool write(op::nearest o);
  [[nodiscard]] bool can_scan() const;
  [[nodiscard]] int scan_lanes() const;
  [[nodiscard]] x86::Vec lanes(int id) const;
  x86::Mem lane_constants(const std::function<std::uint32_t(int lane)>& value);
  void begin_scan(std::int32_t centre);
  void load_reach(Register reach, std::int32_t offset, const asmjit::Label& done);
  [[nodiscard]] x86::Mem scanned_word(Register group) const;
  void scan(Register group, const std::function<void(int first_lane)>& visit, const std::function<void()>& end_word);
  void filter(Register group, const std::function<void(int first_lane)>& test,
              const std::function<void()>& end_word = {});
  void square_ranges(int first_lane);
  void end_scan();

  const LoadedProgram* program_;
  x86::Assembler out_;
  RegisterCache cache_;
  const asmjit::CpuFeatures::X86& features_ = asmjit::CpuInfo::host().features().x86();
  std::vector<asmjit::Label> labels_;  // by instruction
  asmjit::Label give_up_, meet_limit_, exit_;
  std::map<std::uint64_t, asmjit::Label> constants_;
  std::map<std::vector<std::uint32_t>, asmjit::Label> vectors_;
  std::map<int, asmjit::Label> networks_;  // by policy
  std::vector<std::function<void()>> out_of_line_;
  int at_ = 0;
};

}  // namespace sandtable::sim
