// Branches too rare to follow one by one. Dropping them would bias every mean by their total chance. Instead they
// are laid end to end, and one is drawn from each stretch of `least` chance to stand for that stretch, so the
// error is far below that total. The draws are always the same.
#pragma once

#include <cstdint>

#include "sim/streams.hpp"

namespace sandtable::sim {

// A number from 0 up to 1.
inline double next_fraction(std::uint64_t& position) {
  return static_cast<double>(next_bits(position, 0) >> 11U) * 0x1p-53;
}

class Thinning {
 public:
  // The chance with which to follow a branch that is rarer than `least`: most often 0.
  double weight(double chance, double least) {
    double kept = 0;
    for (to_mark_ -= chance / least; to_mark_ < 0; kept += least) {
      const double mark = next_fraction(position_);
      to_mark_ += 1 - mark_ + mark;
      mark_ = mark;
    }
    return kept;
  }

 private:
  std::uint64_t position_ = 0;
  double mark_ = 0.5;  // where the next draw lies in its stretch
  double to_mark_ = 0.5;
};

}  // namespace sandtable::sim
