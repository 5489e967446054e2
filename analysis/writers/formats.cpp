#include "analysis/writers/formats.hpp"

#include <algorithm>
#include <array>

#include "analysis/writers/html.hpp"
#include "analysis/writers/json.hpp"
#include "analysis/writers/xlsx.hpp"

namespace sandtable::analysis {

std::span<const Format> formats() {
  static const std::array table{
      Format{.name = "csv",
             .help = "Write the results as CSV; for any output, FILE - is standard output",
             .write = [](const Report& report, CsvDialect dialect,
                         OutputFile& file) { write_csv(report.data, dialect, file); }},
      Format{.name = "json",
             .help = "Write them as JSON, with the seed, version and a hash of the rules",
             .write = [](const Report& report, CsvDialect, OutputFile& file) { write_json(report, file); }},
      Format{.name = "html",
             .other_ending = "htm",
             .help = "Write a report with charts, as one page that works offline",
             .shows_everything = true,
             .lacks = can_write_html() ? "" : "Chart.js; build it with -DSANDTABLE_HTML=ON",
             .write = [](const Report& report, CsvDialect, OutputFile& file) { file.write(report_html(report)); }},
      Format{.name = "xlsx",
             .help = "Write a workbook with charts",
             .shows_everything = true,
             .needs_scratch_folder = true,
             .lacks = can_write_xlsx() ? "" : "libxlsxwriter; build it with -DSANDTABLE_XLSX=ON",
             .write = [](const Report& report, CsvDialect, OutputFile& file) { write_xlsx(report, file); }}};
  return table;
}

const Format* find_format(std::string_view name) {
  const std::span<const Format> all = formats();
  const auto found = std::find_if(all.begin(), all.end(),
                                  [name](const Format& one) { return one.name == name || one.other_ending == name; });
  return name.empty() || found == all.end() ? nullptr : &*found;
}

}  // namespace sandtable::analysis
