// A table of scores in words. Nothing is claimed that the table does not settle.
#pragma once

#include <string>
#include <vector>

#include "analysis/experiments/matchups/score_table.hpp"

namespace sandtable::analysis {

// One player's view of a match-up, with what takes time to work out.
struct Standing {
  Standing(ScoreTable its_table, std::vector<std::string> its_options);

  ScoreTable table;
  std::vector<std::string> options;  // the names of its rows
  std::vector<Worth> worths;
  GoodMix mix;
};

// What is best, what is never worth taking, and the mix. `side` and `opponent` are empty if the table is symmetric.
std::vector<std::string> advice_from(const Standing& standing, const std::string& side, const std::string& opponent);

// "a beats b, which beats c, which beats a.", and then the scores.
std::string ring_in_words(const ScoreTable& table, const Ring& ring, const std::vector<std::string>& options);

// Of a symmetric table. Empty if it has too few options for a ring.
std::string finding_on_rings(const ScoreTable& table, const std::vector<std::string>& options);

// Of a table in which both sides have the same options.
std::string finding_on_seats(const ScoreTable& table, const std::string& side, const std::string& opponent);

}  // namespace sandtable::analysis
