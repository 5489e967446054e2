#include "sim/engine/threaded.hpp"

#include <array>
#include <span>
#include <utility>

#include "sim/engine/interpreter.hpp"
#include "sim/engine/sequences.hpp"

namespace sandtable::sim {

// Without the optimiser's tail calls, every instruction would take a stack frame; the build says when it has them.
#ifdef SANDTABLE_TAIL_CALLS

// What seldom changes, and so need not take up a register.
struct Surroundings {
  const Stage* stage;
  GameState* state;
  RandomTable table;
};

namespace {

using rules::Op;

// Those that end the game at the step limit do not.
constexpr bool always_goes_on(Op op) {
  return !rules::is_branch(op) && !rules::ends_procedure(op) && op != Op::jump_table && op != Op::call &&
         op != Op::spend && op != Op::refuel && op != Op::pick && op != Op::pick_where;
}

// Runs the first instruction, then each of the rest for as long as it is the one that comes next.
template <Op op, Op... rest>
void run_from(Cursor cursor, RandomTable& table, const Stage* stage, Surroundings* around) {
  const auto go_on = [&](Cursor next) {
    if constexpr (sizeof...(rest) > 0) {
      if (always_goes_on(op) || next.at->op == std::array{rest...}[0]) [[likely]]
        return run_from<rest...>(next, table, stage, around);
    }
    next.at->handler(next.at, next.registers, next.memory, table.counts(), stage, around);
  };
  Processor<RandomTable> processor(*stage, *around->state, table, cursor);
  if constexpr (op == Op::halt) {
    processor.template run<op>();
  } else if constexpr (!rules::is_branch(op)) {
    processor.template run<op>();
    go_on(processor.cursor());
  } else if (processor.template run<op>()) {
    go_on({cursor.at->if_yes, cursor.registers, cursor.memory});  // each way has a jump of its own
  } else {
    go_on({cursor.at->if_no, cursor.registers, cursor.memory});
  }
}

template <Op... ops>
[[gnu::flatten]] void handle(const Step* at, std::int64_t* registers, std::int32_t* memory, std::int32_t* counts,
                             const Stage* stage, Surroundings* around) {
  RandomTable table = around->table;
  table.use_counts(counts);
  run_from<ops...>({at, registers, memory}, table, stage, around);
}

struct Handler {
  std::array<Op, 5> ops;
  std::size_t length;
  Step::Handler function;
};

template <Op... ops>
constexpr Handler handler_for(Run<ops...> /*run*/) {
  return {{ops...}, sizeof...(ops), handle<ops...>};
}

#define SANDTABLE_HANDLER(name) handle<Op::name>,
constexpr std::array<Step::Handler, rules::op_count> single_handlers{SANDTABLE_OPS(SANDTABLE_HANDLER)};
#undef SANDTABLE_HANDLER

constexpr auto run_handlers =
    std::apply([](auto... runs) { return std::array{handler_for(runs)...}; }, sequences::Common());

// Whether play can go from this step through just these instructions.
bool can_follow(const Stage& stage, const Step* step, std::span<const Op> ops) {
  if (ops.empty()) return true;
  if (step->op != ops[0]) return false;
  const auto rest = ops.subspan(1);
  if (rules::is_branch(step->op)) return can_follow(stage, step->if_yes, rest) || can_follow(stage, step->if_no, rest);
  if (step->op == Op::jump) return can_follow(stage, step->if_yes, rest);
  if (step->op == Op::call || step->op == Op::tail_call || step->op == Op::finish)
    return can_follow(stage, &stage.steps[step->k[0]], rest);
  return can_follow(stage, step + 1, rest);
}

}  // namespace

void assign_handlers(Stage& stage) {
  for (Step& step : stage.steps) {
    step.handler = single_handlers[static_cast<std::size_t>(step.op)];
    std::size_t longest = 1;
    for (const Handler& run : run_handlers) {
      if (run.ops[0] != step.op || run.length <= longest || !can_follow(stage, &step, {run.ops.data(), run.length}))
        continue;
      step.handler = run.function;
      longest = run.length;
    }
  }
}

void play_threaded(const Stage& stage, GameState& state, RandomTable table) {
  Surroundings around{&stage, &state, table};
  const Cursor start = Cursor::of(stage, state);
  start.at->handler(start.at, start.registers, start.memory, table.counts(), &stage, &around);
}

#else

void assign_handlers(Stage& /*stage*/) {}

void play_threaded(const Stage& stage, GameState& state, RandomTable table) { interpret(stage, state, table); }

#endif

}  // namespace sandtable::sim
