#include "analysis/writers/report.hpp"

#include <utility>

#include "rules/text/numbers.hpp"

namespace sandtable::analysis {

RowSource rows_from(std::vector<DataRow> rows) {
  return [rows = std::move(rows)](const RowSink& sink) {
    for (const DataRow& row : rows) sink(row);
  };
}

Datum typed_datum(const std::string& value) {
  const std::optional<double> number = rules::parse_number(value);
  if (!number) return value;
  if (const std::optional<int> whole = rules::whole_number(*number)) return std::int64_t{*whole};
  return *number;
}

Datum label_datum(const std::string& label) {
  const std::optional<int> whole = rules::parse_whole_number(label);
  if (whole && std::to_string(*whole) == label) return std::int64_t{*whole};
  return label;
}

}  // namespace sandtable::analysis
