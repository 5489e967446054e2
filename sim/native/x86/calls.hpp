// How machine code runs an operation that it does not write out: it calls the interpreter's own function.
#pragma once

#include <cstddef>
#include <cstdint>

#include "sim/engine/ledger.hpp"
#include "sim/engine/loaded_program.hpp"

namespace sandtable::sim {

// What machine code and the functions that it calls share during a game.
struct CallContext {
  const LoadedProgram* program;
  std::byte* block;
  Lane lane;
  const RowIndex::NearRows* near_rows;
  std::int64_t* first_frame;
  const std::int64_t* last_frame;
  std::uintptr_t machine_stack_top = 0, machine_stack_floor = 0;
};

// No exception may pass through machine code, so an error is a result too.
enum class CallResult : std::uint8_t { no, yes, gave_up };

// Machine code passes this as the region of a point, as opposed to a figure.
constexpr RegionId unlocated = ~RegionId{0};
inline Spot located(const Ground& ground, Spot spot) {
  return spot.region == unlocated ? ground.locate(spot.at) : spot;
}

// The entry of a CallResult(CallContext*, std::int64_t* frame, const rules::Instruction*), for write_call.
// Zero for the operations that jump, call or use steps by themselves, which machine code must write out.
std::uintptr_t call_for(const rules::Instruction& instruction);

}  // namespace sandtable::sim
