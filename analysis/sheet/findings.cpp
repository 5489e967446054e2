#include "analysis/sheet/findings.hpp"

#include "rules/text/line_and_column.hpp"

namespace sandtable::analysis {
namespace {

DataRow finding_row(const char* kind, const rules::Diagnostic& finding) {
  const rules::Place& place = finding.place;
  if (!place.source) return {kind, {}, {}, {}, {}, place.path, finding.message};
  if (!place.source->is_file)
    return {kind, {}, {}, {}, {}, place.source->name + ' ' + place.source->text, finding.message};
  const rules::LineAndColumn at = rules::line_and_column(place);
  const auto whole = [](std::size_t number) { return Datum(static_cast<std::int64_t>(number)); };
  return {kind, place.source->name, whole(at.line), whole(at.column), whole(at.length), place.path, finding.message};
}

}  // namespace

Report findings_report(const rules::Diagnostics& errors, const Proof& proof) {
  DisplayTable table{.title = "Findings", .columns = {"kind", "file", "line", "column", "length", "key", "message"}};
  for (const rules::Diagnostic& one : errors)
    table.rows.push_back(finding_row(one.severity == rules::Severity::error ? "error" : "warning", one));
  for (const rules::Diagnostic& one : proof.warnings) table.rows.push_back(finding_row("warning", one));
  for (const rules::Diagnostic& one : proof.notes) table.rows.push_back(finding_row("note", one));
  Report report;
  report.data = DataTable{table.columns, rows_from(table.rows)};
  report.blocks.emplace_back(std::move(table));
  return report;
}

}  // namespace sandtable::analysis
