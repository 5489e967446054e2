// The exact chances of one throw, found by playing it with enumerated dice.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "rules/book/rulebook.hpp"
#include "rules/compile/program.hpp"
#include "sim/exact.hpp"

namespace sandtable::analysis {

struct Chance {
  std::string outcome;        // "7", "passed", or a table's row
  std::optional<int> number;  // if the outcomes are numbers, which then come in rising order
  double chance = 0;
};

using Chances = std::vector<Chance>;

// Throws BadInput.
rules::Program compile_throw(const rules::Rulebook& book, const rules::Question& question);

// Throws BadInput, or sim::Interrupted.
Chances chances(const rules::Program& program, const sim::ExactOptions& options = {});

// For a side note: nothing, if the question cannot be answered quickly or at all.
std::optional<Chances> quick_chances(const rules::Rulebook& book, const rules::Question& question);

// One figure and no rules, for questions about dice alone.
rules::Rulebook bare_rulebook();

// A sum of chances, put right where rounding has taken it to 1 though other outcomes are possible, or short of 1
// though none is.
double part_of_all(double chance, bool others_possible);

// "77%", "2.8%", "<0.1%". Only what is certain reads 0% or 100%.
std::string show_chance(double chance);

// The chances of throws that depend on nothing but dice and parameters. Each is worked out once.
class PlainThrows {
 public:
  explicit PlainThrows(const rules::Rulebook& book);

  // Nothing, for a throw that is not plain.
  std::optional<double> chance(const std::string& dice, const rules::Band& band);

 private:
  rules::Rulebook book_;
  std::map<std::string, std::optional<Chances>> known_;
};

}  // namespace sandtable::analysis
