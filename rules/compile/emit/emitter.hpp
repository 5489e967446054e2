// Turns one procedure of the intermediate form into instructions. Registers are handed out like a stack.
// Control flow is in emit_steps.cpp, formulas in emit_values.cpp.
#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "rules/compile/emit/passes.hpp"
#include "rules/compile/ir.hpp"

namespace sandtable::rules {

// What all the procedures of a program share.
struct Unit {
  const std::deque<Procedure>* procedures = nullptr;
  std::vector<bool> inlined;  // by procedure
  std::vector<CounterLayout> counters;
  std::vector<int> first_rows;  // by counter; -1 if its rows are made in play
  std::vector<WatchList> watch_lists;
  Entities entities;
  int locals = 0;
};

class Emitter {
 public:
  Emitter(const Unit& unit, std::vector<InstructionSource>& sources)
      : unit_(&unit), sources_(&sources), locals_(unit.locals) {}

  Instructions emit_procedure(int procedure);
  [[nodiscard]] int frame_size() const { return most_registers_; }

 private:
  struct Operand {
    Register reg = zero_register;
    std::int64_t offset = 0;

    [[nodiscard]] std::int32_t small_offset() const { return static_cast<std::int32_t>(offset); }
  };
  // Where a node's value goes: nowhere, into a register, or into the choice of two labels.
  struct Sink {
    Register reg = no_register;
    int yes = -1, no = -1;
  };
  struct Term {
    Ref node;
    std::int64_t factor;
  };
  struct Sum {
    std::vector<Term> terms;
    std::int64_t constant = 0;
    const Syntax* origin = nullptr;
  };

  int new_label();
  void place(int label);
  void add(Instruction instruction, const Syntax* origin = nullptr, int yes = -1, int no = -1);
  void jump(int label) { add(op::jump{}, nullptr, label); }
  Register allocate(int count = 1);
  [[nodiscard]] int width(Type type) const { return unit_->entities.width(type); }

  void emit(Ref node, Sink sink);
  void perform(Ref node) { emit(node, {no_register, -1, -1}); }
  void into(Ref node, Register reg) { emit(node, {reg, -1, -1}); }
  void branch(Ref node, int yes, int no) { emit(node, {no_register, yes, no}); }
  void emit_declaration(Ref node);
  void emit_choice(Ref node, Sink sink);
  void emit_cases(Ref node, Sink sink);
  void emit_statement(Ref node);
  void emit_loop(Ref node);
  void emit_call(Ref node);
  void emit_inline(Ref node);
  void emit_count(Ref node);
  void emit_store(Ref node);
  void update_watch_lists(int attribute, Operand owner);
  void emit_increase(Ref node);
  void emit_operation(Ref node, Sink sink);
  Register consecutive(const Refs& values, std::size_t first);

  Operand operand(Ref node);
  Operand address(Ref node);
  Operand stream_of(Ref roll);
  std::int32_t place_operand(Ref node);
  Register in_register(Operand value, const Syntax* origin = nullptr);
  Register in_register(Ref node) { return in_register(operand(node), node->origin); }
  void copy(Operand value, Register out, const Syntax* origin);
  void emit_value(Ref node, Register out);
  bool emit_roll_lookup(Ref node, Register out);
  static void collect(Ref node, std::int64_t factor, Sum& sum);
  Operand emit_sum(const Sum& sum, Register out);
  void emit_condition(Ref node, int yes, int no);
  void emit_between(Ref value, std::int64_t low, std::int64_t high, int yes, int no);
  bool emit_fused_bound(Ref value, Operand bound, int yes, int no);

  const Unit* unit_;
  std::vector<InstructionSource>* sources_;
  const Syntax* rule_ = nullptr;
  std::vector<Operand> locals_;
  Instructions code_;
  std::vector<int> labels_;
  std::vector<int> open_procedures_;
  int stop_label_ = -1;
  int next_register_ = 0, most_registers_ = 0;
};

}  // namespace sandtable::rules
