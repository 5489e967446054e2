// Consulting a learned strategy. Each network is one routine, which all the places that consult it call.
#include "sim/native/x86/network_writer.hpp"
#include "sim/native/x86/translator.hpp"
#include "sim/streams.hpp"

namespace sandtable::sim {

asmjit::Label Translator::network_routine(int policy, const rules::MenuLayout& menu) {
  const auto [entry, fresh] = networks_.try_emplace(policy);
  if (!fresh) return entry->second;
  entry->second = out_.newLabel();
  out_of_line_.emplace_back([this, start = entry->second, policy, &menu] {
    const rules::MenuTable& menus = program_->code->menus;
    out_.bind(start);
    NetworkWriter(out_, *menus.policies[policy]->quick_network(), menus.first, menu).write();
  });
  return entry->second;
}

bool Translator::write(op::consult o) {
  const rules::MenuTable& menus = program_->code->menus;
  const rules::MenuLayout& menu = menus.choices[o.choice];
  const x86::Mem position = x86::qword_ptr(x86::rcx);
  const asmjit::Label done = out_.newLabel();
  cache_.read_into(x86::rax, o.policy);
  out_.lea(x86::rcx, stream(o.thrower, o.stream, x86::rcx));
  cache_.spill(at_);
  for (const int policy : menu.policies) {
    const rules::QuickNetwork* network = menus.policies[policy]->quick_network();
    if (network == nullptr) continue;
    const asmjit::Label other = out_.newLabel();
    out_.cmp(x86::eax, policy);
    out_.jne(other);
    if (network->is_greedy()) {
      out_.mov(x86::rax, constant(stream_step));
      out_.add(position, x86::rax);
    } else {
      draw_bits(position);
      out_.mov(NetworkWriter::bits, x86::rax);
    }
    out_.call(network_routine(policy, menu));
    out_.jmp(done);
    out_.bind(other);
  }
  call_operation(here());
  out_.mov(NetworkWriter::pick, RegisterCache::in_frame(o.result));
  out_.bind(done);
  give(o.result, NetworkWriter::pick);
  return true;
}

}  // namespace sandtable::sim
