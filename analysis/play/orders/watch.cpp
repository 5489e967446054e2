#include "analysis/play/orders/watch.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <random>
#include <tuple>

#include "sim/choosing.hpp"

namespace sandtable::analysis::orders {
namespace {

using Numbers = std::vector<std::int32_t>;
using View = std::tuple<Numbers, Numbers, Numbers>;  // the options, and what is seen of the game and of each
using Takings = std::map<View, std::vector<std::uint32_t>>;

constexpr double most_recorded = 40'000;
constexpr double most_cases = 4'000;

// From 0 to 1. The standard fixes this engine's numbers, though not those of its distributions.
double share_from(std::mt19937_64& engine) { return static_cast<double>(engine() >> 11U) * 0x1p-53; }

template <class Each>
BySideAndChoice<Each> one_for_each_choice(const rules::Program& program) {
  return BySideAndChoice<Each>(program.sides.size(), std::vector<Each>(program.choices.size()));
}

class Watcher : public sim::Chooser {
 public:
  struct Record {
    std::size_t side = 0, choice = 0, taken = 0;
    View view;
  };

  // `kept` is the share of each choice's decisions to record; with none, all are, and nobody slips.
  explicit Watcher(const BySideAndChoice<double>* kept) : kept_(kept) {}

  std::vector<Record>& play(sim::ChoosingPlayer& player, std::uint64_t seed, std::uint64_t game) {
    game_ = game;
    player.play(seed, game, *this);
    return records_;
  }

  void begin_game() override {
    records_.clear();
    engine_.seed(game_);
  }

  int choose(const rules::Decision& decision, std::uint64_t /*luck*/) override {
    const bool slips = kept_ != nullptr && game_ % 4 == 0 && engine_() % 8 == 0;
    return slips ? static_cast<int>(engine_() % decision.options.size()) : rules::follow_script;
  }

  void followed(const rules::Decision& decision, int taken) override {
    const auto side = static_cast<std::size_t>(decision.side);
    const auto choice = static_cast<std::size_t>(decision.choice);
    if (kept_ != nullptr && share_from(engine_) >= (*kept_)[side][choice]) return;
    const auto copy = [](std::span<const std::int32_t> numbers) { return Numbers(numbers.begin(), numbers.end()); };
    View view(copy(decision.options), copy(decision.seen), copy(decision.seen_of_options));
    records_.push_back({side, choice, static_cast<std::size_t>(taken), std::move(view)});
  }

 private:
  const BySideAndChoice<double>* kept_;
  std::uint64_t game_ = 0;
  std::mt19937_64 engine_{0};  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same games give the same orders
  std::vector<Record> records_;
};

std::uint32_t times_met(const std::vector<std::uint32_t>& counts) {
  return std::accumulate(counts.begin(), counts.end(), std::uint32_t{0});
}

// Whether most decisions were met more than once, and two of a kind then differ at least one time in fifty.
bool is_mixed(const Takings& takings, double decisions) {
  double repeated = 0;
  double unlike = 0;
  for (const auto& [view, counts] : takings) {
    const double met = times_met(counts);
    if (met < 2) continue;
    repeated += met;
    for (const double count : counts) unlike += count * (met - count) / (met - 1);
  }
  return 2 * repeated > decisions && 50 * unlike > repeated;
}

// A case met less often than this is kept by chance, and then stands for so many decisions.
double least_weight(const Takings& takings) {
  for (double least = 1;; least *= 1.25) {
    double kept = 0;
    for (const auto& [view, counts] : takings) kept += std::min(1.0, times_met(counts) / least);
    if (kept <= most_cases) return least;
  }
}

Watched sampled(const Takings& takings) {
  Watched watched;
  const double least = least_weight(takings);
  std::mt19937_64 engine(takings.size());
  for (const auto& [view, counts] : takings) {
    const double met = times_met(counts);
    watched.decisions += times_met(counts);
    if (share_from(engine) * least >= met) continue;
    Case& one = watched.cases.emplace_back();
    std::tie(one.options, one.seen, one.seen_of_options) = view;
    for (const std::uint32_t count : counts) one.shares.push_back(count / met);
    one.weight = std::max(met, least);
  }
  watched.is_mixed = is_mixed(takings, static_cast<double>(watched.decisions));
  return watched;
}

}  // namespace

BySideAndChoice<double> decision_rates(const rules::Program& program, std::uint64_t seed, sim::Runner& runner) {
  constexpr std::uint64_t games = 32;
  auto rates = one_for_each_choice<double>(program);
  sim::ChoosingPlayer player(program, runner.engine());
  Watcher watcher(nullptr);
  for (std::uint64_t game = 1; game <= games; ++game) {
    for (const Watcher::Record& record : watcher.play(player, seed, game)) {
      rates[record.side][record.choice] += 1.0 / games;
    }
  }
  return rates;
}

BySideAndChoice<Watched> watch(const rules::Program& program, const BySideAndChoice<double>& rates, sim::Games games,
                               sim::Runner& runner) {
  constexpr std::size_t jobs = 8;
  BySideAndChoice<double> kept = rates;
  for (std::vector<double>& of_side : kept) {
    for (double& rate : of_side)
      rate = most_recorded / std::max(most_recorded, rate * static_cast<double>(games.count));
  }
  auto takings = one_for_each_choice<Takings>(program);
  runner.in_order(jobs, [&](std::size_t job) {
    sim::ChoosingPlayer player(program, runner.engine());
    Watcher watcher(&kept);
    std::vector<Watcher::Record> records;
    for (std::uint64_t game = games.count * job / jobs; game < games.count * (job + 1) / jobs; ++game) {
      std::ranges::move(watcher.play(player, games.seed, games.first + game), std::back_inserter(records));
    }
    return [&takings, records = std::move(records)] {
      for (const Watcher::Record& record : records) {
        const std::size_t options = std::get<0>(record.view).size();
        ++takings[record.side][record.choice].try_emplace(record.view, options).first->second[record.taken];
      }
    };
  });
  auto watched = one_for_each_choice<Watched>(program);
  for (std::size_t side = 0; side < takings.size(); ++side)
    std::ranges::transform(takings[side], watched[side].begin(), sampled);
  return watched;
}

}  // namespace sandtable::analysis::orders
