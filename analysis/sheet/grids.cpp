#include "analysis/sheet/grids.hpp"

#include <algorithm>
#include <set>

#include "rules/book/band.hpp"
#include "rules/book/knob_site.hpp"
#include "rules/book/result_knobs.hpp"

namespace sandtable::analysis {
namespace {

// Adds a column, unless it has nothing in it. `cell` takes the number of a row.
template <class CellOfRow>
void add_grid_column(NameGrid& grid, const std::string& heading, const CellOfRow& cell) {
  std::vector<NameGrid::Cell> cells;
  cells.reserve(grid.rows.size());
  for (std::size_t row = 0; row < grid.rows.size(); ++row) cells.push_back(cell(row));
  if (std::ranges::all_of(cells, [](const auto& one) { return one.name.empty() && one.text.empty(); })) return;
  grid.columns.push_back(heading);
  for (std::size_t row = 0; row < cells.size(); ++row) grid.rows[row].cells.push_back(std::move(cells[row]));
}

template <class Entries>
NameGrid grid_with_rows(const char* kind, const rules::Entry& whole, const Entries& rows) {
  NameGrid grid{.kind = kind, .name = whole.name, .about = whole.about};
  for (const rules::Entry& row : rows) grid.rows.push_back({row.name});
  return grid;
}

void add_band_columns(NameGrid& grid, const rules::Table& table, const std::set<std::string>& settable) {
  const std::size_t count = table.rows.empty() ? 0 : table.rows[0].bands.size();
  for (std::size_t column = 0; column < count; ++column) {
    const std::string heading = count > 1 ? table.columns[column].name.value : "";
    add_grid_column(grid, count > 1 ? heading + " up to" : "up to", [&](std::size_t row) {
      const rules::Band& band = table.rows[row].bands[column];
      const std::string name = table.name + '.' + (count > 1 ? heading + '.' : "") + table.rows[row].name;
      if (settable.contains(name)) return NameGrid::Cell{name};
      if (band.empty()) return NameGrid::Cell{"", "-"};
      return NameGrid::Cell{"", band.high == rules::Band::open_high ? "any more" : std::to_string(band.high)};
    });
  }
}

NameGrid grid_of_table(const rules::Table& table, const std::set<std::string>& settable) {
  NameGrid grid = grid_with_rows("table", table, table.rows);
  add_band_columns(grid, table, settable);
  add_grid_column(grid, "up to", [&](std::size_t row) {
    return NameGrid::Cell{table.rows[row].up_to ? table.name + '.' + table.rows[row].name : ""};
  });
  add_grid_column(grid, "if", [&](std::size_t row) {
    return NameGrid::Cell{"", table.rows[row].condition ? table.rows[row].condition.text().value : ""};
  });
  const bool by_column = std::ranges::any_of(table.rows, [](const rules::Row& row) { return row.gives.size() > 1; });
  for (std::size_t column = 0; column < (by_column ? table.columns.size() : 1); ++column) {
    add_grid_column(grid, by_column ? table.columns[column].name.value : "gives", [&](std::size_t row) {
      return NameGrid::Cell{table.rows[row].gives.empty() ? "" : rules::result_knob_name(table, row, column)};
    });
  }
  return grid;
}

NameGrid grid_of_profiles(const rules::ProfileSet& set) {
  NameGrid grid = grid_with_rows(set.is_deck ? "deck" : "profiles", set, set.rows);
  for (std::size_t column = 0; column < set.columns.size(); ++column) {
    add_grid_column(grid, set.columns[column].name,
                    [&](std::size_t row) { return NameGrid::Cell{set.rows[row].stats[column].name}; });
  }
  return grid;
}

NameGrid grid_of_army(const rules::Side& side, const rules::Army& army) {
  NameGrid grid{.kind = "army", .name = side.name, .about = side.about, .columns = {"how many"}};
  for (const rules::Army::Count& count : army.counts)
    grid.rows.push_back({count.label, {NameGrid::Cell{side.name + ".army." + count.label}}});
  return grid;
}

// With only the attributes that the side or some figure of it is given.
NameGrid grid_of_figures(const rules::Rulebook& book, const rules::Side& side, const std::set<std::string>& settable) {
  NameGrid grid = grid_with_rows("figures", side, side.figures);
  const auto add = [&](const std::string& key) {
    add_grid_column(grid, key, [&](std::size_t row) {
      const std::string name = side.figures[row].name + '.' + key;
      return NameGrid::Cell{settable.contains(name) ? name : ""};
    });
  };
  add("x");
  add("y");
  for (const rules::Attribute& attribute : book.attributes) {
    const auto has_it = [&](const auto& holder) {
      return rules::find_assignment(holder.attributes, attribute) != nullptr;
    };
    if (has_it(side) || std::ranges::any_of(side.figures, has_it)) add(attribute.name);
  }
  return grid;
}

bool sets_nothing(const NameGrid& grid) {
  return std::ranges::all_of(grid.rows, [](const NameGrid::Line& row) {
    return std::ranges::all_of(row.cells, [](const NameGrid::Cell& cell) { return cell.name.empty(); });
  });
}

}  // namespace

std::vector<NameGrid> name_grids(const rules::Rulebook& book, const std::vector<rules::Knob>& knobs) {
  std::set<std::string> settable;
  for (const rules::Knob& knob : knobs) settable.insert(knob.name);
  std::vector<NameGrid> grids;
  grids.reserve(book.profiles.size() + book.tables.size() + book.sides.size());
  for (const rules::ProfileSet& set : book.profiles) grids.push_back(grid_of_profiles(set));
  for (const rules::Table& table : book.tables) grids.push_back(grid_of_table(table, settable));
  for (const rules::Side& side : book.sides) {
    for (const rules::Army& army : side.armies) grids.push_back(grid_of_army(side, army));
    grids.push_back(grid_of_figures(book, side, settable));
  }
  std::erase_if(grids, sets_nothing);
  return grids;
}

}  // namespace sandtable::analysis
