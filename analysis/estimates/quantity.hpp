// Everything that a result can name: each cell of the plan, and each distribution's median, percentiles and
// longest. The names are the same whether games were sampled or solved exactly.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/estimates/estimate.hpp"
#include "analysis/estimates/evidence.hpp"
#include "rules/compile/measure_plan.hpp"

namespace sandtable::analysis {

struct Quantity {
  enum class Kind : std::uint8_t { ratio, median, p95, p99, longest, sd, at_least };
  Kind kind = Kind::ratio;
  std::string name;   // "hit_rate.indians", "chain_length.p95"
  std::string title;  // "Hit rate, indians"
  bool percent = false;
  // Of a ratio, its cell. Of the others, only `series` is set: that of the distribution's shares.
  rules::Cell cell;
  int least = 0;  // for at_least
};

const rules::MeasureInfo& measure_of(const rules::MeasurePlan& plan, const Quantity& quantity);

// In the plan's order. Cells split by a number are listed only if `seen` (sorted) holds their row.
std::vector<Quantity> list_quantities(const rules::MeasurePlan& plan, const std::vector<rules::RowId>& seen = {});

// Each distribution's standard deviation, and its share of at least each number that `seen` holds. Any command can be
// asked for these by name, but list_quantities leaves them out.
std::vector<Quantity> further_statistics(const rules::MeasurePlan& plan, const std::vector<rules::RowId>& seen);

// Those shown unless others are asked for: every cell that is not automatic, nor split by figure or number.
std::vector<Quantity> default_quantities(const rules::MeasurePlan& plan);

// Who wins, then the rules' headline measures; failing both, the first few of the rules' own.
std::vector<Quantity> leading_quantities(const rules::MeasurePlan& plan);

std::optional<Quantity> quantity_named(const rules::MeasurePlan& plan, std::string_view name);

// Throws BadInput, with the likely spelling. `option` is where the name was typed, as in "--measure".
Quantity find_quantity(const rules::MeasurePlan& plan, std::string_view name, std::string_view option);

// The quantity of that name. "win_rate", which is no cell itself, and "hit_rate.*" stand for all whose names begin so.
std::vector<Quantity> quantities_called(const rules::MeasurePlan& plan, std::string_view typed,
                                        const std::vector<rules::RowId>& seen = {});

// Whether the name stands for cells that are split by a number, and so are known only after play.
bool has_numbered_cells(const rules::MeasurePlan& plan, std::string_view name);

// A list is split at commas, but a figure's name may have one: this joins such pieces again.
std::vector<std::string> rejoin_names(const rules::MeasurePlan& plan, const std::vector<std::string>& pieces);

// The quantities that the names stand for, each once. Throws BadInput for a name that stands for none.
std::vector<Quantity> select_quantities(const rules::MeasurePlan& plan, const std::vector<std::string>& names,
                                        std::string_view option, const std::vector<rules::RowId>& seen = {});

Estimate estimate(const rules::MeasurePlan& plan, const Quantity& quantity, Evidence evidence);

// For a report, in the quantity's unit. An interval of no width is left off.
Amount amount_of(const Quantity& quantity, const Estimate& estimate);
Amount amount_of(const Estimate& estimate, bool percent);

}  // namespace sandtable::analysis
