#include "sim/engine/threaded.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "sim/engine/interpreter.hpp"
#include "sim/engine/runs.hpp"
#include "sim/engine/sequences.hpp"

namespace sandtable::sim {

// Without the optimiser's tail calls, every instruction would take a stack frame; the build says when it has them.
#ifdef SANDTABLE_TAIL_CALLS

namespace {

using rules::Op;

void jump(const Step* to, Cursor now, Surroundings* around) { to->handler(to, now.registers, around); }

template <Op op>
[[gnu::flatten, gnu::noinline]] void handle_one(const Step* at, std::int64_t* registers, Surroundings* around) {
  const Cursor next =
      run_instruction<op>(around->stage, around->state, around->table, {at, registers, around->state.memory.data()});
  if constexpr (op != Op::halt) jump(next.at, next, around);
}

// Runs the first instruction, then each of the rest for as long as it is the one that comes next.
template <Shape shape, Shape... rest>
void run_from(Cursor cursor, Surroundings* around) {
  Processor<shape, RandomTable, true> processor(around->stage, around->state, around->table, cursor);
  bool strays = false;
  if constexpr (rules::is_branch(shape.op)) {
    strays = processor.run() == shape.has(Fact::then_no);
  } else {
    processor.run();
  }
  if (processor.declined()) [[unlikely]] {
    if (shape.has(Fact::last_a)) cursor.registers[cursor.at->in[0]] = cursor.last;  // it may have been passing
    return handle_one<shape.op>(cursor.at, cursor.registers, around);
  }
  Cursor next = processor.cursor();
  if constexpr (rules::is_branch(shape.op)) {
    if (strays) return jump(shape.has(Fact::then_no) ? cursor.at->if_yes : cursor.at->if_no, next, around);
    next.at = shape.has(Fact::then_no) ? cursor.at->if_no : cursor.at->if_yes;
    if (shape.has(Fact::adjacent)) next.at = cursor.at + 1;
  }
  if constexpr (sizeof...(rest) > 0) {
    run_from<rest...>(next, around);
  } else {
    jump(next.at, next, around);
  }
}

template <Shape... shapes>
[[gnu::flatten]] void handle(const Step* at, std::int64_t* registers, Surroundings* around) {
  run_from<shapes...>({at, registers, around->state.memory.data()}, around);
}

struct Handler {
  std::array<Shape, sequences::longest> shapes;
  std::size_t length;
  Step::Handler function;
};

template <Shape... shapes>
constexpr Handler handler_for(Run<shapes...> /*run*/) {
  return {{shapes...}, sizeof...(shapes), handle<shapes...>};
}

#define SANDTABLE_HANDLER(name) handle_one<Op::name>,
constexpr std::array<Step::Handler, rules::op_count> single_handlers{SANDTABLE_OPS(SANDTABLE_HANDLER)};
#undef SANDTABLE_HANDLER

constexpr auto run_handlers =
    std::apply([](auto... runs) { return std::array{handler_for(runs)...}; }, sequences::Common());

}  // namespace

void assign_handlers(Stage& stage) {
  for (Step& step : stage.steps) {
    const auto* run = std::ranges::find_if(run_handlers, [&](const Handler& one) {
      return one.shapes[0].op == step.op && run_fits({one.shapes.data(), one.length}, stage, &step);
    });
    step.handler = run != run_handlers.end() ? run->function : single_handlers[static_cast<std::size_t>(step.op)];
  }
}

void play_threaded(Surroundings& around) {
  const Cursor start = Cursor::of(around.stage, around.state);
  jump(start.at, start, &around);
}

#else

void assign_handlers(Stage& /*stage*/) {}

void play_threaded(Surroundings& around) { interpret(around.stage, around.state, around.table); }

#endif

}  // namespace sandtable::sim
