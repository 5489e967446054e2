// Everywhere that one command's report goes. Made before any game is played, so that a bad path wastes no work.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "analysis/writers/csv.hpp"
#include "analysis/writers/output_file.hpp"
#include "analysis/writers/report.hpp"

namespace sandtable::analysis {

struct OutputRequest {
  std::optional<std::string> csv, json, html, xlsx;  // "-" is standard output
  CsvDialect dialect = CsvDialect::comma;
  bool quiet = false;  // no summary
};

class Outputs {
 public:
  // Throws rules::BadInput for a path that cannot be written, is one of the inputs or is given twice, and for a
  // format that this build lacks.
  Outputs(const OutputRequest& request, const std::vector<std::string>& inputs);

  // Writes each file, and the summary to standard output unless that is taken or not wanted. If one output
  // fails the others are still written, and then WriteError is thrown.
  void write(const Report& report);

  // Whether any output will show the rule sheet and the charts that are for files only.
  [[nodiscard]] bool shows_everything() const { return html_ || xlsx_; }

 private:
  std::unique_ptr<OutputFile> csv_, json_, html_, xlsx_, summary_;
  CsvDialect dialect_;
};

}  // namespace sandtable::analysis
