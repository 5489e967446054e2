// How a job is cut into shards: all its games stand in one line, point after point, and each shard takes an equal
// stretch. A point that is solved exactly or played to a precision is never cut.
#pragma once

#include <cstddef>
#include <cstdint>

#include "analysis/experiments/jobs/job.hpp"

namespace sandtable::analysis {

struct Shard {
  static constexpr std::uint64_t most = 1'000'000;
  std::uint64_t number = 1, of = 1;

  friend bool operator==(const Shard&, const Shard&) = default;
};

class Stretch {
 public:
  Stretch(const Job& job, Shard shard);

  [[nodiscard]] std::size_t first_point() const { return static_cast<std::size_t>(begin_ / per_point_); }
  [[nodiscard]] std::size_t points() const;
  // Those of the point's games that are in this stretch.
  [[nodiscard]] sim::Games games(std::size_t point) const;

 private:
  sim::Games whole_;
  bool cuts_points_;
  sim::Wide per_point_, begin_, end_;
};

}  // namespace sandtable::analysis
