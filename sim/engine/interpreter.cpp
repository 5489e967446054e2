#include "sim/engine/interpreter.hpp"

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

template <typename Host>
class Interpreter {
 public:
  Interpreter(const LoadedProgram& program, GameState& state, Host host)
      : state_(&state),
        code_(program.code->instructions.data()),
        cpu_({program, state.block(), state.stack() + state.status().frame, code_ + state.status().next}, host) {}

  Stopped play() {
    while (rules::visit_operands(*cpu_.at(), [this](auto operands) { return step(operands); })) {
    }
    cpu_.status().next = here();
    cpu_.status().frame = static_cast<std::int32_t>(cpu_.frame() - state_->stack());
    return cpu_.at()->op == rules::Op::halt ? Stopped::at_end : Stopped::at_throw;
  }

 private:
  // Whether the game goes on.
  template <typename Operands>
  bool step(Operands o) {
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

  template <typename Operands>
  void run(Operands o) {
    if constexpr (rules::has_effect(Operands::code, effect::branches)) {
      branch(cpu_.run(o));
    } else {
      cpu_.run(o);
      go_on();
    }
  }

  void run(op::jump /*o*/) { go_to(cpu_.at()->yes); }
  void run(op::option /*o*/) { go_to(cpu_.at()->yes); }
  void run(op::jump_table o) { go_to(cpu_.at()[1 + cpu_.reg(o.index) + o.offset].yes); }

  void run(op::call o) {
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
  void run(op::tail_call o) { enter(o, cpu_.frame()); }
  void run(op::leave /*o*/) {
    const rules::Instruction* call = code_ + cpu_.frame()[-1];
    cpu_.enter_frame(cpu_.frame() - call->as<op::call>().frame);
    cpu_.go_to(call + 1);
  }
  void run(op::finish o) { finish_with(o.procedure); }
  void run(op::halt o) { cpu_.status().probe = static_cast<std::int32_t>(cpu_.reg(o.probe)); }

  void run(op::spend /*o*/) { go_on(); }
  void run(op::refuel /*o*/) {
    if (!refuel()) [[unlikely]]
      return meet_limit();
    go_on();
  }
  void run(op::next_turn o) {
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

}  // namespace

// Each is made one function, so that the processor's members stay in the machine's registers.
[[gnu::flatten]] void play_to_end(const LoadedProgram& program, GameState& state, Lane lane) {
  Interpreter(program, state, Sampler{lane}).play();
}

[[gnu::flatten]] Stopped play_to_throw(const LoadedProgram& program, GameState& state, Observer& observer,
                                       std::optional<int> outcome) {
  return Interpreter(program, state, GivenOutcome(observer, outcome)).play();
}

Throw pending_throw(const LoadedProgram& program, const GameState& state) {
  return rules::visit_operands(program.code->instructions[state.status().next], [&]<typename Operands>(Operands o) {
    if constexpr (rules::has_effect(Operands::code, effect::throws)) return throw_of(o, state.registers());
    return Throw{};
  });
}

}  // namespace sandtable::sim
