// Keeps the frame's registers in the machine's. Each has one slot that it can use, so that paths which meet mostly
// agree on what is where. A value goes to the frame only when it has to, and only if it may yet be read.
#pragma once

#include <asmjit/x86.h>

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "rules/compile/flow.hpp"

namespace sandtable::sim {

namespace x86 = asmjit::x86;

// The machine's registers that keep one meaning. rax, rcx and rdx are scratch, and the rest are the cache's.
namespace held {
constexpr x86::Gpq block = x86::rbx, frame = x86::rbp, counts = x86::r12, context = x86::r13, fuel = x86::r14,
                   data = x86::r15;
}  // namespace held

class RegisterCache {
 public:
  using Register = rules::Register;
  static constexpr std::array machine_registers{x86::rsi, x86::rdi, x86::r8, x86::r9, x86::r10, x86::r11};

  struct Slot {
    Register reg = rules::no_register;
    bool unsaved = false;
    std::optional<std::int64_t> constant;
  };
  using Slots = std::array<Slot, machine_registers.size()>;

  RegisterCache(x86::Assembler& out, const rules::Code& code);

  static x86::Mem in_frame(Register reg) { return x86::qword_ptr(held::frame, reg * 8); }

  void begin_instruction(int at);
  [[nodiscard]] bool is_jumped_to(int at) const { return arrivals_[at] > 1; }
  [[nodiscard]] bool is_live(int at, Register reg) const { return liveness_.is_live(at, reg); }

  // None of these changes the processor's flags.
  [[nodiscard]] std::optional<std::int64_t> constant(Register reg) const;
  // The machine register that holds it, which may be `scratch`. Only `scratch` may be changed.
  x86::Gpq read(Register reg, const x86::Gpq& scratch);
  [[nodiscard]] asmjit::Operand operand(Register reg) const;  // wherever it is now; not the zero register
  void read_into(const x86::Gpq& target, Register reg);
  // Where to put its new value. That may be where an input was, so read those first.
  x86::Gpq write(Register reg, std::optional<std::int64_t> value = std::nullopt);
  // Saves what the instruction `at` needs in the frame, and forgets everything.
  void spill(int at);
  void save(const Slots& slots);
  [[nodiscard]] const Slots& slots() const { return slots_; }
  // Call this just before each jump to an instruction, and before falling through to one.
  void leave_for(int target);

 private:
  static std::size_t slot_of(Register reg) { return static_cast<std::size_t>(reg) % machine_registers.size(); }
  void save_slot(std::size_t slot);

  x86::Assembler* out_;
  rules::Liveness liveness_;
  std::vector<int> arrivals_;
  std::vector<bool> starts_empty_;  // procedures, and the heads of loops
  std::map<int, Slots> on_arrival_;
  Slots slots_;
  unsigned in_use_ = 0;  // a bit for each slot that this instruction has read or written
};

}  // namespace sandtable::sim
