#include "cli/reporting.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "analysis/writers/names_apart.hpp"
#include "rules/book/load.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::cli {
namespace {

// The option that writes files with this path's ending, or "".
std::string format_by_ending(const std::string& path) {
  const std::string ending = rules::case_folded(std::filesystem::path(path).extension().string());
  const analysis::Format* format = ending.empty() ? nullptr : analysis::find_format(ending.substr(1));
  return format == nullptr ? "" : std::string(format->name);
}

}  // namespace

std::optional<std::string> output_path(const Invocation& call, std::string_view option, std::string_view format) {
  std::optional<std::string> path = call.arguments().text(option);
  const std::string implied = format_by_ending(path.value_or(""));
  // A shard is lines of JSON.
  if (implied.empty() || implied == format || (format == "shard" && implied == "json")) return path;
  std::string advice = fmt::format("use --{} for that format, or end", implied);
  if (!call.arguments().takes(implied)) advice = fmt::format("{} writes no {}, so end", call.command_name(), implied);
  if (format == "shard") advice = fmt::format("'sandtable merge' takes --{}, so end", implied);
  throw rules::BadInput(fmt::format("--{} {}: it would write {} under a name that says {}; {} the name in .{}", option,
                                    rules::printable(*path), format, implied, advice, format));
}

Options output_options() {
  Options options;
  for (const analysis::Format& format : analysis::formats()) {
    options.push_back({std::string(format.name), path_value(), std::string(format.help)});
  }
  options.push_back({"csv-dialect", form_value<analysis::parse_csv_dialect>("NAME"),
                     "comma (the default), semicolon for spreadsheets that write 0,5, or raw for scripts"});
  return options;
}

analysis::OutputRequest output_request(const Invocation& call) {
  const Arguments& given = call.arguments();
  analysis::OutputRequest request{.dialect = analysis::parse_csv_dialect(given.text("csv-dialect").value_or("comma")),
                                  .quiet = given.has("quiet")};
  for (const analysis::Format& format : analysis::formats()) {
    if (const auto path = output_path(call, format.name, format.name)) request.files.push_back({&format, *path});
  }
  return request;
}

analysis::Outputs open_outputs(const Invocation& call, const std::vector<std::string>& inputs) {
  return {output_request(call), inputs};
}

void make_room_for(const analysis::OutputFile& overlay, analysis::OutputRequest& others, std::string_view option) {
  for (const analysis::OutputRequest::File& other : others.files) {
    if (overlay.same_target(analysis::OutputFile(other.path))) {
      throw rules::BadInput(
          fmt::format("--{} and another output would both write to the same place; give each its own file", option));
    }
  }
  others.quiet = others.quiet || overlay.is_standard_output();
}

std::string version() { return SANDTABLE_VERSION; }

analysis::Provenance provenance(const Invocation& call, const rules::Rulebook& book) {
  return {call.command_name(), call.command_line(), version(), rules::fingerprint(book)};
}

void deliver(Invocation& call, analysis::Outputs& outputs, const analysis::Report& report) {
  outputs.write(report);
  for (const std::string& warning : report.warnings) call.warn(warning);
  for (const std::string& warning : analysis::column_clash_warnings(report.data.columns)) call.warn(warning);
}

void show_unfinished(const analysis::OutputRequest& request, const analysis::Report& report) {
  for (const analysis::OutputRequest::File& file : request.files) {
    if (analysis::OutputFile(file.path).is_standard_output()) return;
  }
  analysis::Outputs({.quiet = request.quiet}, {}).write(report);
}

}  // namespace sandtable::cli
