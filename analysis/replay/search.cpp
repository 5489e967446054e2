#include "analysis/replay/search.hpp"

#include <algorithm>
#include <exception>
#include <vector>

namespace sandtable::analysis {
namespace {

constexpr std::uint64_t games_per_stretch = 2000;

struct SearchedStretch {
  std::optional<FoundGame> best;
  std::exception_ptr fault;
};

void keep_better(std::optional<FoundGame>& best, const std::optional<FoundGame>& later) {
  if (later && (!best || later->amount > best->amount)) best = later;
}

class GameSearch {
 public:
  GameSearch(const rules::Rulebook& book, const Wanted& wanted) {
    if (wanted.where) where_ = rules::compile(book, {.probe = wanted.where});
    if (wanted.most) most_ = rules::compile(book, {.probe = wanted.most});
  }

  [[nodiscard]] SearchedStretch search(sim::Games games, sim::Engine engine) const {
    std::optional<sim::Player> where;
    std::optional<sim::Player> most;
    if (where_) where.emplace(*where_, engine);
    if (most_) most.emplace(*most_, engine);
    SearchedStretch stretch;
    try {
      for (std::uint64_t game = games.first; game < games.first + games.count; ++game) {
        if (where && where->probe(games.seed, game) == 0) continue;
        keep_better(stretch.best, FoundGame{game, most ? most->probe(games.seed, game) : 0});
        if (!most) break;
      }
    } catch (const sim::PlayError&) {
      stretch.fault = std::current_exception();  // it matters only if no earlier stretch ends the search
    }
    return stretch;
  }

 private:
  std::optional<rules::Program> where_, most_;
};

}  // namespace

std::optional<FoundGame> find_game(const rules::Rulebook& book, const Wanted& wanted, sim::Games games,
                                   sim::Runner& runner, std::atomic<std::uint64_t>& searched) {
  const GameSearch search(book, wanted);
  const std::uint64_t per_round = games_per_stretch * 4 * static_cast<std::uint64_t>(runner.threads());
  std::optional<FoundGame> best;
  for (std::uint64_t done = 0; done < games.count; done += per_round) {
    const std::uint64_t count = std::min(per_round, games.count - done);
    std::vector<SearchedStretch> stretches((count + games_per_stretch - 1) / games_per_stretch);
    runner.for_each(stretches.size(), [&](std::size_t i) {
      const std::uint64_t before = i * games_per_stretch;
      stretches[i] = search.search(
          {games.seed, games.first + done + before, std::min(games_per_stretch, count - before)}, runner.engine());
    });
    searched += count;
    for (const SearchedStretch& stretch : stretches) {
      if (stretch.fault) std::rethrow_exception(stretch.fault);
      keep_better(best, stretch.best);
      if (best && !wanted.most) return best;
    }
  }
  return best;
}

std::optional<std::string> chain_measure(const rules::Rulebook& book) {
  std::optional<std::string> best;
  int best_fit = 0;
  for (const rules::Measure& measure : book.measures) {
    const bool per_episode =
        std::any_of(book.episodes.begin(), book.episodes.end(),
                    [&](const rules::Episode& episode) { return measure.per && measure.per->value == episode.name; });
    const bool in_headline = std::any_of(book.headline.begin(), book.headline.end(),
                                         [&](const rules::Text& name) { return name.value == measure.name; });
    const int fit = (per_episode ? 4 : 0) + (measure.distribution ? 2 : 0) + (in_headline ? 1 : 0);
    if (fit <= std::max(best_fit, 1)) continue;
    best = measure.name;
    best_fit = fit;
  }
  return best;
}

}  // namespace sandtable::analysis
