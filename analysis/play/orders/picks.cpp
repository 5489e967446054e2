#include "analysis/play/orders/picks.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace sandtable::analysis::orders {
namespace {

// The keys with the largest weights, from the largest.
template <class Key>
std::vector<Key> heaviest(const std::map<Key, double>& weights, std::size_t most) {
  std::vector<std::pair<Key, double>> all(weights.begin(), weights.end());
  std::ranges::stable_sort(all, std::greater(), &std::pair<Key, double>::second);
  std::vector<Key> keys;
  for (std::size_t i = 0; i < std::min(most, all.size()) && all[i].second > 0; ++i) keys.push_back(all[i].first);
  return keys;
}

// Each face in turn goes to the option that is furthest short of its share.
std::vector<int> faces_for(const std::vector<double>& shares, int size) {
  std::vector<int> faces(shares.size());
  std::vector<double> short_by = shares;
  for (int face = 0; face < size; ++face) {
    const auto neediest = static_cast<std::size_t>(std::ranges::max_element(short_by) - short_by.begin());
    short_by[neediest] -= 1.0 / size;
    ++faces[neediest];
  }
  return faces;
}

// The first common die that gives every share to within a fortieth.
Pick die_for(const Case& one) {
  Pick pick{.kind = Pick::Kind::die};
  for (const int size : {6, 10, 12, 20}) {
    const std::vector<int> faces = faces_for(one.shares, size);
    double worst = 0;
    pick.faces.clear();
    for (std::size_t i = 0; i < faces.size(); ++i) {
      worst = std::max(worst, std::abs(one.shares[i] - static_cast<double>(faces[i]) / size));
      if (faces[i] > 0) pick.faces.emplace_back(one.options[i], faces[i]);
    }
    if (worst <= 0.025) break;
  }
  return pick;
}

class PickFinder {
 public:
  PickFinder(const rules::ChoiceInfo& choice, const std::vector<Case>& cases) : choice_(choice), cases_(cases) {}

  std::vector<ScoredPick> find(bool with_dice) {
    add_named();
    if (choice_.among == rules::ChoiceInfo::Among::numbers) add_numbers();
    add_rankings();
    if (with_dice) add_dice();
    return best_between_them(with_dice ? 16 : 8);
  }

 private:
  // Gives its total score.
  double add(Pick pick, double plainness) {
    ScoredPick scored{.pick = std::move(pick), .plainness = plainness};
    scored.scores.reserve(cases_.size());
    double total = 0;
    for (const Case& one : cases_) {
      const rules::Decision decision = one.decision();
      if (picked(scored.pick, choice_, decision) == closed) {
        scored.scores.push_back(ScoredPick::not_open);
        continue;
      }
      option_chances(&scored.pick, choice_, decision, chances_);
      scored.scores.push_back(likeness(chances_, one));
      total += one.weight * scored.scores.back();
    }
    picks_.push_back(std::move(scored));
    return total;
  }

  // The commonest values of the option taken, less something seen.
  [[nodiscard]] std::vector<std::int32_t> often_taken(std::size_t most, const Figured* less = nullptr) const {
    std::map<std::int32_t, double> taken;
    for (const Case& one : cases_) {
      const std::int64_t base = less == nullptr ? 0 : less->value(one.seen);
      for (std::size_t i = 0; i < one.options.size(); ++i) {
        if (one.shares[i] > 0) taken[static_cast<std::int32_t>(one.options[i] - base)] += one.weight * one.shares[i];
      }
    }
    return heaviest(taken, most);
  }

  void add_named() {
    // A figure's name seldom says why he was taken.
    const double plainness = choice_.among == rules::ChoiceInfo::Among::figures ? 0.9 : 1;
    for (const std::int32_t option : often_taken(16)) add({.option = option}, plainness);
  }

  void add_numbers() {
    for (const Pick::Kind kind : {Pick::Kind::most, Pick::Kind::least}) {
      add({.kind = kind, .by = Figured{.first = Term{.seen = Term::the_option}}}, 1.001);
    }
    for (const Term term : terms_of(choice_.seen)) {
      if (choice_.seen[static_cast<std::size_t>(term.seen)].kind != rules::Seen::Kind::number) continue;
      const Figured by{.first = term};
      for (const std::int32_t offset : often_taken(1, &by)) {
        add({.kind = Pick::Kind::copied, .option = offset, .by = by}, 0.75);
      }
    }
  }

  // All that the term comes to for any option, in order.
  [[nodiscard]] std::vector<std::int64_t> values_of(Term term) const {
    const std::size_t width = choice_.seen_of_option.size();
    const Figured what{.first = term};
    std::vector<std::int64_t> values;
    for (const Case& one : cases_) {
      for (std::size_t i = 0; i < one.options.size(); ++i) {
        values.push_back(what.value(std::span(one.seen_of_options).subspan(i * width, width)));
      }
    }
    std::ranges::sort(values);
    return values;
  }

  void add_rankings() {
    const std::vector<Term> terms = terms_of(choice_.seen_of_option);
    std::map<std::size_t, double> totals;   // by place in picks_
    std::map<std::size_t, double> telling;  // by place in terms
    for (std::size_t i = 0; i < terms.size(); ++i) {
      const Figured by{.first = terms[i]};
      const double least = add({.kind = Pick::Kind::least, .by = by}, 1);
      const double most = add({.kind = Pick::Kind::most, .by = by}, 1);
      totals[picks_.size() - (least >= most ? 2 : 1)] = std::max(least, most);
      telling[i] = std::abs(least - most);
    }
    const std::vector<std::size_t> leaders = heaviest(totals, 3);
    for (const std::size_t i : heaviest(telling, 6)) {
      const std::vector<std::int64_t> values = values_of(terms[i]);
      for (const std::size_t leader : leaders) add_refinements(Pick(picks_[leader].pick), terms[i], values);
    }
  }

  // The ranking with a second thing added, taken off, breaking its ties, or narrowing it.
  void add_refinements(const Pick& ranking, Term other, const std::vector<std::int64_t>& values) {
    constexpr std::int64_t widest = 10'000;
    const std::int64_t span = values.back() - values.front();
    int scale = 10;
    while (scale <= std::min(span, widest)) scale *= 10;
    for (const int sign : {1, -1}) {
      if (other == ranking.by.first || span >= widest) break;
      add({.kind = ranking.kind, .by = Figured{ranking.by.first, scale, other, sign}}, 0.98);
      add({.kind = ranking.kind, .by = Figured{ranking.by.first, 1, other, sign}}, 0.96);
    }
    std::int64_t last = values.front();
    for (std::size_t eighth = 0; eighth < 8; ++eighth) {
      const std::int64_t threshold = std::max(values.front() + 1, values[values.size() * eighth / 8]);
      if (std::exchange(last, threshold) == threshold) continue;
      for (const bool at_least : {true, false}) {
        Pick narrowed = ranking;
        narrowed.filter = Condition{.what = Figured{.first = other}, .threshold = threshold, .at_least = at_least};
        add(std::move(narrowed), 0.96);
      }
    }
  }

  void add_dice() {
    add({.kind = Pick::Kind::random}, 1);
    std::map<std::vector<std::pair<std::int32_t, int>>, double> dice;
    for (const Case& one : cases_) {
      const Pick pick = die_for(one);
      if (pick.faces.size() > 1) dice[pick.faces] += one.weight;
    }
    for (auto& faces : heaviest(dice, 32)) add({.kind = Pick::Kind::die, .faces = std::move(faces)}, 1);
  }

  // Each in turn is the one that adds most to what those before it explain. Every third counts only half of what is
  // explained already, so that rivals of the first are kept too.
  std::vector<ScoredPick> best_between_them(std::size_t most) {
    if (picks_.size() <= most) return std::move(picks_);
    std::vector<ScoredPick> kept;
    std::vector<double> explained(cases_.size());
    while (kept.size() < most) {
      const double discount = kept.size() % 3 == 2 ? 0.5 : 1;
      std::vector<double> gains;
      for (const ScoredPick& pick : picks_) {
        double gain = 0;
        for (std::size_t i = 0; i < cases_.size(); ++i) {
          gain += cases_[i].weight * std::max(0.0, pick.scores[i] - discount * explained[i]);
        }
        gains.push_back(gain * pick.plainness);
      }
      const auto best = picks_.begin() + (std::ranges::max_element(gains) - gains.begin());
      for (std::size_t i = 0; i < cases_.size(); ++i) explained[i] = std::max(explained[i], best->scores[i]);
      kept.push_back(std::move(*best));
      picks_.erase(best);
    }
    return kept;
  }

  const rules::ChoiceInfo& choice_;
  const std::vector<Case>& cases_;
  std::vector<ScoredPick> picks_;
  std::vector<double> chances_;
};

}  // namespace

double likeness(const std::vector<double>& chances, const Case& one) {
  double apart = 0;
  for (std::size_t i = 0; i < chances.size(); ++i) apart += (chances[i] - one.shares[i]) * (chances[i] - one.shares[i]);
  return 1 - apart / 2;
}

std::vector<ScoredPick> likely_picks(const rules::ChoiceInfo& choice, const std::vector<Case>& cases, bool with_dice) {
  return PickFinder(choice, cases).find(with_dice);
}

std::vector<Term> terms_of(const std::vector<rules::Seen>& sights) {
  std::vector<Term> terms;
  for (std::size_t i = 0; i < sights.size(); ++i) {
    const auto seen = static_cast<int>(i);
    if (sights[i].kind != rules::Seen::Kind::label) terms.push_back({.seen = seen});
    for (std::size_t label = 0; label < sights[i].labels.size() && sights[i].kind == rules::Seen::Kind::label;
         ++label) {
      terms.push_back({.seen = seen, .label = static_cast<int>(label)});
    }
  }
  return terms;
}

}  // namespace sandtable::analysis::orders
