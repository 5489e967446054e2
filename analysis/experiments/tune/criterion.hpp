// What a setting is judged by: a measure, or one measure less another.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/estimates/quantity.hpp"
#include "rules/compile/program.hpp"

namespace sandtable::analysis {

struct Criterion {
  Quantity quantity;
  std::optional<Quantity> minus;  // in the same unit

  // "win_rate.red", or "win_rate.red - win_rate.blue".
  [[nodiscard]] std::string name() const;
  [[nodiscard]] std::string title() const;
  // One or both.
  [[nodiscard]] std::vector<Quantity> quantities() const;
  [[nodiscard]] Amount amount(const Estimate& estimate) const;
  // With no value if the program lacks a measure.
  [[nodiscard]] Estimate estimate(const rules::Program& program, Evidence evidence) const;
};

}  // namespace sandtable::analysis
