#include "analysis/writers/outputs.hpp"

#include <fmt/format.h>

#include "analysis/writers/html.hpp"
#include "analysis/writers/json.hpp"
#include "analysis/writers/terminal.hpp"
#include "analysis/writers/xlsx.hpp"
#include "rules/text/diagnostic.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::analysis {

Outputs::Outputs(const OutputRequest& request, const std::vector<std::string>& inputs) : dialect_(request.dialect) {
  if (request.html && !can_write_html()) {
    throw rules::BadInput("--html: this sandtable was built without Chart.js; build it with -DSANDTABLE_HTML=ON");
  }
  if (request.xlsx && !can_write_xlsx()) {
    throw rules::BadInput("--xlsx: this sandtable was built without libxlsxwriter; build it with -DSANDTABLE_XLSX=ON");
  }
  std::vector<std::pair<std::string_view, const OutputFile*>> opened;
  bool standard_output_is_free = true;
  const auto open = [&](std::string_view option, const std::optional<std::string>& path) {
    if (!path) return std::unique_ptr<OutputFile>();
    auto file = std::make_unique<OutputFile>(*path, inputs);
    for (const auto& [other_option, other] : opened) {
      if (!file->same_target(*other)) continue;
      throw rules::BadInput(fmt::format("{} and {} would both write to {}; give each its own file", other_option,
                                        option,
                                        file->is_standard_output() ? "standard output" : rules::in_quotes(*path)));
    }
    opened.emplace_back(option, file.get());
    if (file->is_standard_output()) standard_output_is_free = false;
    return file;
  };
  csv_ = open("--csv", request.csv);
  json_ = open("--json", request.json);
  html_ = open("--html", request.html);
  xlsx_ = open("--xlsx", request.xlsx);
  if (standard_output_is_free && !request.quiet) summary_ = std::make_unique<OutputFile>("-");
}

void Outputs::write(const Report& report) {
  std::string failures;
  const auto fill = [&failures](std::unique_ptr<OutputFile>& slot, const auto& writer) {
    const std::unique_ptr<OutputFile> file = std::move(slot);  // a failed one frees its space for the next
    if (!file) return;
    try {
      writer(*file);
      file->commit();
    } catch (const WriteError& error) {
      if (!failures.empty()) failures += '\n';
      failures += error.what();
    }
  };
  fill(csv_, [&](OutputFile& file) { write_csv(report.data, dialect_, file); });
  fill(json_, [&](OutputFile& file) { write_json(report, file); });
  fill(html_, [&](OutputFile& file) { file.write(report_html(report)); });
  fill(xlsx_, [&](OutputFile& file) { write_xlsx(report, file); });
  fill(summary_, [&](OutputFile& file) { file.write(terminal_text(report, standard_output_style())); });
  if (!failures.empty()) throw WriteError(failures);
}

}  // namespace sandtable::analysis
