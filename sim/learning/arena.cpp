#include "sim/learning/arena.hpp"

#include <algorithm>
#include <utility>

#include "platform/ticker.hpp"

namespace sandtable::sim {
namespace {

// Games are shared out in this many lots, whatever the number of threads.
constexpr std::uint64_t arena_lots = 8;

void make_room(Returns& returns, int sides, std::uint64_t games) {
  for (auto* by_side : {&returns.payoffs, &returns.margins}) {
    by_side->resize(sides);
    for (std::vector<double>& values : *by_side) values.resize(games);
  }
}

void note_returns(const Umpire& umpire, Returns& returns, std::uint64_t place) {
  for (int side = 0; side < std::ssize(returns.payoffs); ++side) {
    returns.payoffs[side][place] = umpire.payoff(side);
    returns.margins[side][place] = umpire.margin(side);
  }
}

// Calls play(games so far, games more) in growing rounds, since what a game costs is known only by playing.
void play_in_rounds(const Arena& arena, Work allowed, std::uint64_t most_games,
                    const std::function<void(std::uint64_t, std::uint64_t)>& play) {
  const Work start = arena.work();
  std::uint64_t played = 0;
  for (std::uint64_t more = 2 * arena_lots; more >= arena_lots;) {
    play(played, more);
    played += more;
    const double affordable = static_cast<double>(played) * (allowed / (arena.work() - start) - 1);
    const double wanted = std::min(
        {affordable, 7 * static_cast<double>(played), static_cast<double>(most_games) - static_cast<double>(played)});
    more = wanted > 0 ? static_cast<std::uint64_t>(wanted) : 0;
  }
}

}  // namespace

Arena::Arena(Terms terms, Runner& runner) : terms_(std::move(terms)), runner_(runner), figures_(sides()) {
  const rules::Program& scripted = program(std::vector<bool>(sides()));
  choices_ = scripted.choices;
  if (const auto cell = rules::find_cell(scripted.plan, "turns")) turns_ = cell->top;
  for (const rules::FigureInfo& figure : scripted.figures) ++figures_[figure.side];
}

const rules::Program& Arena::program(const std::vector<bool>& from_book) {
  const std::scoped_lock lock(mutex_);
  if (const auto found = programs_.find(from_book); found != programs_.end()) return found->second;
  rules::Rulebook book = *terms_.book;
  for (int side = 0; side < sides(); ++side) {
    if (terms_.free[side] && !from_book[side]) book.drop_strategy_of(book.sides[side].name);
  }
  return programs_.emplace(from_book, rules::compile(book, {.open_sides = terms_.free})).first->second;
}

void Arena::spend(Work work) {
  work_ += work;
  if (const auto* stop = runner_.stop_flag(); stop != nullptr && *stop) throw Interrupted();
  if (terms_.progress) terms_.progress(work_);
  platform::let_tick();
}

std::uint64_t Arena::fresh_games(std::uint64_t count) { return std::exchange(next_game_, next_game_ + count); }

void Arena::for_each(std::size_t count, const std::function<void(std::size_t, Umpire&)>& job) {
  std::vector<Work> done(count);
  runner_.for_each(count, [&](std::size_t index) {
    std::unique_lock lock(mutex_);
    if (idle_.empty()) idle_.push_back(std::make_unique<Umpire>(*this));
    std::unique_ptr<Umpire> umpire = std::move(idle_.back());
    idle_.pop_back();
    lock.unlock();
    umpire->records.keep_first(0);
    umpire->work = 0;
    job(index, *umpire);
    done[index] = umpire->work;
    lock.lock();
    idle_.push_back(std::move(umpire));
  });
  Work total = 0;
  for (const Work work : done) total += work;
  spend(total);
}

std::vector<Returns> Arena::compare(const std::vector<Lineup>& lineups, Work allowed, std::uint64_t most_games) {
  std::vector<Returns> all(lineups.size());
  if (all.empty()) return all;
  play_in_rounds(*this, allowed, most_games, [&](std::uint64_t played, std::uint64_t more) {
    const std::uint64_t first = fresh_games(more);
    for (Returns& returns : all) make_room(returns, sides(), played + more);
    for_each(lineups.size() * arena_lots, [&](std::size_t job, Umpire& umpire) {
      const std::uint64_t lot = job % arena_lots;
      for (std::uint64_t game = more * lot / arena_lots; game < more * (lot + 1) / arena_lots; ++game) {
        umpire.seat(lineups[job / arena_lots], first + game);
        umpire.play(first + game);
        note_returns(umpire, all[job / arena_lots], played + game);
      }
    });
  });
  return all;
}

Arena::Watched Arena::watch(const Lineup& lineup, Work allowed,
                            const std::function<void(std::vector<Seat>&, std::uint64_t)>& arrange) {
  constexpr std::uint64_t most_games = 4000;
  constexpr float kept_whole = 160;  // of each choice in each lot; after that ever fewer, so rare choices lose none
  const std::size_t kinds = sides() * choices_.size();
  std::vector<Records> kept(arena_lots * kinds);
  std::vector<std::uint64_t> met(kept.size());
  Watched watched;
  play_in_rounds(*this, allowed, most_games, [&](std::uint64_t played, std::uint64_t more) {
    const std::uint64_t first = fresh_games(more);
    make_room(watched.returns, sides(), played + more);
    for_each(arena_lots, [&](std::size_t lot, Umpire& umpire) {
      for (std::uint64_t game = more * lot / arena_lots; game < more * (lot + 1) / arena_lots; ++game) {
        umpire.seat(lineup, first + game);
        arrange(umpire.seats, first + game);
        umpire.records.keep_first(0);
        umpire.play(first + game);
        note_returns(umpire, watched.returns, played + game);
        for (std::size_t record = 0; record < umpire.records.size(); ++record) {
          const rules::Decision decision = umpire.records.decision(record);
          const std::size_t place = lot * kinds + decision.side * choices_.size() + decision.choice;
          const auto count = static_cast<float>(++met[place]);
          if (fraction_of(game_key(place, met[place])) * count < kept_whole) kept[place].add(umpire.records, record);
        }
      }
    });
  });
  watched.decisions.assign(sides(), std::vector<Records>(choices_.size()));
  for (std::size_t place = 0; place < kept.size(); ++place) {
    watched.decisions[place % kinds / choices_.size()][place % choices_.size()].add_all(kept[place]);
  }
  return watched;
}

}  // namespace sandtable::sim
