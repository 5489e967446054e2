// Bands of throws as rulebooks print them: "1-35", "1 to 35", "01–35", "96-00", "6+", "2 or less", "7", "-".
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rules/book/rulebook.hpp"

namespace sandtable::rules {

// A blank, a dash or "none" is an empty band.
std::optional<Band> parse_band(std::string_view text);

// "35%" and "12,5 %": the width of a band, in percent.
std::optional<double> parse_percentage(std::string_view text);

// "1-35", "7", "6+", "2 or less" or "none".
std::string band_text(const Band& band);

// The same in words that a spreadsheet leaves alone: "1 to 35", "6 or more".
std::string band_words(const Band& band);

// Whether it holds at least two throws.
inline bool is_span(const Band& band) { return band.low < band.high; }

// Stretches each band up or down to meet its neighbour.
void close_gaps(std::vector<Band*> bands, Rounding round);

// The same for all ways of writing one band, and for all ways of spelling one name in a spreadsheet.
std::string loose_row_name(std::string_view name);

// One column's bands, from the lowest throw to the highest.
struct Rung {
  std::size_t row = 0;
  int top = 0;  // of an empty band, the top of the one before it
};

struct Ladder {
  int low = 1;
  std::vector<Rung> rungs;
};

// An empty band keeps its place between the rows round it, unless it lies beyond an open end.
Ladder ladder_of(const Table& table, std::size_t column);

}  // namespace sandtable::rules
