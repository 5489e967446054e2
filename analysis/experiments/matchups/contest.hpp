// The options that two sides choose from, however they were asked for. These functions throw BadInput.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "analysis/experiments/armies/army_list.hpp"
#include "analysis/experiments/jobs/job.hpp"

namespace sandtable::analysis {

struct Contender {
  // An army whose last unit is only partly paid for has two ways to take the field.
  struct Way {
    double chance = 1;
    std::vector<rules::Setting> settings;
  };
  std::string name;
  std::vector<Way> ways{Way{}};
  std::vector<std::string> overlays;
};

// Of each pair, the first is for the rows and the second for the columns.
struct Contest {
  std::array<std::size_t, 2> sides{0, 1};
  std::array<std::string, 2> titles;
  std::array<std::vector<Contender>, 2> options;
  Seating seating = Seating::unlike;
  std::string terms;  // "armies of 600 points"
};

// The rules with some further overlays.
using RulesWith = std::function<rules::Rulebook(const std::vector<std::string>&)>;

struct VariedOptions {
  std::vector<std::vector<std::string>> overlays;  // lists, in which each is "none", or names joined by '+'
  std::vector<std::string> varies;                 // as typed; with the lists there must be two
  std::optional<std::string> side;                 // whose options the rows are
};

Contest contest_of_options(const VariedOptions& asked, const RulesWith& rules_with);

// An army of each profile. The last unit takes the field with the chance that the remainder pays for.
Contest contest_of_profiles(const ArmyList& list, const Prices& prices, int budget);

// A sheet with an army in each row: its name, then a column for each profile.
Contest contest_of_armies(const ArmyList& list, const std::string& path, rules::Diagnostics& warnings);

}  // namespace sandtable::analysis
