// A base against one or more variants, all on the same dice.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "analysis/estimates/difference.hpp"
#include "analysis/experiments/precision.hpp"
#include "analysis/writers/report.hpp"
#include "rules/compile/program.hpp"
#include "sim/runner.hpp"

namespace sandtable::analysis {

struct Version {
  std::string name;  // what was changed, as typed: "cover, per_round=21"
  std::string rules_hash;
  rules::Program program;
};

struct CompareRequest {
  Version base;
  std::vector<Version> variants;
  std::vector<std::string> measures;  // as typed; none means the usual ones
  Effort effort;                      // its goals are for the differences
};

struct ComparedMeasure {
  enum class Presence : std::uint8_t { both, base_only, variant_only };
  Quantity quantity;
  Presence presence = Presence::both;
  Difference difference;
  bool real = false;  // allowing for every measure of every variant
};

struct ComparedVariant {
  std::vector<ComparedMeasure> measures;  // the easiest to notice first
  sim::Tally tally;

  // Null if neither this variant nor the base has it.
  [[nodiscard]] const ComparedMeasure* find(const std::string& name) const;
};

struct Comparison {
  std::vector<std::string> leading;  // the measures that the reader is most likely to want, first one first
  sim::Tally base;
  std::vector<ComparedVariant> variants;
  bool precise = true;   // no goal was missed
  bool stopped = false;  // every version has played the same games, but fewer than were asked for
};

// Throws BadInput for a measure that no version has, and Interrupted if stopped before any games were done.
Comparison compare(sim::Runner& runner, const CompareRequest& request);

// All but the provenance and the rule sheet.
Report compare_report(const CompareRequest& request, const Comparison& comparison);

}  // namespace sandtable::analysis
