#include "analysis/play/best_play.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "rules/book/load.hpp"
#include "rules/text/lists.hpp"
#include "rules/text/numbers.hpp"

namespace sandtable::analysis {

GoodPlay play_for_version(const PlayRequest& request, const rules::Rulebook& book, sim::Runner& runner) {
  const rules::Program program = rules::compile(book);
  sim::check_deployment(program);
  GoodPlay play = find_good_play(PlayTask(request, book, program), book, runner);
  if (play.found.stopped) throw sim::Interrupted();
  return play;
}

rules::Rulebook RememberedPlay::played_well(rules::Rulebook book, sim::Runner& runner) {
  const std::string hash = rules::fingerprint(book);
  if (!by_rules_.contains(hash)) {
    GoodPlay play = play_for_version(request_, book, runner);
    ++methods_[std::string(method_key(play.found.method))];
    most_states_ = std::max(most_states_, play.found.states);
    by_rules_[hash] = std::move(play.book.strategies);
  }
  book.strategies = by_rules_[hash];
  return book;
}

std::string search_terms(const PlayRequest& request) {
  std::string terms = fmt::format(
      "for {}, {}, at effort {} and seed {}", request.side ? *request.side + " alone" : "every side",
      request.goal ? "with the goal " + *request.goal : "to win", rules::number_text(request.effort), request.seed);
  if (request.method == MethodWanted::any) return terms;
  return terms + (request.method == MethodWanted::exact ? ", with --method exact" : ", with --method learn");
}

void tell_of_best_play(Report& report, const std::string& terms, const MethodCounts& methods,
                       const std::string& version) {
  std::vector<std::string> parts;
  for (const auto& [key, count] : methods) {
    std::string name = key;
    std::ranges::replace(name, '_', ' ');
    parts.push_back(fmt::format("by {} for {}", name, show_count(count, version)));
  }
  if (parts.empty()) return;
  std::string note = fmt::format("Play was found afresh ({}): {}.", terms, rules::listed_with_and(parts));
  if (methods.contains(std::string(method_key(Method::learning)))) {
    note += " Learned play may fall short, and no interval here allows for that; see whether another --seed agrees.";
  }
  if (methods.contains(std::string(method_key(Method::regret_minimisation))))
    note += " 'sandtable solve' gives the gap that regret minimisation leaves.";
  report.notes.insert(report.notes.begin(), std::move(note));
  report.facts.push_back({"method", methods.size() == 1 ? methods.begin()->first : "mixed"});
}

}  // namespace sandtable::analysis
