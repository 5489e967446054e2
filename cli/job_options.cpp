#include "cli/job_options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>

#include "analysis/sheet/rule_sheet.hpp"
#include "cli/reporting.hpp"
#include "rules/text/numbers.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::cli {
namespace {

constexpr unsigned bits_in_a_megabyte = 20;
constexpr std::uint64_t most_megabytes = 999'999;

analysis::Shard parse_shard(const std::string& typed) {
  const std::size_t slash = typed.find('/');
  const std::optional<int> number = rules::parse_whole_number(typed.substr(0, slash));
  const std::optional<int> of =
      slash == std::string::npos ? std::nullopt : rules::parse_whole_number(typed.substr(slash + 1));
  if (!number || !of || *number < 1 || *number > *of || static_cast<std::uint64_t>(*of) > analysis::Shard::most) {
    throw rules::BadInput(fmt::format("--shard {}: write I/N, as in 3/8, with I from 1 to N and N at most {}",
                                      rules::printable(typed), analysis::show_count(analysis::Shard::most)));
  }
  return {static_cast<std::uint64_t>(*number), static_cast<std::uint64_t>(*of)};
}

// So that the reports of two versions can be told apart.
std::string title_with_changes(const rules::Rulebook& book, const Arguments& given) {
  constexpr std::size_t longest_list = 120;
  std::vector<std::string> changes;
  for (const std::string& overlay : given.all("with"))
    changes.push_back(std::filesystem::path(overlay).stem().string());
  for (const std::string& setting : given.all("set")) changes.push_back(setting);
  if (changes.empty()) return book.title;
  return book.title + ", with " + rules::shortened(fmt::format("{}", fmt::join(changes, ", ")), longest_list);
}

}  // namespace

Options view_options() {
  return {{"all", flag(), "Show every measure, not only the first screen"},
          {"measure", name_value("M"),
           "Show and write only these measures; win_rate or hit_rate.* stands for all that begin so; may be a list, "
           "or repeated",
           true}};
}

analysis::Job describe_job(const Invocation& call, const rules::Rulebook& book,
                           const std::optional<analysis::Effort>& effort) {
  const Arguments& given = call.arguments();
  given.refuse_both("all", "measure", "one shows every measure and the other only some");
  analysis::Job job{.title = title_with_changes(book, given),
                    .provenance = provenance(call, book),
                    .measures = given.list("measure"),
                    .all = given.has("all"),
                    .exact = !effort};
  if (effort) {
    job.provenance.seed = effort->seed;
    job.provenance.trials = effort->trials;
    for (const analysis::PrecisionGoal& goal : effort->goals) {
      job.precision += fmt::format("{}{}={:.12g}", job.precision.empty() ? "" : ", ", goal.measure, goal.half_width);
    }
  }
  if (output_request(call).shows_everything() || given.has("shard")) job.rules = analysis::rule_sheet(book);
  return job;
}

Options shard_options() {
  return {
      {"shard", form_value<parse_shard>("I/N"), "Play only part I of N, and write it as a shard for 'sandtable merge'"},
      {"out", path_value(), "Where the shard goes (default SCENARIO.I-of-N.shard)"}};
}

std::optional<ShardRequest> shard_request(const Invocation& call) {
  const Arguments& given = call.arguments();
  const std::optional<std::string> typed = given.text("shard");
  if (!typed && given.has("out")) {
    std::vector<std::string_view> names;
    for (const analysis::Format& format : analysis::formats()) names.push_back(format.name);
    throw rules::BadInput(fmt::format("--out names the file of a --shard; results go to --{} or --{}",
                                      fmt::join(names.begin(), names.end() - 1, ", --"), names.back()));
  }
  if (!typed) return std::nullopt;
  const analysis::Shard shard = parse_shard(*typed);
  for (const Option& output : output_options()) {
    given.refuse_both("shard", output.name, "a shard goes to --out FILE, and 'sandtable merge' writes the results");
  }
  const std::string scenario = std::filesystem::path(given.operands().front()).stem().string();
  return ShardRequest{
      shard,
      output_path(call, "out", "shard").value_or(fmt::format("{}.{}-of-{}.shard", scenario, shard.number, shard.of))};
}

void tell_of_shard(const Invocation& call, const ShardRequest& written) {
  if (written.path == "-") return;
  call.inform(fmt::format("Shard {}/{} is in '{}'.", written.shard.number, written.shard.of, written.path));
}

Option memory_option() {
  return {"memory", count_value("MB", 1, most_megabytes),
          fmt::format("Give up solving exactly if it needs more megabytes than this (default {})",
                      sim::ExactOptions{}.memory_limit >> bits_in_a_megabyte)};
}

sim::ExactOptions exact_options(const Invocation& call) {
  sim::ExactOptions options{.stop = &call.stop()};
  if (const auto megabytes = call.arguments().count("memory")) {
    options.memory_limit = *megabytes << bits_in_a_megabyte;
  }
  return options;
}

}  // namespace sandtable::cli
