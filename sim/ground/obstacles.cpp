#include "sim/ground/obstacles.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>

namespace sandtable::sim {
namespace {

// A figure may stand `slack` into the water, and a line from there must still be clear.
constexpr float grazing = 1.5F * slack;

}  // namespace

Obstacles::Obstacles(const std::vector<Box>& boxes) {
  for (const Box& whole : boxes) {
    const Box box = whole.grown(-grazing);
    if (box.empty()) continue;
    const Point size{box.high.x - box.low.x, box.high.y - box.low.y};
    const int lane = static_cast<int>(boxes_.size() % 4);
    boxes_.push_back(whole);
    singles_.push_back({four_of(box.low), four_of(box.high), four_of(box.centre()), four_of(size)});
    if (lane == 0) fours_.push_back({.low = four_of(nowhere)});
    fours_.back().low.set(lane, box.low);
    fours_.back().high.set(lane, box.high);
    fours_.back().centre.set(lane, box.centre());
    fours_.back().size.set(lane, size);
  }
}

Obstacles Obstacles::within(const Box& bounds) const {
  std::vector<Box> kept = boxes_;
  std::erase_if(kept, [&](const Box& box) { return box.grown(-grazing).overlap(bounds).empty(); });
  return Obstacles(kept);
}

float Obstacles::entry(Point from, Point to) const {
  float part = 1;
  for (std::size_t four = 0; four < fours_.size(); ++four) {
    for (unsigned met = bits_of(fours_[four].meet(four_of(from), four_of(to))); met != 0; met &= met - 1)
      part = std::min(part, boxes_[4 * four + std::countr_zero(met)].entry(from, to));
  }
  return part;
}

}  // namespace sandtable::sim
