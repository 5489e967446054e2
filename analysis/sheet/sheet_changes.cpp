#include "analysis/sheet/sheet_changes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <map>

#include "analysis/sheet/rule_sheet.hpp"
#include "analysis/sheet/wording.hpp"
#include "analysis/writers/cells.hpp"
#include "analysis/writers/names_apart.hpp"
#include "analysis/writers/sheet_marks.hpp"
#include "rules/book/load.hpp"

namespace sandtable::analysis {
namespace {

struct Edit {
  enum class Kind : std::uint8_t { kept, removed, added };
  Kind kind;
  std::size_t before, after;  // the item's place in each list that has it
};

// Edits that turn one list into the other. An item that has moved is removed, and added where it now stands.
template <class Item>
std::vector<Edit> edits_between(const std::vector<Item>& before, const std::vector<Item>& after) {
  std::map<Item, int> still_before;
  std::map<Item, int> still_after;
  for (const Item& item : before) ++still_before[item];
  for (const Item& item : after) ++still_after[item];
  std::vector<Edit> edits;
  for (std::size_t i = 0, j = 0; i < before.size() || j < after.size();) {
    Edit::Kind kind = i < before.size() ? Edit::Kind::removed : Edit::Kind::added;
    if (i < before.size() && j < after.size()) {
      if (still_after[before[i]] > 0 && still_before[after[j]] == 0) kind = Edit::Kind::added;
      if (before[i] == after[j]) kind = Edit::Kind::kept;
    }
    edits.push_back({kind, i, j});
    if (kind != Edit::Kind::added) --still_before[before[i++]];
    if (kind != Edit::Kind::removed) --still_after[after[j++]];
  }
  return edits;
}

Lines changed_lines(const Lines& before, const Lines& after) {
  Lines lines;
  if (before == after) return lines;
  for (const auto& [kind, i, j] : edits_between(before, after)) {
    if (kind == Edit::Kind::kept) lines.push_back("     " + after[j]);
    if (kind == Edit::Kind::removed) lines.push_back("was  " + before[i]);
    if (kind == Edit::Kind::added) lines.push_back("now  " + after[j]);
  }
  return lines;
}

// A sheet leaves out its empty columns, so two versions of a table may not have the same ones.
Lines columns_of_both(const DisplayTable& before, const DisplayTable& after) {
  const Lines old_names = numbered_apart(before.columns);
  const Lines new_names = numbered_apart(after.columns);
  Lines names;
  for (const auto& [kind, i, j] : edits_between(old_names, new_names)) {
    const std::string& name = kind == Edit::Kind::added ? new_names[j] : old_names[i];
    if (std::ranges::find(names, name) == names.end()) names.push_back(name);
  }
  return names;
}

std::vector<Lines> rows_under(const Lines& columns, const DisplayTable& table) {
  const Lines own = numbered_apart(table.columns);
  std::vector<Lines> rows(table.rows.size());
  for (const std::string& column : columns) {
    const auto place = static_cast<std::size_t>(std::ranges::find(own, column) - own.begin());
    for (std::size_t row = 0; row < rows.size(); ++row)
      rows[row].push_back(shown_cell(cell_at(table.rows[row], place)).value);
  }
  return rows;
}

DisplayTable changed_rows(const DisplayTable& before, const DisplayTable& after) {
  DisplayTable table{.caption = after.caption, .columns = columns_of_both(before, after)};
  const std::vector<Lines> old_rows = rows_under(table.columns, before);
  const std::vector<Lines> new_rows = rows_under(table.columns, after);
  for (const auto& [kind, i, j] : edits_between(old_rows, new_rows)) {
    if (kind == Edit::Kind::kept) continue;
    const bool added = kind == Edit::Kind::added;
    const Lines& cells = added ? new_rows[j] : old_rows[i];
    DataRow& row = table.rows.emplace_back(cells.begin(), cells.end());
    row.insert(row.begin() + 1, added ? "now" : "was");
    table.marked.push_back(added && is_marked(after.marked, j));
  }
  if (table.rows.empty()) return {};
  table.columns.insert(table.columns.begin() + 1, "");
  return without_empty_columns(std::move(table));
}

template <class Titled>
Lines titles_of(const std::vector<Titled>& all) {
  Lines titles;
  std::ranges::transform(all, std::back_inserter(titles), &Titled::title);
  return titles;
}

// An empty one, if there is none of that title.
template <class Titled>
const Titled& titled(const std::vector<Titled>& all, const std::string& title) {
  static const Titled none;
  const auto found = std::ranges::find(all, title, &Titled::title);
  return found == all.end() ? none : *found;
}

void add_changed_entries(const std::string& section, const SheetSection& before, const SheetSection& after,
                         std::vector<SheetEntry>& changes) {
  const Lines old_titles = titles_of(before.entries);
  const Lines new_titles = titles_of(after.entries);
  for (const auto& [kind, i, j] : edits_between(old_titles, new_titles)) {
    const std::string& title = kind == Edit::Kind::removed ? old_titles[i] : new_titles[j];
    const bool moved =
        kind != Edit::Kind::kept && std::ranges::count(old_titles, title) == std::ranges::count(new_titles, title);
    if (moved && kind == Edit::Kind::removed) continue;
    const SheetEntry& was = titled(before.entries, title);
    const SheetEntry& now = titled(after.entries, title);
    SheetEntry change{.title = title.empty() ? section : fmt::format("{}: {}", section, title), .basis = now.basis};
    if (moved) change.about = j == 0 ? "It now comes first." : fmt::format("It now comes after {}.", new_titles[j - 1]);
    change.lines = changed_lines(was.lines, now.lines);
    change.table = changed_rows(was.table, now.table);
    const bool differs = !change.lines.empty() || !change.table.rows.empty() || was.basis != now.basis;
    if (kind != Edit::Kind::kept || differs) changes.push_back(std::move(change));
  }
}

SheetSection changes_section(const RuleSheet& base, const NamedRules& other) {
  const RuleSheet sheet = rule_sheet(*other.book);
  SheetSection section{fmt::format("What {} changes", other.name)};
  const Lines old_titles = titles_of(base.sections);
  const Lines new_titles = titles_of(sheet.sections);
  for (const auto& [kind, i, j] : edits_between(old_titles, new_titles)) {
    const std::string& title = kind == Edit::Kind::removed ? old_titles[i] : new_titles[j];
    if (title == assumptions_title) continue;
    add_changed_entries(title, titled(base.sections, title), titled(sheet.sections, title), section.entries);
  }
  const char* verdict = section.entries.empty() ? "Nothing that is printed here. " : "";
  section.entries.push_back(
      {.about = fmt::format("{}Its rules hash is {}.", verdict, rules::fingerprint(*other.book))});
  return section;
}

}  // namespace

RuleSheet rule_sheet_with_changes(const NamedRules& base, const std::vector<NamedRules>& others) {
  RuleSheet sheet = rule_sheet(*base.book);
  std::vector<SheetSection> changes;
  changes.reserve(others.size());
  for (const NamedRules& other : others) changes.push_back(changes_section(sheet, other));
  sheet.sections.insert(sheet.sections.begin(), changes.begin(), changes.end());
  if (others.empty()) return sheet;
  sheet.about = fmt::format("The changes come first. After them, in full, are {}, whose hash is {}.{}{}", base.name,
                            rules::fingerprint(*base.book), sheet.about.empty() ? "" : " ", sheet.about);
  return sheet;
}

}  // namespace sandtable::analysis
