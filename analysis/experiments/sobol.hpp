// Points spread evenly through a cube of any number of dimensions: far fewer than a grid needs to cover it.
#pragma once

#include <cstddef>
#include <vector>

namespace sandtable::analysis {

// The point of that number, from 0, in the Sobol sequence: each coordinate is at least 0 and below 1. The first
// 2^k points put one in each 2^k-th of every axis. Throws BadInput for too many dimensions.
std::vector<double> sobol_point(std::size_t number, std::size_t dimensions);

}  // namespace sandtable::analysis
