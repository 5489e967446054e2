#include "rules/book/merge/short_rows.hpp"

#include <algorithm>
#include <optional>
#include <span>

#include "rules/book/band.hpp"
#include "rules/text/sheet.hpp"

namespace sandtable::rules {
namespace {

bool is_short_row(const Json& row) { return !row.is(Json::Kind::object) && !row.is(Json::Kind::null); }

struct BandCensus {
  std::size_t all = 0, bands = 0, spans = 0;

  // A date was a band until a spreadsheet met it.
  void count(std::string_view text) {
    const std::optional<Band> band = parse_band(text);
    const bool spans_throws = band ? is_span(*band) : parse_percentage(text) || looks_like_date(text);
    if (band && band->empty()) return;
    ++all;
    bands += band || spans_throws ? 1 : 0;
    spans += spans_throws ? 1 : 0;
  }

  [[nodiscard]] bool mostly_bands() const { return 2 * bands > all; }
};

// A sheet may replace a table with one of another kind, so it follows the old rows only if it names them.
std::optional<std::string_view> meaning_so_far(const Json& rows, const Draft& table) {
  const Draft* old = table.find("rows");
  if (old == nullptr || old->member_names().empty()) return std::nullopt;
  if (rows.from_sheet) {
    const MemberIndex index(old->members, rows);
    if (!std::all_of(rows.items.begin(), rows.items.end(), [&](const Json& row) { return index.find(row); })) {
      return std::nullopt;
    }
  }
  const auto has_band = [](const Draft& row) { return !row.removal && row.find("band") != nullptr; };
  const auto banded = std::count_if(old->members.begin(), old->members.end(), has_band);
  return static_cast<std::size_t>(banded) == old->member_names().size() ? "band" : "gives";
}

}  // namespace

bool holds_throws(std::string_view cell) {
  BandCensus census;
  census.count(cell);
  return census.bands > 0;
}

std::string_view meaning_of_cells(const Json& rows, const Draft& table) {
  BandCensus names;
  BandCensus cells;
  for (const Json& row : rows.items) {
    names.count(row.key.value);
    if (!is_short_row(row)) continue;
    for (const Json& cell : row.is(Json::Kind::list) ? std::span(row.items) : std::span(&row, 1)) {
      cells.count(cell.text.value);
    }
  }
  const bool printed_bands = cells.mostly_bands() && cells.spans > 0;
  if (printed_bands && !names.mostly_bands()) return "band";
  if (const std::optional<std::string_view> known = meaning_so_far(rows, table)) return *known;
  // Results may be numbered: "1": "1-35".
  if (names.mostly_bands()) return printed_bands && names.spans == 0 && cells.bands == cells.all ? "band" : "gives";
  return table.find("throw") == nullptr ? "gives" : "band";
}

void expand_short_rows(Json& rows, const Draft& table) {
  if (!rows.is(Json::Kind::object)) return;
  const std::string_view key = meaning_of_cells(rows, table);
  for (Json& row : rows.items) {
    if (is_short_row(row)) row = wrapped(std::move(row), key);
  }
}

}  // namespace sandtable::rules
