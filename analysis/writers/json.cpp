#include "analysis/writers/json.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "analysis/writers/cells.hpp"

namespace sandtable::analysis {
namespace {

std::string json_count(const std::optional<std::uint64_t>& count) { return count ? std::to_string(*count) : "null"; }

void write_json_rows(const DataTable& table, OutputFile& file) {
  if (!table.rows) return;
  std::vector<std::string> keys;
  keys.reserve(table.columns.size());
  for (const std::string& column : table.columns) keys.push_back(json_string(column) + ": ");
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

std::string json_string(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string json_value(const Datum& datum, int digits) {
  if (const auto* text = std::get_if<std::string>(&datum)) return json_string(*text);
  const std::string number = data_number(datum, digits);
  return number.empty() ? "null" : number;
}

void write_json(const Report& report, OutputFile& file) {
  const auto member = [&file](std::string_view key, const std::string& value) {
    file.write(fmt::format("  {}: {},\n", json_string(key), value));
  };
  const Provenance& provenance = report.provenance;
  file.write("{\n");
  member("format", std::to_string(result_format));
  member("version", json_string(provenance.version));
  member("command", json_string(provenance.command));
  member("command_line", json_string(provenance.command_line));
  member("title", json_string(report.title));
  member("rules_hash", json_string(provenance.rules_hash));
  member("seed", json_count(provenance.seed));
  member("trials", json_count(provenance.trials));
  for (const Fact& fact : report.facts) member(fact.key, json_value(fact.value, report.data.digits));
  member("findings", json_array(report.findings, json_string));
  member("notes", json_array(report.notes, json_string));
  member("warnings", json_array(report.warnings, json_string));
  member("columns", json_array(report.data.columns, json_string));
  file.write("  \"rows\": [");
  write_json_rows(report.data, file);
  file.write("\n  ]\n}\n");
}

}  // namespace sandtable::analysis
