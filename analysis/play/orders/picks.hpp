// What orders might say to take: the few ways of picking that between them best explain the cases.
#pragma once

#include <vector>

#include "analysis/play/orders/order.hpp"
#include "analysis/play/orders/watch.hpp"

namespace sandtable::analysis::orders {

struct ScoredPick {
  static constexpr double not_open = -1;

  Pick pick;
  std::vector<double> scores;  // for each case: 1 if it does just what was done there, down to 0; or not_open
  double plainness = 1;        // a little less for one that is harder to follow
};

// How near the chances are to what was done. It is highest where they match, so a die cannot gain by hedging.
double likeness(const std::vector<double>& chances, const Case& one);

std::vector<ScoredPick> likely_picks(const rules::ChoiceInfo& choice, const std::vector<Case>& cases, bool with_dice);

// Each number and condition, and each label of the others.
std::vector<Term> terms_of(const std::vector<rules::Seen>& sights);

}  // namespace sandtable::analysis::orders
