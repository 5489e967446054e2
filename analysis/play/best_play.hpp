// --best-play: the search for good play, made afresh for each version of the rules that an experiment tries.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "analysis/play/good_play.hpp"
#include "analysis/writers/report.hpp"

namespace sandtable::analysis {

// How many versions each method was used for, by method_key.
using MethodCounts = std::map<std::string, std::size_t>;

// As find_good_play, but play that was cut short is of no use, so Ctrl-C throws sim::Interrupted. A search may take
// all the threads and much memory, so make one at a time.
GoodPlay play_for_version(const PlayRequest& request, const rules::Rulebook& book, sim::Runner& runner);

// For an experiment that comes back to the same rules. For one thread at a time.
class RememberedPlay {
 public:
  explicit RememberedPlay(PlayRequest request) : request_(std::move(request)) {}

  // The book with the play that is found for it.
  rules::Rulebook played_well(rules::Rulebook book, sim::Runner& runner);

  [[nodiscard]] const PlayRequest& request() const { return request_; }
  [[nodiscard]] const MethodCounts& methods() const { return methods_; }
  // The most that any search met; 0 if all play was learned.
  [[nodiscard]] std::uint64_t most_states() const { return most_states_; }

 private:
  PlayRequest request_;
  std::map<std::string, std::vector<rules::Strategy>> by_rules_;
  MethodCounts methods_;
  std::uint64_t most_states_ = 0;
};

// All that decides the search, in words: "for red alone, to win, at effort 1 and seed 1".
std::string search_terms(const PlayRequest& request);

// Adds the note and the fact that say how play was found. `version` is the experiment's word, such as "point".
void tell_of_best_play(Report& report, const std::string& terms, const MethodCounts& methods,
                       const std::string& version);

}  // namespace sandtable::analysis
