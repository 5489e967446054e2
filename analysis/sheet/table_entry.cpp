#include "analysis/sheet/table_entry.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "analysis/sheet/wording.hpp"
#include "rules/book/band.hpp"

namespace sandtable::analysis {
namespace {

std::string how_to_read(const rules::Table& table) {
  std::string line = "Take the first row that holds";
  if (table.dice) line = "Throw " + written(table.dice);
  if (table.on) line = "Look up " + written(table.on) + (table.dice ? ", thrown on " + written(table.dice) : "");
  if (table.by) line += ", in the column for " + written(table.by);
  if (table.round != rules::Rounding::unstated)
    line += table.round == rules::Rounding::down ? ", rounding down" : ", rounding up";
  return line;
}

std::string when_taken(const rules::Row& row, const rules::Table& table) {
  if (row.up_to && row.condition) return fmt::format("up to {}, if {}", written(row.up_to), written(row.condition));
  if (row.up_to) return "up to " + written(row.up_to);
  if (row.condition) return "if " + written(row.condition);
  const auto has_test = [](const rules::Row& other) { return other.up_to || other.condition; };
  return std::any_of(table.rows.begin(), table.rows.end(), has_test) ? "otherwise" : "";
}

bool is_named_by_its_band(const rules::Row& row) {
  return rules::loose_row_name(row.name) == rules::loose_row_name(rules::band_text(row.bands[0]));
}

class TablePrinter {
 public:
  TablePrinter(const rules::Rulebook& book, const rules::Table& table, PlainThrows& throws)
      : table_(table), throws_(throws) {
    for (const rules::Row& row : table.rows) {
      banded_ = banded_ || !row.bands.empty();
      bands_by_column_ = bands_by_column_ || row.bands.size() > 1;
      gives_by_column_ = gives_by_column_ || row.gives.size() > 1;
    }
    if (!table.dice || banded_) {
      if (banded_ && !table.modifiers.empty()) caption_ = "Chances are before modifiers.";
      return;
    }
    // Where formulas set the rows' edges, the chances differ from figure to figure; the first one stands for all.
    opening_ = quick_chances(book, {.subject = rules::typed_text("table", table.name)}).value_or(Chances{});
    if (opening_.empty() || table.on) return;
    for (const rules::Side& side : book.sides) {
      if (caption_.empty() && side.count > 0)
        caption_ = fmt::format("Chances are for {} as deployed.", side.figures[0].name);
    }
  }

  DisplayTable print() {
    DisplayTable printed{.caption = caption_, .columns = {"row", "throw", "when", "chance"}};
    if (by_column()) {
      for (const rules::Column& column : table_.columns) printed.columns.push_back(column.name.value);
    }
    printed.columns.insert(printed.columns.end(), {"gives", "basis", "about"});
    for (const rules::Row& row : table_.rows) add_row(printed, cells(row), row.basis);
    return without_empty_columns(std::move(printed));
  }

 private:
  [[nodiscard]] bool by_column() const { return bands_by_column_ || gives_by_column_; }

  std::string chance_of(const rules::Band& band) {
    const auto chance = table_.dice ? throws_.chance(written(table_.dice), band) : std::nullopt;
    return chance ? show_chance(*chance) : "";
  }

  std::string column_cell(const rules::Row& row, std::size_t column) {
    Lines parts;
    if (bands_by_column_) {
      const rules::Band& band = row.bands[std::min(column, row.bands.size() - 1)];
      const std::string chance = chance_of(band);
      parts.push_back(rules::band_text(band) + (chance.empty() ? "" : " (" + chance + ")"));
    }
    if (gives_by_column_ && !row.gives.empty())
      parts.push_back(written(row.gives[std::min(column, row.gives.size() - 1)]));
    return fmt::format("{}", fmt::join(parts, ": "));
  }

  DataRow cells(const rules::Row& row) {
    std::string band;
    std::string chance;
    if (banded_ && !bands_by_column_) {
      if (!is_named_by_its_band(row)) band = rules::band_text(row.bands[0]);
      chance = chance_of(row.bands[0]);
    }
    for (const Chance& outcome : opening_) {
      if (outcome.outcome == row.name) chance = show_chance(outcome.chance);
    }
    DataRow found{row.name, band, when_taken(row, table_), chance};
    for (std::size_t i = 0; by_column() && i < table_.columns.size(); ++i) found.emplace_back(column_cell(row, i));
    found.emplace_back(gives_by_column_ || row.gives.empty() ? "" : written(row.gives[0]));
    found.insert(found.end(), {written(row.basis), row.about});
    return found;
  }

  const rules::Table& table_;
  PlainThrows& throws_;
  bool banded_ = false, bands_by_column_ = false, gives_by_column_ = false;
  Chances opening_;
  std::string caption_;
};

}  // namespace

SheetEntry table_entry(const rules::Rulebook& book, const rules::Table& table, PlainThrows& throws) {
  SheetEntry entry = entry_for(table);
  entry.lines.push_back(how_to_read(table));
  add_modifiers(entry.lines, table.modifiers);
  for (const rules::Row& row : table.rows) {
    if (row.steps.empty()) continue;
    entry.lines.push_back(fmt::format("on {}:", row.name));
    add_steps(entry.lines, row.steps, 1);
  }
  entry.table = TablePrinter(book, table, throws).print();
  if (entry.table.columns.size() < 2) entry.table = {};  // the steps have named the rows
  return entry;
}

}  // namespace sandtable::analysis
