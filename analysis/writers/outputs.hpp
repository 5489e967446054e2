// Everywhere that one command's report goes. Made before any game is played, so that a bad path wastes no work.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/writers/formats.hpp"

namespace sandtable::analysis {

struct OutputRequest {
  struct File {
    const Format* format;
    std::string path;  // "-" is standard output
  };
  std::vector<File> files;  // in the order of formats()
  CsvDialect dialect = CsvDialect::comma;
  bool quiet = false;  // no summary

  [[nodiscard]] std::optional<std::string> path_of(std::string_view format) const;
  // Whether any output will show the rule sheet and the charts that are for files only.
  [[nodiscard]] bool shows_everything() const;
};

class Outputs {
 public:
  // Throws rules::BadInput for a path that cannot be written, is one of the inputs or is given twice, and for a
  // format that this build lacks.
  Outputs(const OutputRequest& request, const std::vector<std::string>& inputs);

  // Writes each file, and the summary to standard output unless that is taken or not wanted. If one output
  // fails the others are still written, and then WriteError is thrown.
  void write(const Report& report);

  [[nodiscard]] bool shows_everything() const { return shows_everything_; }

 private:
  struct Opened {
    const Format* format;
    std::unique_ptr<OutputFile> file;
  };

  std::vector<Opened> opened_;
  CsvDialect dialect_;
  bool shows_everything_;
};

}  // namespace sandtable::analysis
