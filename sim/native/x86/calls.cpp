#include "sim/native/x86/calls.hpp"

#include "sim/engine/processor.hpp"
#include "sim/engine/sampler.hpp"
#include "sim/native/x86/convention.hpp"

namespace sandtable::sim {
namespace {

template <typename Operands>
[[gnu::flatten]] CallResult run_operation(CallContext* context, std::int64_t* frame, const rules::Instruction* at) {
  try {
    Processor cpu({*context->program, context->block, frame, at}, Sampler{context->lane});
    if constexpr (rules::has_effect(Operands::code, rules::effect::branches)) {
      return cpu.run(at->as<Operands>()) ? CallResult::yes : CallResult::no;
    } else {
      cpu.run(at->as<Operands>());
      if constexpr (rules::has_effect(Operands::code, rules::effect::counts)) context->lane.counts = cpu.host().counts;
      return CallResult::no;
    }
  } catch (...) {
    return CallResult::gave_up;
  }
}

}  // namespace

std::uintptr_t call_for(const rules::Instruction& instruction) {
  return rules::visit_operands(instruction, []<typename Operands>(Operands o) -> std::uintptr_t {
    if constexpr (requires(Processor<Sampler> cpu) { cpu.run(o); }) {
      return entry_of<run_operation<Operands>>();
    } else {
      return 0;
    }
  });
}

}  // namespace sandtable::sim
