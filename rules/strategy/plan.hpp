// How a side makes its choices, where a file's "strategies" say so in place of the rules' scripts.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "rules/formula/formula.hpp"
#include "rules/text/diagnostic.hpp"

namespace sandtable::rules {

struct Json;

struct ChoicePlan {
  enum class Kind : std::uint8_t { random, script, table, learned };

  Text choice;  // one of the book's
  Kind kind = Kind::random;
  Formula script;
  std::shared_ptr<const Json> policy;  // what is under "table" or "learned"
};

// A choice that it leaves out follows the rules' script.
struct Plan {
  int weight = 1;  // at least 1; a side's weights come to at most a million
  std::vector<ChoicePlan> choices;
};

struct Strategy {
  Text side;                // one of the book's, and no other strategy's
  std::vector<Plan> plans;  // if there are several, one is drawn for each game
  Text found_for;           // the rules that it was found for; empty if it does not say
};

}  // namespace sandtable::rules
