// What all writers need to know about cells, tables and charts, so that every format tells the same story.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/writers/report.hpp"

namespace sandtable::analysis {

// Okabe and Ito's colours, which the colour-blind can tell apart.
inline constexpr std::array<std::uint32_t, 8> series_colours{0x0072B2, 0xE69F00, 0x009E73, 0xCC79A7,
                                                             0x56B4E9, 0xD55E00, 0x7F7F7F, 0xF0E442};

inline constexpr std::string_view no_values_text = "Nothing to chart: no game gave this a value.";

// Absent for text, an empty cell, or what is not finite.
std::optional<double> number_in(const Datum& datum);

// The cell as a number for programs, to so many significant digits; "" if it holds none.
std::string data_number(const Datum& datum, int digits);

// The cell for people. The margin is "" unless it is an Amount with an interval.
struct ShownCell {
  std::string value, margin;
};
ShownCell shown_cell(const Datum& datum);

std::size_t count_columns(const DisplayTable& table);
const Datum& cell_at(const DataRow& row, std::size_t column);       // empty past the row's end
bool holds_numbers(const DisplayTable& table, std::size_t column);  // or only text such as "1,100" and "58%"
bool is_marked(const std::vector<bool>& marked, std::size_t index);
bool is_faded(const Chart& chart, std::size_t label);
bool is_assumed(const SheetEntry& entry);
Shown where_shown(const Block& block);

Amount amount_at(const ChartSeries& series, std::size_t label);  // no value past the series' end
Unit unit_of(const Chart& chart);
bool has_values(const Chart& chart);
bool has_positions(const Chart& chart);

// A value on the chart's scale, such as its reference, as people read it.
std::string show_on_scale(const Chart& chart, double value);

struct Extent {
  double low = 0, high = 0;

  void include(double value);
  [[nodiscard]] double fraction(double value) const;  // 0 at low, 1 at high; a half if they are equal
};

Extent extent_of(const Chart& chart);  // of its values alone
Extent extent_with_intervals(const Chart& chart);

// At most so many indices below the count, which is not 0, with the first and the last.
std::vector<std::size_t> evenly_picked(std::size_t count, std::size_t most);

// How to make the report again, as captions and texts.
std::vector<std::array<std::string, 2>> provenance_lines(const Provenance& provenance);

}  // namespace sandtable::analysis
