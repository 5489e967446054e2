#include "cli/reporting.hpp"

#include "rules/book/load.hpp"

namespace sandtable::cli {

Options output_options() {
  return {{"csv", "FILE", "Write the results as CSV; for any output, FILE - is standard output"},
          {"csv-dialect", "NAME", "comma (the default), semicolon for spreadsheets that write 0,5, or raw for scripts"},
          {"json", "FILE", "Write them as JSON, with the seed, version and a hash of the rules"},
          {"html", "FILE", "Write a report with charts, as one page that works offline"},
          {"xlsx", "FILE", "Write a workbook with charts"}};
}

analysis::OutputRequest output_request(const Invocation& call) {
  const Arguments& given = call.arguments();
  return {.csv = given.text("csv"),
          .json = given.text("json"),
          .html = given.text("html"),
          .xlsx = given.text("xlsx"),
          .dialect = analysis::parse_csv_dialect(given.text("csv-dialect").value_or("comma")),
          .quiet = given.has("quiet")};
}

analysis::Outputs open_outputs(const Invocation& call, const std::vector<std::string>& inputs) {
  return {output_request(call), inputs};
}

std::string version() { return SANDTABLE_VERSION; }

analysis::Provenance provenance(const Invocation& call, const rules::Rulebook& book) {
  return {call.command_name(), call.command_line(), version(), rules::fingerprint(book)};
}

void deliver(Invocation& call, analysis::Outputs& outputs, const analysis::Report& report) {
  outputs.write(report);
  for (const std::string& warning : report.warnings) call.warn(warning);
}

}  // namespace sandtable::cli
