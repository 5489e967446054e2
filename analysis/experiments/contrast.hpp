// Two programs played on the same dice, and how named quantities differ between them. Either may lack a name.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/estimates/difference.hpp"
#include "rules/compile/program.hpp"
#include "sim/runner.hpp"

namespace sandtable::analysis {

// With no value if the program has no such quantity, as when a figure is no longer fielded.
Estimate estimate_named(const rules::Program& program, std::string_view name, Evidence evidence);

std::vector<std::string> names_of(const std::vector<Quantity>& quantities);

class Contrast {
 public:
  // The programs must outlive it.
  Contrast(const rules::Program& base, const rules::Program& variant, const std::vector<std::string>& names);

  [[nodiscard]] sim::PairedTally play(sim::Runner& runner, sim::Games games) const;
  // One for each name.
  [[nodiscard]] std::vector<Difference> differences(const sim::PairedTally& tally) const;

  [[nodiscard]] const std::optional<Quantity>& in_base(std::size_t name) const { return in_base_[name]; }
  [[nodiscard]] const std::optional<Quantity>& in_variant(std::size_t name) const { return in_variant_[name]; }

 private:
  const rules::Program* base_;
  const rules::Program* variant_;
  std::vector<std::optional<Quantity>> in_base_, in_variant_;
  std::vector<sim::RowPair> products_;
};

}  // namespace sandtable::analysis
