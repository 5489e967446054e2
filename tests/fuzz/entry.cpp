// libFuzzer's way in. SANDTABLE_FUZZ_TARGET names one function of targets.hpp.
#include <cstddef>
#include <cstdint>

#include "tests/fuzz/targets.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): the name is libFuzzer's
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  sandtable::fuzz::SANDTABLE_FUZZ_TARGET({reinterpret_cast<const char*>(data), size});
  return 0;
}
