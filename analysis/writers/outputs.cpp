#include "analysis/writers/outputs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "analysis/writers/scratch.hpp"
#include "analysis/writers/terminal.hpp"
#include "rules/text/diagnostic.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::analysis {
namespace {

constexpr Format terminal_summary{.write = [](const Report& report, CsvDialect, OutputFile& file) {
  file.write(terminal_text(report, standard_output_style()));
}};

}  // namespace

std::optional<std::string> OutputRequest::path_of(std::string_view format) const {
  const auto found = std::ranges::find(files, find_format(format), &File::format);
  return found == files.end() ? std::nullopt : std::optional(found->path);
}

bool OutputRequest::shows_everything() const {
  return std::ranges::any_of(files, [](const File& file) { return file.format->shows_everything; });
}

Outputs::Outputs(const OutputRequest& request, const std::vector<std::string>& inputs)
    : dialect_(request.dialect), shows_everything_(request.shows_everything()) {
  bool standard_output_is_free = true;
  for (const auto& [format, path] : request.files) {
    if (!format->lacks.empty()) {
      throw rules::BadInput(fmt::format("--{}: this sandtable was built without {}", format->name, format->lacks));
    }
    if (format->needs_scratch_folder) static_cast<void>(ScratchFolder());  // to fail before any game is played
    auto file = std::make_unique<OutputFile>(path, inputs);
    for (const Opened& other : opened_) {
      if (!file->same_target(*other.file)) continue;
      throw rules::BadInput(fmt::format("--{} and --{} would both write to {}; give each its own file",
                                        other.format->name, format->name,
                                        file->is_standard_output() ? "standard output" : rules::in_quotes(path)));
    }
    if (file->is_standard_output()) standard_output_is_free = false;
    opened_.push_back({format, std::move(file)});
  }
  if (standard_output_is_free && !request.quiet)
    opened_.push_back({&terminal_summary, std::make_unique<OutputFile>("-")});
}

void Outputs::write(const Report& report) {
  std::string failures;
  for (Opened& output : std::exchange(opened_, {})) {
    const std::unique_ptr<OutputFile> file = std::move(output.file);  // a failed one frees its space for the next
    try {
      output.format->write(report, dialect_, *file);
      file->commit();
    } catch (const WriteError& error) {
      if (!failures.empty()) failures += '\n';
      failures += error.what();
    }
  }
  if (!failures.empty()) throw WriteError(failures);
}

}  // namespace sandtable::analysis
