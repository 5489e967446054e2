// What a network for a choice can go by, and over what ranges, as found by watching games.
#pragma once

#include <vector>

#include "rules/strategy/network.hpp"
#include "sim/learning/records.hpp"

namespace sandtable::sim {

struct NetworkInput {
  rules::Curve curve;
  bool labels = false;        // its values have no order
  std::vector<float> shares;  // how often it was at or near each knot
};

// Those that never changed are left out.
std::vector<NetworkInput> inputs_met(const rules::ChoiceInfo& choice, const Records& records);

// Simple ways to make the choice: an order of liking for the labels, the least or most of one thing seen, and so on.
std::vector<rules::Network> rules_of_thumb(const rules::ChoiceInfo& choice, const std::vector<NetworkInput>& inputs);

}  // namespace sandtable::sim
