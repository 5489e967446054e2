// The value of a two-player zero-sum matrix game, and the mixes that secure it.
#pragma once

#include <vector>

namespace sandtable::analysis {

// What the row player gains and the column player loses, by row and then by column.
using Payoffs = std::vector<std::vector<double>>;

struct Equilibrium {
  double value = 0;
  std::vector<double> row_mix;     // gains at least `value` against every column; adds up to 1
  std::vector<double> column_mix;  // concedes at most `value` to every row
};

// The matrix must have a cell, and rows of one length. Where several mixes are equally good this gives one of them,
// the same on every machine.
Equilibrium solve_matrix_game(const Payoffs& payoffs);

}  // namespace sandtable::analysis
