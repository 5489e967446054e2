#include "analysis/experiments/tune/space.hpp"

#include <algorithm>
#include <cmath>

namespace sandtable::analysis {

Space::Space(std::vector<Dial> dials) : dials_(std::move(dials)) {
  for (std::size_t first = 0; first < dials_.size(); ++first) {
    const std::vector<Dial::Stop>& stops = dials_[first].stops;
    nearest_.push_back(
        static_cast<std::size_t>(std::ranges::min_element(stops, {}, &Dial::Stop::change) - stops.begin()));
    if (dials_[first].below) continue;
    for (std::optional<std::size_t> dial = first; dial; dial = dials_[*dial].above) order_.push_back(*dial);
  }
}

bool Space::fits(std::size_t dial, std::size_t stop, std::size_t stop_below) const {
  const Dial& upper = dials_[dial];
  return !upper.below || upper.stops[stop].number >= dials_[*upper.below].stops[stop_below].number + upper.least_width;
}

double Space::size() const {
  std::vector<double> ways{1};  // to set the dials so far, for each stop of the last
  for (const std::size_t dial : order_) {
    std::vector<double> next;
    double fitting = 0;
    std::size_t below = 0;
    for (std::size_t stop = 0; stop < dials_[dial].stops.size(); ++stop) {
      while (below < ways.size() && fits(dial, stop, below)) fitting += ways[below++];
      next.push_back(fitting);
    }
    ways = std::move(next);
  }
  double total = 0;
  for (const double count : ways) total += count;
  return total;
}

std::vector<Candidate> Space::all() const {
  std::vector<Candidate> found{Candidate(dials_.size())};
  for (const std::size_t dial : order_) {
    std::vector<Candidate> longer;
    for (Candidate& candidate : found) {
      for (candidate[dial] = 0; candidate[dial] < dials_[dial].stops.size(); ++candidate[dial]) {
        if (fits(dial, candidate[dial], candidate[dials_[dial].below.value_or(0)])) longer.push_back(candidate);
      }
    }
    found = std::move(longer);
  }
  std::ranges::stable_sort(found, {}, [&](const Candidate& candidate) { return change(candidate); });
  return found;
}

Candidate Space::in_order(Candidate candidate) const {
  for (const std::size_t dial : order_) {
    while (!fits(dial, candidate[dial], candidate[dials_[dial].below.value_or(0)])) ++candidate[dial];
  }
  return candidate;
}

Candidate Space::nearest_today() const { return in_order(nearest_); }

Candidate Space::at(std::vector<double> point) const {
  // Sorting within each column spreads the points evenly over its ordered settings.
  for (std::size_t i = 1; i < order_.size(); ++i) {
    for (std::size_t j = i; dials_[order_[j]].below && point[order_[j]] < point[order_[j - 1]]; --j) {
      std::swap(point[order_[j]], point[order_[j - 1]]);
    }
  }
  Candidate candidate;
  for (std::size_t dial = 0; dial < dials_.size(); ++dial) {
    candidate.push_back(static_cast<std::size_t>(point[dial] * static_cast<double>(dials_[dial].stops.size())));
  }
  return in_order(std::move(candidate));
}

Candidate Space::moved(Candidate candidate, std::size_t dial, std::size_t stop) const {
  candidate[dial] = stop;
  while (const std::optional<std::size_t> lower = dials_[dial].below) {
    while (!fits(dial, candidate[dial], candidate[*lower])) --candidate[*lower];
    dial = *lower;
  }
  return in_order(std::move(candidate));
}

double Space::change(const Candidate& candidate) const {
  double total = 0;
  double changed = 0;
  for (std::size_t dial = 0; dial < dials_.size(); ++dial) {
    total += stop(candidate, dial).change;
    changed += stop(candidate, dial).change > 0 ? 1 : 0;
  }
  // Equal sums must tie whatever their order, and then fewer numbers to reprint is the smaller change.
  return std::round(total * 1e7) / 1e7 + changed * 1e-12;
}

std::vector<rules::Setting> Space::settings(const Candidate& candidate) const {
  std::vector<rules::Setting> made;
  for (std::size_t dial = 0; dial < dials_.size(); ++dial) {
    const Dial::Stop& chosen = stop(candidate, dial);
    if (chosen.change > 0) made.push_back({dials_[dial].knob.name, chosen.text, "--vary"});
  }
  return made;
}

}  // namespace sandtable::analysis
