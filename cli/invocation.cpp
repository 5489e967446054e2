#include "cli/invocation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdio>

#include "analysis/writers/formats.hpp"
#include "analysis/writers/output_file.hpp"
#include "cli/shared_options.hpp"
#include "platform/platform.hpp"
#include "rules/text/shell.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::cli {
namespace {

std::string repeatable_command_line(const Command& command, const Arguments& arguments) {
  constexpr std::array<std::string_view, 8> incidental{"threads", "engine", "quiet",  "csv-dialect",
                                                       "shard",   "out",    "resume", "memory"};
  std::string line = "sandtable " + command.name;
  for (const std::string& operand : arguments.operands()) line += " " + rules::quoted_for_shell(operand);
  for (const Option& option : command.options) {
    if (analysis::find_format(option.name) != nullptr) continue;
    if (std::ranges::find(incidental, option.name) != incidental.end()) continue;
    for (const std::string& value : arguments.all(option.name)) {
      line += " --" + option.name + (option.is_flag() ? "" : " " + rules::quoted_for_shell(value));
    }
  }
  return line;
}

}  // namespace

void print_error(std::string_view text) {
  const std::string whole = (platform::is_terminal(stderr) ? "\r\x1b[K" : "") + std::string(text);
  platform::write(stderr, whole);  // there is nowhere left to complain
}

Invocation::Invocation(const Command& command, const std::vector<std::string>& words, const std::atomic<bool>& stop)
    : arguments_(command, words),
      stop_(&stop),
      command_name_(command.name),
      command_line_(repeatable_command_line(command, arguments_)) {
  const auto threads = static_cast<int>(arguments_.count("threads").value_or(sim::Runner::cores()));
  const sim::Engine engine = parse_engine(arguments_.text("engine").value_or("native"));
  if (arguments_.has("engine") && engine == sim::Engine::native && !sim::has_native_engine())
    warn("machine code cannot be made or run here, so the interpreter plays; no result depends on it");
  runner_ = std::make_unique<sim::Runner>(arguments_.takes("threads") ? threads : 1, stop_, engine);
  if (arguments_.takes("threads") && runner_->threads() < threads) {
    warn(fmt::format("the system would not start {} threads, so this goes on with {}; no result depends on it", threads,
                     runner_->threads()));
  }
}

sim::Runner& Invocation::runner() { return *runner_; }

void Invocation::print(std::string_view text) {
  analysis::OutputFile standard_output("-");
  standard_output.write(text);
  standard_output.commit();
}

void Invocation::inform(std::string_view message) const {
  if (!arguments_.has("quiet")) print_error(rules::printable(message) + "\n");
}

void Invocation::warn(std::string_view message) {
  if (warned_.emplace(message).second) print_error("warning: " + rules::printable(message) + "\n");
}

void Invocation::warn(const rules::Diagnostics& warnings) {
  for (const rules::Diagnostic& warning : warnings) {
    const std::string text = rules::describe(warning);
    if (warned_.insert(text).second) print_error(text.ends_with('\n') ? text : text + "\n");
  }
}

}  // namespace sandtable::cli
