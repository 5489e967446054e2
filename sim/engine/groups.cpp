#include "sim/engine/groups.hpp"

#include <algorithm>
#include <array>
#include <span>

namespace sandtable::sim {

void sort_queue(std::int64_t* queue) {
  constexpr std::size_t few = 32;
  const auto member_of = [](std::int64_t entry) { return INT32_MAX - (entry & INT32_MAX); };
  const std::span entries(queue + 1, queue[0]);
  if (entries.size() > few) {
    std::ranges::sort(entries);
    std::ranges::transform(entries, entries.begin(), member_of);
    return;
  }
  // Keys are often dice, so counting the entries below each beats any sort that branches on them.
  std::array<std::int64_t, few> sorted;  // NOLINT(*-member-init)
  for (const std::int64_t entry : entries) {
    std::size_t below = 0;
    for (const std::int64_t other : entries) below += static_cast<std::size_t>(other < entry);
    sorted[below] = member_of(entry);
  }
  std::copy_n(sorted.begin(), entries.size(), entries.begin());
}

}  // namespace sandtable::sim
