// The candidates that have been tried, and what is known of each. Each has dice of its own, drawn from the seed
// and its stops, so neither threads nor the order of trying can change its results.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "analysis/experiments/tune/tune.hpp"

namespace sandtable::analysis {

struct Attempt {
  std::vector<Estimate> results;  // empty if it could not be played
  sim::Tally tally;
  LimitsMet limits;
  double unsolved = 0;  // what an exact solution left out
  std::optional<rules::BadInput> fault;
};

// Adds the games to the attempt, or solves the setting exactly. A fault in the rules is kept, not thrown.
void attempt_setting(sim::Runner& runner, const TuneRequest& request, const std::vector<rules::Setting>& settings,
                     sim::Games games, Attempt& attempt);

// As Runner::for_each, unless the plan says one at a time.
void attempt_each(sim::Runner& runner, const TunePlan& plan, std::size_t count,
                  const std::function<void(std::size_t)>& job);

class Field {
 public:
  using Order = std::map<Candidate, std::uint64_t>;  // more games for each

  // All of these must outlive it.
  Field(sim::Runner& runner, const TuneRequest& request, const TunePlan& plan, const Aims& aims);

  // If stopped, it keeps the candidates that were finished and throws Interrupted.
  void play(const Order& order);

  [[nodiscard]] const std::map<Candidate, Attempt>& attempts() const { return attempts_; }
  [[nodiscard]] std::uint64_t games() const { return games_; }
  [[nodiscard]] std::uint64_t games(const Candidate& candidate) const { return attempts_.at(candidate).tally.games; }
  // With the doubt of Aims::miss.
  [[nodiscard]] Score score(const Candidate& candidate, double doubt) const;
  // Those that could be played, best first.
  [[nodiscard]] std::vector<Candidate> ranked(double doubt) const;

 private:
  sim::Runner* runner_;
  const TuneRequest* request_;
  const TunePlan* plan_;
  const Aims* aims_;
  std::map<Candidate, Attempt> attempts_;
  std::uint64_t games_ = 0;
};

}  // namespace sandtable::analysis
