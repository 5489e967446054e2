#include "analysis/experiments/jobs/shard.hpp"

#include <algorithm>

namespace sandtable::analysis {

Stretch::Stretch(const Job& job, Shard shard)
    : whole_{job.provenance.seed.value_or(0), 1, job.provenance.trials.value_or(0)},
      cuts_points_(!job.exact && job.precision.empty()),
      per_point_(cuts_points_ ? whole_.count : 1),
      begin_(per_point_ * job.points() * (shard.number - 1) / shard.of),
      end_(per_point_ * job.points() * shard.number / shard.of) {}

std::size_t Stretch::points() const {
  return begin_ == end_ ? 0 : static_cast<std::size_t>((end_ - 1) / per_point_) + 1 - first_point();
}

sim::Games Stretch::games(std::size_t point) const {
  if (!cuts_points_) return whole_;
  const sim::Wide start = per_point_ * point;
  const sim::Wide first = std::max(begin_, start);
  const sim::Wide end = std::min(end_, start + per_point_);
  return {whole_.seed, static_cast<std::uint64_t>(first - start) + 1, static_cast<std::uint64_t>(end - first)};
}

}  // namespace sandtable::analysis
