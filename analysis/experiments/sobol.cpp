#include "analysis/experiments/sobol.hpp"

#include <boost/random/sobol.hpp>
#include <cmath>
#include <cstdint>

#include "rules/text/diagnostic.hpp"

namespace sandtable::analysis {

std::vector<double> sobol_point(std::size_t number, std::size_t dimensions) {
  constexpr std::size_t most_dimensions = 1000;
  constexpr int bits = 32;
  if (dimensions > most_dimensions) {
    throw rules::BadInput("Sobol points can vary at most " + std::to_string(most_dimensions) + " things at once");
  }
  // Boost leaves out the first point, at the origin, without which the rest are not evenly spread.
  std::vector<double> point(dimensions, 0.0);
  if (number == 0 || dimensions == 0) return point;
  boost::random::sobol_engine<std::uint32_t, bits> sequence(dimensions);
  sequence.seed(static_cast<std::uint32_t>(number - 1));
  for (double& coordinate : point) coordinate = std::ldexp(sequence(), -bits);
  return point;
}

}  // namespace sandtable::analysis
