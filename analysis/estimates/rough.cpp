#include "analysis/estimates/rough.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "rules/text/lists.hpp"

namespace sandtable::analysis {
namespace {

// Every game has these, and in many they cannot vary.
bool is_bookkeeping(const std::string& name) {
  const std::string family = name.substr(0, name.find('.'));
  return family == "turns" || family == "dice" || family == "dice_per_turn";
}

std::string first_few_listed(std::vector<std::string> names) {
  constexpr std::size_t most_named = 16;
  if (names.size() > most_named) {
    const std::size_t more = names.size() - most_named + 1;
    names.resize(most_named);
    names.back() = fmt::format("{} more", more);
  }
  return rules::listed_with_and(names);
}

}  // namespace

void RoughMeasures::add(const std::string& name, const Estimate& estimate, Interest interest) {
  if (!estimate.is_rough() || (interest != Interest::asked && is_bookkeeping(name))) return;
  if (estimate.support == Support::unvaried && interest == Interest::listed) return;
  std::vector<std::string>& names = estimate.support == Support::unvaried ? unvaried_ : few_games_;
  if (std::ranges::find(names, name) == names.end()) names.push_back(name);
}

std::vector<std::string> RoughMeasures::warnings(const std::string& where) const {
  std::vector<std::string> all;
  if (!few_games_.empty()) {
    all.push_back(fmt::format("rough{}, as few games bear on {}: the truth may lie outside the interval, so play more",
                              where, first_few_listed(few_games_)));
  }
  if (!unvaried_.empty()) {
    all.push_back(fmt::format("rough{}, as {} never varied: a rare game might add more than the interval allows for",
                              where, first_few_listed(unvaried_)));
  }
  return all;
}

}  // namespace sandtable::analysis
