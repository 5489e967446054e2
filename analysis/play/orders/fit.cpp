// Orders are added one at a time, each where it mends most, and those already there are then fitted again.
#include "analysis/play/orders/fit.hpp"

#include <algorithm>
#include <numeric>

#include "analysis/play/orders/conditions.hpp"
#include "analysis/play/orders/picks.hpp"

namespace sandtable::analysis::orders {
namespace {

double total_weight(const std::vector<Case>& cases) {
  return std::accumulate(cases.begin(), cases.end(), 0.0, [](double sum, const Case& one) { return sum + one.weight; });
}

// A die that is a little out costs only the square of its error. But the shares were sampled, and among so many
// conditions some would fit a few decisions' luck.
double least_gain_of_a_die(const std::vector<Case>& cases) {
  return std::max(0.0001 * total_weight(cases), 4 * std::ranges::min(cases, {}, &Case::weight).weight);
}

// For each pick, where it does better or worse than it does on the whole.
std::vector<std::vector<Stake>> marks_of(const std::vector<ScoredPick>& picks, const std::vector<Case>& cases) {
  std::vector<std::vector<Stake>> marks;
  for (const ScoredPick& pick : picks) {
    double sum = 0;
    double weight = 0;
    std::vector<Stake>& mark = marks.emplace_back();
    for (std::size_t i = 0; i < cases.size(); ++i) {
      if (pick.scores[i] == ScoredPick::not_open) continue;
      mark.push_back({.place = i});
      sum += cases[i].weight * pick.scores[i];
      weight += cases[i].weight;
    }
    for (Stake& stake : mark) stake.gain = cases[stake.place].weight * (pick.scores[stake.place] - sum / weight);
  }
  return marks;
}

class ListFitter {
 public:
  ListFitter(const rules::ChoiceInfo& choice, const std::vector<Case>& cases, bool with_dice)
      : choice_(choice),
        cases_(cases),
        picks_(likely_picks(choice, cases, with_dice)),
        finder_(choice, cases, marks_of(picks_, cases)),
        least_gain_(with_dice ? least_gain_of_a_die(cases) : 0.001 * total_weight(cases)) {
    std::vector<double> chances;
    for (const Case& one : cases) {
      option_chances(nullptr, choice, one.decision(), chances);
      first_option_.push_back(likeness(chances, one));
    }
  }

  std::vector<Fitted> fit(std::size_t most) {
    List list(1);
    refit_last(list);
    std::vector<Fitted> lists = {finished(list)};
    // An order may make another needless, so a round does not always lengthen the list.
    for (std::size_t round = 0; round < most + 2 && list.size() < most && add_order(list); ++round) {
      refit(list);
      while (!lists.empty() && lists.back().list.size() >= list.size()) lists.pop_back();
      lists.push_back(finished(list));
    }
    return lists;
  }

 private:
  struct Line {
    std::vector<Condition> conditions;
    std::size_t pick = 0;
  };
  using List = std::vector<Line>;

  // How each case fares, and at which line.
  struct Outcome {
    std::vector<double> scores;
    std::vector<std::size_t> lines;
    double total = 0;
  };

  [[nodiscard]] Outcome outcome_of(const List& list) const {
    Outcome outcome{.scores = first_option_};
    for (std::size_t i = 0; i < cases_.size(); ++i) {
      const auto holds = [&](const Condition& condition) { return condition.holds(cases_[i].seen); };
      const auto followed = std::ranges::find_if(list, [&](const Line& line) {
        return picks_[line.pick].scores[i] != ScoredPick::not_open && std::ranges::all_of(line.conditions, holds);
      });
      if (followed != list.end()) outcome.scores[i] = picks_[followed->pick].scores[i];
      outcome.lines.push_back(static_cast<std::size_t>(followed - list.begin()));
      outcome.total += cases_[i].weight * outcome.scores[i];
    }
    return outcome;
  }

  // For a new line with that pick, in that place.
  [[nodiscard]] Conditions best_conditions(const Outcome& without, std::size_t place, std::size_t pick) const {
    const std::vector<double>& scores = picks_[pick].scores;
    std::vector<Stake> stakes;
    for (std::size_t i = 0; i < cases_.size(); ++i) {
      if (without.lines[i] < place || scores[i] == ScoredPick::not_open || scores[i] == without.scores[i]) continue;
      stakes.push_back({i, cases_[i].weight * (scores[i] - without.scores[i])});
    }
    Conditions found = finder_.best(stakes);
    found.merit *= picks_[pick].plainness;
    return found;
  }

  bool add_order(List& list) const {
    const Outcome now = outcome_of(list);
    double best = least_gain_;
    List longer;
    for (std::size_t place = 0; place < list.size(); place += std::max<std::size_t>(1, list.size() - 1)) {
      for (std::size_t pick = 0; pick < picks_.size(); ++pick) {
        Conditions found = best_conditions(now, place, pick);
        if (found.merit <= best) continue;
        best = found.merit;
        longer = list;
        longer.insert(longer.begin() + static_cast<std::ptrdiff_t>(place), Line{std::move(found.all), pick});
      }
    }
    // The last order may not always be open.
    List ended = list;
    ended.emplace_back();
    refit_last(ended);
    if (outcome_of(ended).total - now.total > best) longer = std::move(ended);
    if (longer.empty()) return false;
    list = std::move(longer);
    return true;
  }

  void refit(List& list) const {
    refit_last(list);
    for (std::size_t place = list.size() - 1; place-- > 0;) {
      const double before = outcome_of(list).total;
      List other = list;
      other.erase(other.begin() + static_cast<std::ptrdiff_t>(place));
      const Outcome without = outcome_of(other);
      if (before - without.total < least_gain_) {
        list = std::move(other);
        continue;
      }
      other = list;
      other[place].conditions = best_conditions(without, place, list[place].pick).all;
      if (outcome_of(other).total >= before) list = std::move(other);
    }
  }

  void refit_last(List& list) const {
    list.pop_back();
    const Outcome without = outcome_of(list);
    std::vector<double> merits;
    for (const ScoredPick& pick : picks_) {
      double total = 0;
      for (std::size_t i = 0; i < cases_.size(); ++i) {
        if (without.lines[i] < list.size()) continue;
        // It earns nothing where it is not open, so that a line of its own says what to do then.
        total += cases_[i].weight * std::max(0.0, pick.scores[i]);
      }
      merits.push_back(total * pick.plainness);
    }
    list.push_back({.pick = static_cast<std::size_t>(std::ranges::max_element(merits) - merits.begin())});
  }

  [[nodiscard]] Fitted finished(const List& list) const {
    Fitted fitted;
    for (const Line& line : list)
      fitted.list.push_back({.conditions = line.conditions, .pick = picks_[line.pick].pick});
    std::vector<double> chances;
    for (const Case& one : cases_) {
      option_chances(pick_followed(fitted.list, choice_, one.decision()), choice_, one.decision(), chances);
      for (std::size_t i = 0; i < chances.size(); ++i)
        fitted.agreement += one.weight * std::min(chances[i], one.shares[i]);
    }
    fitted.agreement /= total_weight(cases_);
    return fitted;
  }

  const rules::ChoiceInfo& choice_;
  const std::vector<Case>& cases_;
  std::vector<ScoredPick> picks_;
  ConditionFinder finder_;
  double least_gain_;
  std::vector<double> first_option_;  // each case's score where no order can be followed
};

}  // namespace

std::vector<Fitted> fit_orders(const rules::ChoiceInfo& choice, const std::vector<Case>& cases, bool with_dice,
                               std::size_t most) {
  return ListFitter(choice, cases, with_dice).fit(most);
}

}  // namespace sandtable::analysis::orders
