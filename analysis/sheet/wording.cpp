#include "analysis/sheet/wording.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "rules/text/numbers.hpp"

namespace sandtable::analysis {
namespace {

std::string heading_of(const rules::Step& step) {
  using Kind = rules::Step::Kind;
  std::string head = written(step.head);
  switch (step.kind) {
    case Kind::line:
      break;
    case Kind::when:
      return fmt::format("if {}:", head);
    case Kind::repeat:
      return fmt::format("{} times:", head);
    case Kind::repeat_while:
      return fmt::format("while {}:", head);
    case Kind::for_each:
      return fmt::format("for each {}{}:", head, step.order ? ", in order: " + written(step.order) : "");
    case Kind::episode:
      return fmt::format("as one {}:", step.episode.value);
  }
  return head;
}

bool is_blank(const Datum& cell) {
  const auto* text = std::get_if<std::string>(&cell);
  return text != nullptr ? text->empty() : std::holds_alternative<std::monostate>(cell);
}

}  // namespace

std::string written(const rules::Formula& formula) { return formula ? formula.text().value : ""; }

std::string written(rules::Basis basis) {
  return std::array{"", "stated", "inferred", "assumed", "changed"}.at(static_cast<std::size_t>(basis));
}

std::string written(rules::Owner owner) {
  return std::array{"figure", "side", "game"}.at(static_cast<std::size_t>(owner));
}

std::string written(const rules::Coordinate& coordinate) {
  return coordinate.formula ? written(coordinate.formula) : rules::number_text(coordinate.number);
}

SheetEntry entry_for(const rules::Entry& entry) { return {entry.name, written(entry.basis), entry.about}; }

SheetEntry entry_for(const rules::Rule& rule) {
  SheetEntry entry = entry_for(static_cast<const rules::Entry&>(rule));
  if (!rule.arguments.empty()) entry.title += fmt::format("({})", fmt::join(rule.arguments, ", "));
  return entry;
}

void add_steps(Lines& lines, const rules::Steps& steps, int depth) {
  const std::string indent(2 * static_cast<std::size_t>(depth), ' ');
  for (const rules::Step& step : steps) {
    lines.push_back(indent + heading_of(step));
    add_steps(lines, step.body, depth + 1);
    if (step.otherwise.empty()) continue;
    lines.push_back(indent + "otherwise:");
    add_steps(lines, step.otherwise, depth + 1);
  }
}

void add_modifiers(Lines& lines, const std::vector<rules::Modifier>& modifiers) {
  constexpr std::array changes{"becomes", "add", "multiply by", "no less than", "no more than", "or", "and"};
  for (const rules::Modifier& modifier : modifiers) {
    const std::string basis = written(modifier.basis);
    lines.push_back(fmt::format("  {}: {} {}{}{}", modifier.name, changes.at(static_cast<std::size_t>(modifier.change)),
                                written(modifier.amount),
                                modifier.condition ? ", if " + written(modifier.condition) : "",
                                basis.empty() ? "" : " (" + basis + ")"));
  }
}

void add_row(DisplayTable& table, DataRow row, rules::Basis basis) {
  table.rows.push_back(std::move(row));
  table.marked.push_back(basis == rules::Basis::assumed);
}

DisplayTable without_empty_columns(DisplayTable table) {
  for (auto column = static_cast<std::ptrdiff_t>(table.columns.size()) - 1; column >= 0; --column) {
    const auto is_blank_here = [&](const DataRow& row) { return is_blank(row[column]); };
    if (!std::all_of(table.rows.begin(), table.rows.end(), is_blank_here)) continue;
    table.columns.erase(table.columns.begin() + column);
    for (DataRow& row : table.rows) row.erase(row.begin() + column);
  }
  return table;
}

}  // namespace sandtable::analysis
