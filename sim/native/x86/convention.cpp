#include "sim/native/x86/convention.hpp"

#include <cstddef>

namespace sandtable::sim {
namespace {

namespace x86 = asmjit::x86;

// Beyond those that System V does, Windows has a function keep rsi, rdi, and xmm6 to xmm15.
constexpr int first_kept_vector = 6;
constexpr int kept_vectors = 10;

}  // namespace

void write_call(x86::Assembler& out, const x86::Mem& entry) {
  if (!windows_convention) {
    out.call(entry);
    return;
  }
  constexpr int shadow_space = 32;
  constexpr int vectors = shadow_space + offsetof(PassedRegisters, vectors);
  constexpr int room = (shadow_space + sizeof(PassedRegisters) + 15) / 16 * 16;
  constexpr std::array words{x86::rdi, x86::rsi, x86::rdx, x86::rcx};
  out.sub(x86::rsp, room);
  for (int at = 0; at < 4; ++at) out.mov(x86::qword_ptr(x86::rsp, shadow_space + 8 * at), words[at]);
  for (int at = 0; at < 3; ++at) out.movq(x86::qword_ptr(x86::rsp, vectors + 8 * at), x86::xmm(at));
  out.lea(x86::rcx, x86::ptr(x86::rsp, shadow_space));
  out.call(entry);
  out.movq(x86::xmm0, x86::qword_ptr(x86::rsp, vectors));
  out.add(x86::rsp, room);
}

void write_arrival(x86::Assembler& out) {
  if (!windows_convention) return;
  out.push(x86::rsi);
  out.push(x86::rdi);
  out.sub(x86::rsp, 16 * kept_vectors);
  for (int at = 0; at < kept_vectors; ++at) out.movups(x86::ptr(x86::rsp, 16 * at), x86::xmm(first_kept_vector + at));
  out.mov(x86::rdi, x86::rcx);
}

void write_return(x86::Assembler& out) {
  if (windows_convention) {
    for (int at = 0; at < kept_vectors; ++at) out.movups(x86::xmm(first_kept_vector + at), x86::ptr(x86::rsp, 16 * at));
    out.add(x86::rsp, 16 * kept_vectors);
    out.pop(x86::rdi);
    out.pop(x86::rsi);
  }
  out.ret();
}

}  // namespace sandtable::sim
