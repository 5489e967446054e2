// Machine code keeps to the System V calling convention on every system, and on Windows these adapt it at the edges.
// (MinGW's g++ 12 has an attribute for that convention, but fails on a unit whose functions use both.)
#pragma once

#include <asmjit/x86.h>

#include <array>
#include <bit>
#include <cstdint>
#include <tuple>
#include <type_traits>

#include "sim/ground/regions.hpp"

namespace sandtable::sim {

#ifdef _WIN32
constexpr bool windows_convention = true;
#else
constexpr bool windows_convention = false;
#endif

// What was in rdi, rsi, rdx and rcx, and in the low halves of xmm0 to xmm2.
struct PassedRegisters {
  std::array<std::uint64_t, 4> words;
  std::array<std::uint64_t, 3> vectors;
};

// Takes arguments from the registers in which System V passes them.
class ArgumentReader {
 public:
  explicit ArgumentReader(const PassedRegisters& passed) : passed_(&passed) {}

  template <typename Type>
  Type next() {
    if constexpr (std::is_same_v<Type, Spot>) {
      return Spot{std::bit_cast<Point>(passed_->vectors[vector_++]), next<RegionId>()};
    } else if constexpr (std::is_same_v<Type, float>) {
      return std::bit_cast<float>(static_cast<std::uint32_t>(passed_->vectors[vector_++]));
    } else if constexpr (std::is_reference_v<Type>) {
      return *next<std::remove_reference_t<Type>*>();
    } else if constexpr (std::is_pointer_v<Type>) {
      return std::bit_cast<Type>(passed_->words[word_++]);
    } else {
      static_assert(std::is_integral_v<Type>);
      return static_cast<Type>(passed_->words[word_++]);
    }
  }

 private:
  const PassedRegisters* passed_;
  std::size_t word_ = 0, vector_ = 0;
};

// Gives what belongs in rax, and leaves what belongs in xmm0 among the registers.
template <typename Result, typename... Parameters>
std::uint64_t call_with(Result (*function)(Parameters...), PassedRegisters& passed) {
  ArgumentReader reader(passed);
  const Result result = std::apply(function, std::tuple<Parameters...>{reader.next<Parameters>()...});
  if constexpr (std::is_same_v<Result, Spot>) {
    passed.vectors[0] = std::bit_cast<std::uint64_t>(result.at);
    return result.region;
  } else {
    return static_cast<std::uint64_t>(result);
  }
}

template <auto function>
[[gnu::flatten]] std::uint64_t call_with_registers(PassedRegisters& passed) {
  return call_with(function, passed);
}

// The address through which write_call reaches a function.
template <auto function>
std::uintptr_t entry_of() {
  if constexpr (windows_convention) {
    return reinterpret_cast<std::uintptr_t>(&call_with_registers<function>);
  } else {
    return reinterpret_cast<std::uintptr_t>(function);
  }
}

// The stack must be a multiple of 16.
void write_call(asmjit::x86::Assembler& out, const asmjit::x86::Mem& entry);

// The first and last steps of a function of one argument that C++ calls. They move the stack by a multiple of 16.
void write_arrival(asmjit::x86::Assembler& out);
void write_return(asmjit::x86::Assembler& out);

}  // namespace sandtable::sim
