// What a program counts, and which ratios of those counts have names. A game adds to rows; a cell is the total
// of one row over the total of another. Rows come into being as keys are met, so ranges and lengths need no cap.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sandtable::rules {

struct RowId {
  std::int32_t counter = 0;
  std::int32_t key = 0;

  friend auto operator<=>(const RowId&, const RowId&) = default;
};

// One thing that a measure is split by.
struct Axis {
  enum class Kind : std::uint8_t { label, side, figure, number };
  Kind kind = Kind::label;
  std::string name;                 // "side", "range", "character"
  std::vector<std::string> labels;  // empty for a number
  bool named_in_cells = false;      // hit_rate.range.8, but hit_rate.indians
  bool splits_divisor = true;
};

// The cells of one measure under one split; with no axes, its single overall cell. A key holds an index for
// each axis, the first varying fastest. Numbers come last, and may be negative.
struct Series {
  int measure = 0;
  std::int32_t top = 0, bottom = 0;  // counters
  std::vector<Axis> axes;
};

// A key has 32 bits, so of several numbers in it only the last has no bound of its own.
constexpr int largest_inner_number(int numbers) { return numbers > 2 ? 499 : 9'999; }
constexpr int inner_number_span(int numbers) { return 2 * largest_inner_number(numbers) + 1; }

struct MeasureInfo {
  enum class Kind : std::uint8_t {
    outcome,       // win_rate, draw_rate, unfinished_rate
    ratio,         // a rate or a mean
    share,         // its first axis parts a whole
    distribution,  // NAME_share: a share by a number, whose mean is the measure `mean`
    automatic      // test.NAME.pass_rate, test.NAME.taken, table.NAME.taken, table.NAME.ROW
  };
  Kind kind = Kind::ratio;
  std::string name, title, about;
  std::string per;  // "game", "figure", "side", an episode or an event
  bool percent = false;
  bool headline = false;
  bool never_negative = true;
  int mean = -1;
};

struct MeasurePlan {
  std::vector<MeasureInfo> measures;  // outcomes, the rules' own, turns, dice, dice_per_turn, limit_rate, automatic
  std::vector<Series> series;         // in the order of their measures
  int counters = 0;
};

struct Cell {
  std::string name;  // "hit_rate.indians"
  int series = 0;
  std::vector<std::string> labels;  // one for each axis
  RowId top, bottom;
};

// The divisor's row for a row of the series' top counter.
RowId bottom_row(const Series& series, std::int32_t top_key);

// Every cell, in order: all those of labels, sides and figures, and those of numbers that `seen` (sorted) holds.
std::vector<Cell> list_cells(const MeasurePlan& plan, const std::vector<RowId>& seen = {});

// The cell of that name, even one of a number that no game has met.
std::optional<Cell> find_cell(const MeasurePlan& plan, std::string_view name);

}  // namespace sandtable::rules
