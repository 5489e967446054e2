// A network that learns, by gradient ascent with Adam (Kingma and Ba, 2015).
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "rules/strategy/network.hpp"
#include "sim/learning/arena.hpp"
#include "sim/learning/inputs.hpp"

namespace sandtable::sim {

class Student {
 public:
  using Gradient = std::vector<rules::Units>;  // by row of the network

  // It starts with the options nearly equal.
  Student(const rules::ChoiceInfo& choice, const std::vector<NetworkInput>& inputs, int units, std::uint64_t seed);

  // It changes with each step.
  [[nodiscard]] std::shared_ptr<const rules::Network> network() const { return network_; }
  // A copy, rounded as a file would hold it.
  [[nodiscard]] std::shared_ptr<const rules::Network> snapshot(bool greedy) const;

  // `pulls` say how much each option's score should rise. Any thread may call it between steps.
  Work add_gradient(const rules::Decision& decision, std::span<const float> pulls, Gradient& gradient) const;
  Work step(const Gradient& gradient, float rate);

  // Takes the mean of the parameters over the calls of remember(), which is steadier than the last of them.
  void remember();
  void damp(float pull);
  void settle();

  // Learns to take what was taken, but to try any option with the chance `doubt`. Gives the share that it gets right.
  double imitate(const Records& records, float doubt, int steps, Arena& arena);

 private:
  // Rows are sums of parameters, so that what is learned at one knot carries over to the others.
  struct Term {
    int row, parameter;
    float times;
  };
  struct Parameter {
    rules::Units value, mean_gradient, mean_square, remembered, anchor;
    bool scores = true;  // whether its first unit can change which option is taken
  };

  int add_parameter(bool scores, float spread);
  void add_terms(const NetworkInput& input, int first_row, bool scores, float spread);
  void rebuild_rows();

  std::shared_ptr<rules::Network> network_ = std::make_shared<rules::Network>();
  std::vector<Term> terms_;
  std::vector<Parameter> parameters_;
  std::uint64_t luck_;
  float gradient_weight_ = 0, square_weight_ = 0;  // how much of each running mean is filled
  int times_remembered_ = 0;
  bool anchored_ = false;
};

}  // namespace sandtable::sim
