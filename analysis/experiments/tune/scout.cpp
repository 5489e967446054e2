#include "analysis/experiments/tune/scout.hpp"

#include <algorithm>
#include <map>

#include "sim/streams.hpp"

namespace sandtable::analysis {
namespace {

// The settings that meet a target form a thin sheet, which turning one dial alone would leave. So each move
// turns one dial at random, then others to get back to the sheet, and is kept if that is no worse.
class Walk {
 public:
  Walk(const Space& space, const Scouting& scouting) : space_(&space), scouting_(&scouting) {}

  std::vector<std::pair<Score, Candidate>> run() {
    const std::size_t dials = space_->dials().size();
    Candidate here = scouting_->start;
    for (std::size_t dial = 0; dial < dials; ++dial) here = best_along(here, dial);
    for (std::size_t move = 0; move < std::min<std::size_t>(20 * dials, 150); ++move) {
      const std::size_t turned = below(dials);
      Candidate next = space_->moved(here, turned, some_stop(here, turned));
      for (std::size_t repair = 1; repair < 2 * scouting_->targets && dials > 1; ++repair) {
        next = best_along(next, (turned + 1 + below(dials - 1)) % dials);
      }
      if (!(score(here) < score(next))) here = next;
    }
    std::vector<std::pair<Score, Candidate>> ranked;
    ranked.reserve(seen_.size());
    for (const auto& [candidate, its_score] : seen_) ranked.emplace_back(its_score, candidate);
    std::sort(ranked.begin(), ranked.end());
    return ranked;
  }

 private:
  std::size_t below(std::size_t limit) { return sim::next_bits(position_, scouting_->seed) % limit; }

  Score score(const Candidate& candidate) {
    const auto [entry, is_new] = seen_.try_emplace(candidate);
    if (is_new) entry->second = scouting_->score(candidate);
    return entry->second;
  }

  // Today's, part of the way there, the next one, or any.
  std::size_t some_stop(const Candidate& here, std::size_t dial) {
    const std::size_t stops = space_->dials()[dial].stops.size();
    const std::size_t today = space_->stop_nearest_today(dial);
    const auto [low, high] = std::minmax(today, here[dial]);
    switch (below(4)) {
      case 0:
        return low == high ? below(stops) : today;
      case 1:
        return low + below(high - low + 1);
      case 2:
        return std::clamp<std::size_t>(here[dial] + 2 * below(2), 1, stops) - 1;
      default:
        return below(stops);
    }
  }

  // A coarse pass along the dial, then ever finer steps round the best.
  Candidate best_along(const Candidate& from, std::size_t dial) {
    const std::size_t stops = space_->dials()[dial].stops.size();
    Candidate best = from;
    const auto consider = [&](std::size_t stop) {
      Candidate other = space_->moved(from, dial, std::min(stop, stops - 1));
      if (score(other) < score(best)) best = std::move(other);
    };
    std::size_t stride = (stops + 5) / 6;
    consider(space_->stop_nearest_today(dial));
    for (std::size_t stop = 0; stop < stops + stride; stop += stride) consider(stop);
    while (stride > 1) {
      stride = (stride + 1) / 2;
      const std::size_t centre = best[dial];
      consider(centre + stride);
      consider(centre - std::min(centre, stride));
    }
    return best;
  }

  const Space* space_;
  const Scouting* scouting_;
  std::uint64_t position_ = 0;
  std::map<Candidate, Score> seen_;
};

}  // namespace

std::vector<std::pair<Score, Candidate>> scout(const Space& space, const Scouting& scouting) {
  return Walk(space, scouting).run();
}

}  // namespace sandtable::analysis
