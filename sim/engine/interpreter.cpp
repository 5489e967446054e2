#include "sim/engine/interpreter.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "sim/engine/processor.hpp"
#include "sim/engine/sampler.hpp"

namespace sandtable::sim {
namespace {

namespace effect = rules::effect;

// The Host for a game whose throws are settled outside it.
class GivenOutcome {
 public:
  GivenOutcome(Observer& observer, std::optional<int> given)
      : observer_(&observer), outcome_(given.value_or(0)), unused_(given.has_value()) {}

  bool has_outcome() { return std::exchange(unused_, false); }
  [[nodiscard]] int outcome(const Throw& /*asked*/, std::uint64_t /*position*/, std::uint64_t /*key*/) const {
    return outcome_;
  }
  PoolOutcome outcome(const PoolThrow& /*asked*/, std::uint64_t /*position*/, std::uint64_t /*key*/,
                      std::int64_t* keep) const {
    if (keep == nullptr) return {outcome_};
    const std::span<const std::int64_t> dice = observer_->kept_dice(outcome_);
    std::fill_n(keep, rules::most_kept_faces, 0);
    std::copy_n(dice.begin(), std::min<std::size_t>(dice.size(), rules::most_kept_faces), keep);
    return {static_cast<int>(dice.size())};
  }
  template <typename Decide>
  [[nodiscard]] int decision(const Decide& /*decide*/) const {
    return outcome_;
  }
  void add(std::int64_t row, std::int32_t amount) {
    if (row != rules::spare_row) observer_->add(row, amount);
  }
  bool add_checked(std::int64_t row, std::int32_t amount) { return observer_->add(row, amount); }
  int row(RowId id) { return observer_->row(id); }
  void note(int number, const std::int64_t* values) { observer_->note(number, values); }

 private:
  Observer* observer_;
  int outcome_;
  bool unused_;
};

struct NoHost {};

// Were slow operations inlined, the loop would have no registers left for the quick ones.
// NOLINTBEGIN(readability-non-const-parameter): the processor writes to the frame
template <typename Operands, typename Host>
[[gnu::noinline, gnu::flatten]] auto process_apart(const LoadedProgram& program, std::byte* block, std::int64_t* frame,
                                                   const rules::Instruction* at, Host host) {
  return Processor<Host>({program, block, frame, at}, host).run(at->as<Operands>());
}
// NOLINTEND(readability-non-const-parameter)

// Runs one instruction. Each has an Executor of its own, which the compiler can then keep in registers.
template <typename Host>
class Executor {
 public:
  Executor(const OperandReader& reader, const rules::Instruction* code, GameState& state, Host host)
      : state_(&state), code_(code), cpu_(reader, host) {}

  [[nodiscard]] Processor<Host>& cpu() { return cpu_; }

  // Whether the game goes on.
  template <typename Operands>
  bool step(const Operands& o) {
    if constexpr (rules::has_effect(Operands::code, effect::throws)) {
      if (!cpu_.host().has_outcome()) return false;
    }
    if constexpr (rules::has_effect(Operands::code, effect::spends)) {
      if (--cpu_.status().fuel < 0) [[unlikely]] {
        meet_limit();
        return true;
      }
    }
    run(o);
    return Operands::code != rules::Op::halt;
  }

 private:
  template <typename Operands>
  void run(const Operands& o) {
    if constexpr (rules::has_effect(Operands::code, effect::branches)) {
      branch(process(o));
    } else {
      process(o);
      go_on();
    }
  }

  template <typename Operands>
  auto process(const Operands& o) {
    if constexpr (!rules::has_effect(Operands::code, effect::slow)) {
      return cpu_.run(o);
    } else if constexpr (rules::has_effect(Operands::code, effect::throws | effect::counts | effect::narrates)) {
      return process_apart<Operands>(cpu_.program(), state_->block(), cpu_.frame(), cpu_.at(), cpu_.host());
    } else {
      return process_apart<Operands>(cpu_.program(), state_->block(), cpu_.frame(), cpu_.at(), NoHost{});
    }
  }

  void run(const op::jump& /*o*/) { go_to(cpu_.at()->yes); }
  void run(const op::option& /*o*/) { go_to(cpu_.at()->yes); }
  void run(const op::jump_table& o) { go_to(cpu_.at()[1 + cpu_.reg(o.index) + o.offset].yes); }

  void run(const op::call& o) {
    if (cpu_.frame() + o.frame > state_->last_frame()) [[unlikely]] {
      const std::int64_t frame = cpu_.frame() - state_->stack();
      if (!state_->reserve_frame(frame + o.frame)) return meet_limit();
      cpu_.enter_frame(state_->stack() + frame);
    }
    std::int64_t* callee = cpu_.frame() + o.frame;
    callee[-1] = here();
    callee[rules::zero_register] = 0;
    enter(o, callee);
  }
  void run(const op::tail_call& o) { enter(o, cpu_.frame()); }
  void run(const op::leave& /*o*/) {
    const rules::Instruction* call = code_ + cpu_.frame()[-1];
    cpu_.enter_frame(cpu_.frame() - call->as<op::call>().frame);
    cpu_.go_to(call + 1);
  }
  void run(const op::finish& o) { finish_with(o.procedure); }
  void run(const op::halt& o) { cpu_.status().probe = static_cast<std::int32_t>(cpu_.reg(o.probe)); }

  void run(const op::spend& /*o*/) { go_on(); }
  void run(const op::refuel& /*o*/) {
    if (!refuel()) [[unlikely]]
      return meet_limit();
    go_on();
  }
  void run(const op::next_turn& o) {
    std::int32_t& turn = cpu_.memory()[o.turn];
    if (turn >= o.limit) return go_to(cpu_.at()->no);
    if (!refuel()) cpu_.status().fuel = 0;
    ++turn;
    cpu_.host().add(o.extra, 1);
    go_to(cpu_.at()->yes);
  }

  template <typename Call>
  void enter(const Call& call, std::int64_t* callee) {
    const std::array arguments{cpu_.reg(call.first), cpu_.reg(call.second), cpu_.reg(call.third)};
    callee[1] = arguments[0];
    callee[2] = arguments[1];
    callee[3] = arguments[2];
    cpu_.enter_frame(callee);
    go_to(call.procedure);
  }

  // Charges the game for the steps just used, and one more. False if it had not so many.
  bool refuel() {
    Status& status = cpu_.status();
    status.game_fuel -= cpu_.program().step_limit - status.fuel + 1;
    status.fuel = cpu_.program().step_limit;
    return status.game_fuel >= 0;
  }

  void finish_with(int procedure) {
    Status& status = cpu_.status();
    status.closing = procedure == cpu_.program().code->closing;
    if (status.closing) status.fuel = cpu_.program().closing_steps;
    cpu_.enter_frame(state_->stack());
    go_to(procedure);
  }

  void meet_limit() {
    const rules::Code& code = *cpu_.program().code;
    cpu_.require(!cpu_.status().closing, Fault::Kind::too_many_steps);
    cpu_.status().met_limit = true;
    cpu_.host().add(code.limit_row, 1);
    finish_with(code.closing);
  }

  [[nodiscard]] std::int32_t here() const { return static_cast<std::int32_t>(cpu_.at() - code_); }
  void go_to(int instruction) { cpu_.go_to(code_ + instruction); }
  void go_on() { cpu_.go_to(cpu_.at() + 1); }
  void branch(bool taken) {
    if (taken) return go_to(cpu_.at()->yes);
    go_to(cpu_.at()->no);
  }

  GameState* state_;
  const rules::Instruction* code_;
  Processor<Host> cpu_;
};

// The loop's own variables are passed one by one: the compiler would keep a struct or a closure of them in memory.
template <typename Operands, typename Host>
[[gnu::always_inline]] inline bool execute(const LoadedProgram& program, GameState& state, std::byte* block,
                                           const rules::Instruction* code, const rules::Instruction*& at,
                                           std::int64_t*& frame, Host& host) {
  Executor<Host> executor({program, block, frame, at}, code, state, host);
  const bool goes_on = executor.step(at->as<Operands>());
  at = executor.cpu().at();
  frame = executor.cpu().frame();
  host = executor.cpu().host();
  return goes_on;
}

template <typename Host>
[[gnu::flatten]] Stopped interpret(const LoadedProgram& program, GameState& state, Host host) {
  const rules::Instruction* const code = program.code->instructions.data();
  const rules::Instruction* at = code + state.status().next;
  std::int64_t* frame = state.stack() + state.status().frame;
  std::byte* const block = state.block();
#define SANDTABLE_NO_OPERAND(role, name)
#ifdef __wasm__
  // WebAssembly cannot jump to an address, so a table of labels would only add a step to the switch.
#define SANDTABLE_CASE(name, ...)                                              \
  case rules::Op::name:                                                        \
    goes_on = execute<op::name>(program, state, block, code, at, frame, host); \
    break;
  for (bool goes_on = true; goes_on;) {
    switch (at->op) {
      SANDTABLE_OPERATIONS(SANDTABLE_CASE, SANDTABLE_NO_OPERAND)
      default:
        __builtin_unreachable();
    }
  }
#else
  // Unlike a switch, a table of labels lets the compiler end each operation with a jump of its own to the next, which
  // the processor predicts far better.
#define SANDTABLE_ADDRESS(name, ...) &&run_##name,
#define SANDTABLE_CASE(name, ...)                                                         \
  run_##name : goes_on = execute<op::name>(program, state, block, code, at, frame, host); \
  continue;
  static const std::array<const void*, rules::operations.size()> labels{
      SANDTABLE_OPERATIONS(SANDTABLE_ADDRESS, SANDTABLE_NO_OPERAND)};
  for (bool goes_on = true; goes_on;) {
    goto* labels[static_cast<std::size_t>(at->op)];
    SANDTABLE_OPERATIONS(SANDTABLE_CASE, SANDTABLE_NO_OPERAND)
  }
#undef SANDTABLE_ADDRESS
#endif
#undef SANDTABLE_CASE
#undef SANDTABLE_NO_OPERAND
  state.status().next = static_cast<std::int32_t>(at - code);
  state.status().frame = static_cast<std::int32_t>(frame - state.stack());
  if (at->op == rules::Op::ask) return Stopped::at_choice;
  return at->op == rules::Op::halt ? Stopped::at_end : Stopped::at_throw;
}

}  // namespace

void play_to_end(const LoadedProgram& program, GameState& state, Lane lane) {
  interpret(program, state, Sampler{lane});
}

Stopped play_to_throw(const LoadedProgram& program, GameState& state, Observer& observer, std::optional<int> outcome) {
  return interpret(program, state, GivenOutcome(observer, outcome));
}

rules::Decision pending_decision(const LoadedProgram& program, const GameState& state,
                                 std::vector<std::int32_t>* table) {
  const rules::Code& code = *program.code;
  if (table != nullptr) table->resize(table_size(code, state.memory()));
  return read_menu(code, state.memory(), state.points(), state.memory()[code.menus.first + rules::menu_choice],
                   table != nullptr ? table->data() : nullptr);
}

std::vector<std::uint32_t> pending_weights(const LoadedProgram& program, const GameState& state) {
  const rules::Instruction& here = program.code->instructions[state.status().next];
  if (here.op == rules::Op::draw_weighted) {
    const std::int32_t* first = program.data + here.as<op::draw_weighted>().weights;
    return {first, first + here.as<op::draw_weighted>().count};
  }
  const rules::Policy& policy = *program.code->menus.policies[state.registers()[here.as<op::consult>().policy]];
  std::vector<std::int32_t> table;
  const rules::Decision decision = pending_decision(program, state, policy.reads_table() ? &table : nullptr);
  std::vector<std::uint32_t> weights(decision.options.size());
  if (!policy.weigh(decision, weights)) weights.clear();
  return weights;
}

PoolThrow pending_pool(const LoadedProgram& program, const GameState& state) {
  return rules::visit_operands(program.code->instructions[state.status().next], [&]<typename Operands>(Operands o) {
    if constexpr (PoolOperation<Operands>) return pool_throw(*program.code, o, state.registers());
    return PoolThrow{};
  });
}

Throw pending_throw(const LoadedProgram& program, const GameState& state) {
  return rules::visit_operands(program.code->instructions[state.status().next],
                               [&]<typename Operands>(const Operands& o) {
                                 if constexpr (rules::has_effect(Operands::code, effect::throws))
                                   return throw_of(o, state.registers());
                                 return Throw{};
                               });
}

}  // namespace sandtable::sim
