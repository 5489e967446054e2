// A program as machine code. It only notices a fault, or calls that go very deep, and gives that game up; the
// interpreter then plays the game again, and reports what went wrong.
#pragma once

#include <memory>

#include "sim/engine/ledger.hpp"
#include "sim/engine/loaded_program.hpp"

namespace sandtable::sim {

class NativeCode {
 public:
  static bool is_available();
  // Null in a build without asmjit, on another processor, or where the system refuses executable memory.
  static std::unique_ptr<NativeCode> compile(const LoadedProgram& program);

  NativeCode() = default;
  NativeCode(const NativeCode&) = delete;
  NativeCode& operator=(const NativeCode&) = delete;
  virtual ~NativeCode() = default;

  // Plays a game from its start. False if it gave up, which leaves the state and the lane half done.
  virtual bool play_to_end(GameState& state, Lane lane) = 0;
};

#if !SANDTABLE_NATIVE
inline bool NativeCode::is_available() { return false; }
inline std::unique_ptr<NativeCode> NativeCode::compile(const LoadedProgram& /*program*/) { return nullptr; }
#endif

}  // namespace sandtable::sim
