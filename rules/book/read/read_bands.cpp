#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "rules/book/band.hpp"
#include "rules/book/merge/short_rows.hpp"
#include "rules/book/read/parts.hpp"
#include "rules/book/read/values.hpp"
#include "rules/formula/syntax.hpp"
#include "rules/text/cell.hpp"
#include "rules/text/numbers.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::rules {
namespace {

struct NamedBand {
  std::string name;
  Band band;
  const Fields* row = nullptr;
};

Band band_from(const Text& cell) {
  std::optional<Band> band = parse_band(cell.value);
  if (!band) {
    refuse_changed_cell(cell);
    if (parse_percentage(cell.value))
      throw BadInput(cell.place, "a column must hold bands or percentages, not some of each");
    throw BadInput(cell.place, in_quotes(cell.value) +
                                   R"( is not a band; write it from low to high, like "1-35", "7", )"
                                   R"("6+" or "2 or less", or "-" if it is never thrown)");
  }
  band->place = cell.place;
  return *band;
}

// Spreadsheets count days from 1900, so a band that became a date can come back as a number of five digits.
void refuse_day_numbers(const std::vector<Band>& bands) {
  const auto is_day = [](const Band& one) { return one.low == one.high && one.low > 10'000 && one.low < 80'000; };
  const auto is_small = [](const Band& one) { return !one.empty() && one.high <= 1000; };
  const auto day = std::ranges::find_if(bands, is_day);
  if (day == bands.end() || std::ranges::none_of(bands, is_small)) return;
  throw BadInput(day->place, fmt::format("{} looks like a date, as a number of days: a spreadsheet has turned this "
                                         "band into one. Write a band such as 1-5 as \"1 to 5\"",
                                         day->low));
}

void report_overlap(const NamedBand& lower, const NamedBand& upper, std::string_view where, Faults& faults) {
  const bool lower_is_newer = lower.row != nullptr && lower.row->draft().layer > upper.row->draft().layer;
  const NamedBand& blamed = lower_is_newer ? lower : upper;
  const NamedBand& other = lower_is_newer ? upper : lower;
  const std::string near = blamed.row == nullptr ? "" : closest(blamed.name, blamed.row->earlier_names());
  faults.error(blamed.band.place, fmt::format("bands overlap{}: {} is in both {} ({}) and {} ({}, at {}){}", where,
                                              band_text({upper.band.low, std::min(lower.band.high, upper.band.high)}),
                                              in_quotes(blamed.name), band_text(blamed.band), in_quotes(other.name),
                                              band_text(other.band), location(other.band.place),
                                              near.empty() ? "" : fmt::format("; did you mean {}?", in_quotes(near))));
}

void check_neighbours(std::vector<NamedBand> bands, bool gaps_allowed, std::string_view where, Faults& faults) {
  std::erase_if(bands, [](const NamedBand& one) { return one.band.empty(); });
  std::ranges::stable_sort(bands, {}, [](const NamedBand& one) { return one.band.low; });
  const NamedBand* reach = nullptr;  // the band that reaches highest so far
  for (const NamedBand& next : bands) {
    if (reach != nullptr && next.band.low <= reach->band.high) {
      report_overlap(*reach, next, where, faults);
    } else if (reach != nullptr && next.band.low - 1 > reach->band.high && !gaps_allowed) {
      faults.error(next.band.place,
                   fmt::format("there is a gap{}: no band holds {}, between {} ({}) and {} ({})", where,
                               band_text({reach->band.high + 1, next.band.low - 1}), in_quotes(reach->name),
                               band_text(reach->band), in_quotes(next.name), band_text(next.band)));
    }
    if (reach == nullptr || next.band.high > reach->band.high) reach = &next;
  }
}

bool has_a_span(const std::vector<NamedBand>& bands) {
  return std::ranges::any_of(bands, [](const NamedBand& one) { return is_span(one.band); });
}

bool has_no_holes(const Syntax& dice) {
  if (dice.kind != Syntax::Kind::binary) return dice.kind != Syntax::Kind::conditional;
  return (dice.word == "+" || dice.word == "-") && std::ranges::all_of(dice.parts, has_no_holes);
}

// The faces of the table's one die; with no dice at all, percentages are out of 100.
std::optional<int> faces_of_die(const Table& table) {
  if (!table.dice) return 100;
  const Syntax& dice = tree(table.dice);
  const bool is_one_die = dice.kind == Syntax::Kind::dice && dice.word.empty() &&
                          dice.parts[0].kind == Syntax::Kind::number && dice.parts[0].number == 1;
  return is_one_die ? std::optional(static_cast<int>(dice.number)) : std::nullopt;
}

// "35%", or bare numbers that add up to 100 or to 1 where as bands they could not cover the die.
std::optional<std::vector<double>> widths_of(const std::vector<Text>& cells, const Table& table) {
  const bool has_signs =
      std::ranges::any_of(cells, [](const Text& cell) { return parse_percentage(cell.value).has_value(); });
  std::vector<double> widths;
  double total = 0;
  for (const Text& cell : cells) {
    const std::optional<Band> band = parse_band(cell.value);
    std::optional<double> width = has_signs ? parse_percentage(cell.value) : parse_number(cell.value);
    if ((band && band->empty()) || cell.value == "0") width = 0;
    if (!width || *width < 0) return std::nullopt;
    total += widths.emplace_back(*width);
  }
  if (has_signs) return widths;
  if (!table.dice || faces_of_die(table) != 100) return std::nullopt;
  if (std::abs(total - 1) > 1e-9) return total == 100 ? std::optional(widths) : std::nullopt;
  for (double& width : widths) width *= 100;
  return widths;
}

std::vector<Band> bands_from_widths(const std::vector<Text>& cells, const std::vector<double>& widths,
                                    const Table& table, std::string_view where) {
  const std::optional<int> faces = faces_of_die(table);
  if (!faces)
    throw BadInput(cells[0].place,
                   "percentages can stand for bands only with a single die, such as d100; write the bands");
  double total = 0;
  for (const double width : widths) total += width;
  constexpr double rounding = 0.0051;  // of the die, for "16.7%" or "17%" of a d6
  const double slack_throws = *faces < 100 ? rounding * *faces : 1e-6;
  std::vector<Band> bands;
  int top = 0;
  for (std::size_t i = 0; i < cells.size() && total < 200; ++i) {
    const double throws = widths[i] * *faces / 100;
    if (std::abs(throws - std::round(throws)) > slack_throws) {
      throw BadInput(cells[i].place,
                     fmt::format("{}% is not a whole number of throws of a d{}", number_text(widths[i]), *faces));
    }
    bands.push_back({top + 1, top + static_cast<int>(std::lround(throws)), cells[i].place});
    top = bands.back().high;
  }
  if (top == *faces) return bands;
  throw BadInput(cells.back().place, fmt::format("the percentages{} add up to {:g}, not 100", where, total));
}

Text band_cell(const Fields& row, std::size_t column) {
  const Json* written = row.json("band");
  if (written == nullptr) return {row.draft().name(), row.place()};
  const bool is_list = written->is(Json::Kind::list);
  const Json& cell = is_list ? written->items[written->items.size() == 1 ? 0 : column] : *written;
  return cell.is(Json::Kind::null) ? Text{"", cell.text.place} : text_of(cell);
}

// Where single throws head the rows, those past the last round down to it too, or those short of the first round up.
void round_rows(std::vector<Band>& bands, const Table& table) {
  const bool are_thresholds = table.dice && std::ranges::none_of(bands, is_span);
  std::vector<Band*> thrown;
  for (Band& band : bands) {
    if (!band.empty()) thrown.push_back(&band);
  }
  close_gaps(thrown, table.round);
  if (!are_thresholds || thrown.empty()) return;
  const auto [first, last] = std::ranges::minmax(thrown, {}, &Band::low);
  if (table.round == Rounding::down) last->high = Band::open_high;
  if (table.round == Rounding::up) first->low = Band::open_low;
}

void read_band_column(const std::vector<Fields>& rows, Table& table, std::size_t column, std::string_view where) {
  Faults& faults = rows[0].faults();
  std::vector<Text> cells;
  cells.reserve(rows.size());
  for (const Fields& row : rows) cells.push_back(band_cell(row, column));
  std::vector<Band> bands(rows.size());
  bool all_read = true;
  if (const std::optional<std::vector<double>> widths = widths_of(cells, table)) {
    bands = bands_from_widths(cells, *widths, table, where);
  } else {
    for (std::size_t i = 0; i < rows.size(); ++i)
      all_read = faults.attempt([&] { bands[i] = band_from(cells[i]); }) && all_read;
  }
  refuse_day_numbers(bands);
  round_rows(bands, table);
  std::vector<NamedBand> named;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    table.rows[i].bands.push_back(bands[i]);
    named.push_back({table.rows[i].name, bands[i], &rows[i]});
  }
  if (!all_read) return;
  if (std::ranges::all_of(bands, &Band::empty))
    throw BadInput(cells[0].place, fmt::format("there is no band{}", where));
  // With dice such as 10 * d6 + d6 only the compiler knows which throws there are.
  const bool gaps_allowed = table.dice ? !has_no_holes(tree(table.dice)) : !has_a_span(named);
  check_neighbours(std::move(named), gaps_allowed, where, faults);
}

// Whether the row can be read as one of a table of bands.
bool check_banded_row(const Fields& row, const Table& table, bool named_by_bands) {
  for (const char* key : {"up_to", "if"}) {
    if (!row.has(key)) continue;
    row.faults().error(row.json(key)->key_place(),
                       fmt::format(R"(the rows of this table have bands, so none can have "{}")", key));
    return false;
  }
  if (const Json* band = row.json("band")) return row.faults().attempt([&] { check_cell_count(*band, table); });
  if (!named_by_bands) row.refuse_as_incomplete("\"band\"");
  return named_by_bands;
}

}  // namespace

void read_bands(const Fields& fields, const std::vector<Fields>& rows, Table& table) {
  const auto count = [&](auto is) { return static_cast<std::size_t>(std::ranges::count_if(rows, is)); };
  const std::size_t edged = count([](const Fields& row) { return row.has("up_to") || row.has("if"); });
  const std::size_t written = count([](const Fields& row) { return row.has("band"); });
  const bool named_by_bands =
      2 * count([](const Fields& row) { return holds_throws(row.draft().name()); }) > rows.size();
  if (written == 0 && (edged > 0 || !named_by_bands)) return;
  fields.needs({{"throw", "on"}});
  if (count([&](const Fields& row) { return !check_banded_row(row, table, named_by_bands); }) > 0) return;
  const bool by_column =
      count([](const Fields& row) { return row.has("band") && row.json("band")->items.size() > 1; }) > 0;
  for (std::size_t column = 0; column < (by_column ? table.columns.size() : 1); ++column) {
    const std::string where = by_column ? " in column " + in_quotes(table.columns[column].name.value) : "";
    fields.faults().attempt([&] { read_band_column(rows, table, column, where); });
  }
}

void settle_column_bands(Table& table, Faults& faults) {
  std::vector<Band*> headed;
  for (Column& column : table.columns) {
    if (column.band) headed.push_back(&*column.band);
  }
  close_gaps(headed, table.round);
  std::vector<NamedBand> bands;
  for (const Column& column : table.columns) {
    if (column.band) bands.push_back({column.name.value, *column.band});
  }
  check_neighbours(bands, !has_a_span(bands), " in the columns", faults);
}

}  // namespace sandtable::rules
