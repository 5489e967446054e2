#include "sim/native/x86/register_cache.hpp"

#include <algorithm>
#include <utility>

namespace sandtable::sim {

RegisterCache::RegisterCache(x86::Assembler& out, const rules::Code& code)
    : out_(&out),
      liveness_(code.instructions, code.entities, std::min(code.frame_size, 256)),
      arrivals_(rules::count_arrivals(code.instructions)),
      starts_empty_(code.instructions.size()) {
  for (const auto& [first, name] : code.procedure_names) starts_empty_[first] = true;
  for (int at = 0; at < std::ssize(code.instructions); ++at) {
    rules::for_each_successor(code.instructions, at,
                              [&](int next) { starts_empty_[next] = starts_empty_[next] || next <= at; });
  }
}

void RegisterCache::begin_instruction(int at) {
  const auto arrived = on_arrival_.extract(at);
  slots_ = arrived ? arrived.mapped() : Slots{};
  in_use_ = 0;
  for (Slot& slot : slots_) {
    if (slot.reg != rules::no_register && !is_live(at, slot.reg)) slot = {};
  }
}

std::optional<std::int64_t> RegisterCache::constant(Register reg) const {
  if (reg == rules::zero_register) return 0;
  const Slot& slot = slots_[slot_of(reg)];
  return slot.reg == reg ? slot.constant : std::nullopt;
}

x86::Gpq RegisterCache::read(Register reg, const x86::Gpq& scratch) {
  const std::size_t slot = slot_of(reg);
  if (slots_[slot].reg != reg) {
    if (reg == rules::zero_register || (in_use_ & (1U << slot)) != 0 || slots_[slot].unsaved) {
      read_into(scratch, reg);
      return scratch;
    }
    read_into(machine_registers[slot], reg);
    slots_[slot] = {reg};
  }
  in_use_ |= 1U << slot;
  return machine_registers[slot];
}

void RegisterCache::read_into(const x86::Gpq& target, Register reg) {
  if (reg == rules::zero_register) {
    out_->mov(target.r32(), 0);
  } else {
    out_->emit(x86::Inst::kIdMov, target, operand(reg));
  }
}

asmjit::Operand RegisterCache::operand(Register reg) const {
  if (slots_[slot_of(reg)].reg == reg) return machine_registers[slot_of(reg)];
  return in_frame(reg);
}

x86::Gpq RegisterCache::write(Register reg, std::optional<std::int64_t> value) {
  const std::size_t slot = slot_of(reg);
  if (slots_[slot].reg != reg) save_slot(slot);
  slots_[slot] = {reg, true, value};
  in_use_ |= 1U << slot;
  return machine_registers[slot];
}

void RegisterCache::save_slot(std::size_t slot) {
  if (std::exchange(slots_[slot].unsaved, false)) out_->mov(in_frame(slots_[slot].reg), machine_registers[slot]);
}

void RegisterCache::save(const Slots& slots) {
  for (std::size_t slot = 0; slot < slots.size(); ++slot) {
    if (slots[slot].unsaved) out_->mov(in_frame(slots[slot].reg), machine_registers[slot]);
  }
}

void RegisterCache::spill(int at) {
  for (std::size_t slot = 0; slot < slots_.size(); ++slot) {
    if (slots_[slot].unsaved && is_live(at, slots_[slot].reg)) save_slot(slot);
  }
  slots_ = {};
}

// Where paths meet, all is saved, and only what they agree on is kept.
void RegisterCache::leave_for(int target) {
  for (std::size_t slot = 0; slot < slots_.size() && (is_jumped_to(target) || starts_empty_[target]); ++slot) {
    if (slots_[slot].unsaved && is_live(target, slots_[slot].reg)) save_slot(slot);
  }
  if (starts_empty_[target]) return;
  const auto [entry, first] = on_arrival_.try_emplace(target, slots_);
  for (std::size_t slot = 0; slot < slots_.size() && !first; ++slot) {
    Slot& agreed = entry->second[slot];
    if (agreed.reg != slots_[slot].reg) agreed = {};
    if (agreed.constant != slots_[slot].constant) agreed.constant.reset();
  }
}

}  // namespace sandtable::sim
