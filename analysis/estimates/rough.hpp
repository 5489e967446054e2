// Warnings for estimates whose intervals cannot be taken at their word.
#pragma once

#include <string>
#include <vector>

#include "analysis/estimates/estimate.hpp"

namespace sandtable::analysis {

class RoughMeasures {
 public:
  enum class Interest : std::uint8_t {
    listed,   // one of many; that it never varied is no surprise, as in a side that has no cavalry to charge
    leading,  // shown first, as the rules ask
    asked     // named by the user
  };

  // Keeps the name, once, if the estimate is rough and deserves a warning.
  void add(const std::string& name, const Estimate& estimate, Interest interest);
  // `where` is as in " at some points".
  [[nodiscard]] std::vector<std::string> warnings(const std::string& where = "") const;

 private:
  std::vector<std::string> few_games_, unvaried_;
};

}  // namespace sandtable::analysis
