#include "analysis/estimates/matrix_game.hpp"

#include <doctest/doctest.h>

#include <cstddef>
#include <numeric>
#include <random>

using doctest::Approx;
using sandtable::analysis::Equilibrium;
using sandtable::analysis::Payoffs;
using sandtable::analysis::solve_matrix_game;

TEST_CASE("matrix games with known values") {
  const Equilibrium ring = solve_matrix_game({{0, -1, 2}, {1, 0, -3}, {-2, 3, 0}});
  CHECK(ring.value == Approx(0));
  CHECK(ring.row_mix[0] == Approx(3.0 / 6));
  CHECK(ring.row_mix[1] == Approx(2.0 / 6));
  CHECK(ring.column_mix[2] == Approx(1.0 / 6));

  const Equilibrium odd_or_even = solve_matrix_game({{-2, 3}, {3, -4}});
  CHECK(odd_or_even.value == Approx(1.0 / 12));
  CHECK(odd_or_even.row_mix[0] == Approx(7.0 / 12));

  const Equilibrium saddle = solve_matrix_game({{4, 1, -3}, {3, 2, 5}});
  CHECK(saddle.value == Approx(2));
  CHECK(saddle.row_mix == std::vector<double>{0, 1});
  CHECK(saddle.column_mix == std::vector<double>{0, 1, 0});

  CHECK(solve_matrix_game({{7}}).value == Approx(7));
}

TEST_CASE("each mix secures the value, even where many payoffs tie") {
  std::mt19937 random(1);
  for (int game = 0; game < 400; ++game) {
    const std::size_t rows = 1 + random() % 30;
    const std::size_t columns = 1 + random() % 30;
    Payoffs payoffs(rows, std::vector<double>(columns));
    for (std::vector<double>& row : payoffs)
      for (double& cell : row) cell = static_cast<double>(random() % (game % 2 == 0 ? 3 : 1000));
    const Equilibrium found = solve_matrix_game(payoffs);
    REQUIRE(std::accumulate(found.row_mix.begin(), found.row_mix.end(), 0.0) == Approx(1));
    REQUIRE(std::accumulate(found.column_mix.begin(), found.column_mix.end(), 0.0) == Approx(1));
    for (const std::vector<double>& row : payoffs)
      REQUIRE(std::inner_product(row.begin(), row.end(), found.column_mix.begin(), 0.0) < found.value + 1e-6);
    for (std::size_t column = 0; column < columns; ++column) {
      double gained = 0;
      for (std::size_t row = 0; row < rows; ++row) gained += found.row_mix[row] * payoffs[row][column];
      REQUIRE(gained > found.value - 1e-6);
    }
  }
}
