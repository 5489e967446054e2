#include "rules/compile/flow.hpp"

#include <algorithm>
#include <utility>

namespace sandtable::rules {
namespace {

std::uint64_t bits_in_word(RegisterRange range, std::size_t word) {
  const auto below = [&](int reg) {
    const int bits = reg - static_cast<int>(word) * 64;
    return bits >= 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << std::max(bits, 0)) - 1;
  };
  return below(range.first + range.count) & ~below(range.first);
}

}  // namespace

std::vector<int> count_arrivals(std::span<const Instruction> code) {
  std::vector<int> arrivals(code.size());
  arrivals[0] = 1;
  for (int at = 0; at < std::ssize(code); ++at) for_each_successor(code, at, [&](int next) { ++arrivals[next]; });
  return arrivals;
}

// Each word of registers is independent of the others.
Liveness::Liveness(std::span<const Instruction> code, const Entities& entities, int followed)
    : words_((followed + 63) / 64), bits_(code.size() * words_) {
  std::vector<std::uint64_t> read(code.size());
  std::vector<std::uint64_t> written(code.size());
  for (std::size_t word = 0; word < words_; ++word) {
    for (std::size_t at = 0; at < code.size(); ++at) {
      read[at] = written[at] = 0;
      for_each_range(code[at], entities, is_read, [&](RegisterRange range) { read[at] |= bits_in_word(range, word); });
      for_each_range(code[at], entities, is_written,
                     [&](RegisterRange range) { written[at] |= bits_in_word(range, word); });
    }
    for (bool changed = true; std::exchange(changed, false);) {
      for (int at = static_cast<int>(code.size()) - 1; at >= 0; --at) {
        std::uint64_t live = 0;
        for_each_successor(code, at, [&](int next) { live |= bits_[next * words_ + word]; });
        live = (live & ~written[at]) | read[at];
        changed = std::exchange(bits_[at * words_ + word], live) != live || changed;
      }
    }
  }
}

}  // namespace sandtable::rules
