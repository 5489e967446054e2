#include "analysis/writers/json.hpp"

#include <fmt/format.h>

#include "analysis/writers/cells.hpp"
#include "analysis/writers/names_apart.hpp"
#include "rules/text/json.hpp"

namespace sandtable::analysis {
namespace {

std::string json_count(const std::optional<std::uint64_t>& count) { return count ? std::to_string(*count) : "null"; }

void write_json_rows(const DataTable& table, OutputFile& file) {
  if (!table.rows) return;
  std::vector<std::string> keys;
  keys.reserve(table.columns.size());
  for (const std::string& column : numbered_apart(table.columns)) keys.push_back(rules::json_quoted(column) + ": ");
  std::string_view separator = "\n";
  table.rows([&](const DataRow& row) {
    std::string line = fmt::format("{}    {{", separator);
    for (std::size_t column = 0; column < keys.size(); ++column) {
      if (column > 0) line += ", ";
      line += keys[column];
      line += json_value(cell_at(row, column), table.digits);
    }
    file.write(line + "}");
    separator = ",\n";
  });
}

}  // namespace

std::string json_value(const Datum& datum, int digits) {
  if (const auto* text = std::get_if<std::string>(&datum)) return rules::json_quoted(*text);
  const std::string number = data_number(datum, digits);
  return number.empty() ? "null" : number;
}

void write_json(const Report& report, OutputFile& file) {
  const auto member = [&file](std::string_view key, const std::string& value) {
    file.write(fmt::format("  {}: {},\n", rules::json_quoted(key), value));
  };
  const Provenance& provenance = report.provenance;
  file.write("{\n");
  member("format", std::to_string(result_format));
  member("version", rules::json_quoted(provenance.version));
  member("command", rules::json_quoted(provenance.command));
  member("command_line", rules::json_quoted(provenance.command_line));
  member("title", rules::json_quoted(report.title));
  member("rules_hash", rules::json_quoted(provenance.rules_hash));
  member("seed", json_count(provenance.seed));
  member("trials", json_count(provenance.trials));
  for (const Fact& fact : report.facts) member(fact.key, json_value(fact.value, report.data.digits));
  member("findings", json_array(report.findings, rules::json_quoted));
  member("notes", json_array(report.notes, rules::json_quoted));
  member("warnings", json_array(report.warnings, rules::json_quoted));
  for (const FactTable& more : report.fact_tables) {
    file.write(fmt::format("  {}: [", rules::json_quoted(more.key)));
    write_json_rows(more.table, file);
    file.write("\n  ],\n");
  }
  member("columns", json_array(numbered_apart(report.data.columns), rules::json_quoted));
  file.write("  \"rows\": [");
  write_json_rows(report.data, file);
  file.write("\n  ]\n}\n");
}

}  // namespace sandtable::analysis
