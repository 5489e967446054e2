#include "rules/book/export.hpp"

#include <algorithm>
#include <functional>

#include "rules/book/band.hpp"
#include "rules/book/knob_site.hpp"
#include "rules/book/stats.hpp"
#include "rules/formula/syntax.hpp"
#include "rules/text/numbers.hpp"
#include "rules/text/sheet.hpp"

namespace sandtable::rules {
namespace {

// A sheet of entries, built a column at a time.
template <class Kind>
class SheetColumns {
 public:
  explicit SheetColumns(const std::vector<Kind>& entries) : entries_(entries), rows_(entries.size() + 1) {}

  // A column with nothing in it is left out.
  void add(const std::string& heading, const std::function<std::string(const Kind&)>& cell) {
    if (std::ranges::all_of(entries_, [&](const Kind& entry) { return cell(entry).empty(); })) return;
    rows_[0].push_back(heading);
    for (std::size_t i = 0; i < entries_.size(); ++i) rows_[i + 1].push_back(cell(entries_[i]));
  }

  [[nodiscard]] std::size_t width() const { return rows_[0].size(); }
  [[nodiscard]] std::string text() const { return sheet_text(rows_); }

 private:
  const std::vector<Kind>& entries_;
  std::vector<std::vector<std::string>> rows_;
};

std::string formula_cell(const Formula& formula) { return formula ? formula.text().value : ""; }

std::string coordinate_cell(const std::optional<Coordinate>& at) {
  if (!at) return "";
  return at->formula ? formula_cell(at->formula) : number_text(at->number);
}

// As it was written, since "round" may have stretched its band.
std::string heading_cell(const Column& column) {
  return column.band ? band_words(parse_band(column.name.value).value_or(*column.band)) : column.name.value;
}

bool is_named_by_band(const Row& row) {
  const std::optional<Band> named = parse_band(row.name);
  return named && !named->empty() && row.bands.size() == 1 && band_text(*named) == band_text(row.bands[0]);
}

// A result that was printed without quotes goes back without them.
std::string gives_cell(const Row& row, std::size_t column) {
  if (row.gives.empty()) return "";
  const Formula& gives = row.gives[row.gives.size() == 1 ? 0 : column];
  const Place& place = gives.text().place;
  const bool was_bare =
      tree(gives).kind == Syntax::Kind::quoted && place.source && place.source->text[place.offset] != '\'';
  return was_bare ? tree(gives).word : formula_cell(gives);
}

void add_gives(SheetColumns<Row>& sheet, const Table& table) {
  if (std::ranges::none_of(table.rows, [](const Row& row) { return row.gives.size() > 1; })) {
    return sheet.add("gives", [](const Row& row) { return gives_cell(row, 0); });
  }
  for (std::size_t i = 0; i < table.columns.size(); ++i) {
    sheet.add(heading_cell(table.columns[i]), [&](const Row& row) { return gives_cell(row, i); });
  }
}

}  // namespace

std::optional<std::string> table_sheet(const Table& table) {
  SheetColumns<Row> sheet(table.rows);
  const std::size_t band_columns = table.rows.empty() ? 0 : table.rows[0].bands.size();
  if (std::ranges::all_of(table.rows, is_named_by_band)) {
    sheet.add("throw", [](const Row& row) { return band_words(row.bands[0]); });
  } else {
    sheet.add("result", [](const Row& row) { return row.name; });
    for (std::size_t i = 0; i < band_columns; ++i) {
      sheet.add(band_columns == 1 ? "band" : heading_cell(table.columns[i]),
                [&](const Row& row) { return band_words(row.bands[i]); });
    }
  }
  sheet.add("up_to", [](const Row& row) { return formula_cell(row.up_to); });
  sheet.add("if", [](const Row& row) { return formula_cell(row.condition); });
  if (band_columns < 2) add_gives(sheet, table);
  return sheet.width() < 2 ? std::nullopt : std::optional(sheet.text());
}

std::string profile_sheet(const ProfileSet& set) {
  std::vector<std::vector<std::string>> rows{names_of_entries(set.columns)};
  rows[0].insert(rows[0].begin(), set.is_deck ? "card" : "profile");
  for (const Profile& profile : set.rows) {
    std::vector<std::string>& row = rows.emplace_back(1, profile.name);
    for (std::size_t i = 0; i < set.columns.size(); ++i) {
      const std::string text = stat_text(profile.stats[i], set.columns[i]);
      row.push_back(text.empty() ? "-" : text);
    }
  }
  return sheet_text(rows);
}

std::string roster_sheet(const Rulebook& book, const Side& side) {
  SheetColumns<Figure> sheet(side.figures);
  sheet.add("name", [](const Figure& figure) { return figure.name; });
  sheet.add("x", [](const Figure& figure) { return coordinate_cell(figure.x); });
  sheet.add("y", [](const Figure& figure) { return coordinate_cell(figure.y); });
  sheet.add("copies", [](const Figure& figure) { return figure.copies ? formula_cell(figure.copies->count) : ""; });
  for (const Attribute& attribute : book.attributes) {
    sheet.add(attribute.name, [&](const Figure& figure) {
      const Assignment* own = find_assignment(figure.attributes, attribute);
      return own == nullptr ? "" : formula_cell(own->value);
    });
  }
  return sheet.text();
}

}  // namespace sandtable::rules
