#include "cli/shared_options.hpp"

#include <fmt/format.h>

#include "analysis/writers/amount.hpp"
#include "cli/library.hpp"
#include "rules/strategy/strategy.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::cli {
namespace {

constexpr std::uint64_t default_precision_cap = 100'000'000;

// A name is looked for in the current folder before the shipped scenarios.
void warn_if_scenario_will_be_hidden(Invocation& call, const std::string& scenario) {
  for (const char* option : {"strategy", "overlay", "outline", "json"}) {
    const std::string path = call.arguments().text(option).value_or("");
    if (std::filesystem::path(path).lexically_normal() != scenario + ".json" || is_file(path) || is_file(scenario))
      continue;
    call.warn(
        fmt::format("once {} is written, '{}' will mean that file in this folder, and not the shipped scenario; "
                    "give --{} another name",
                    path, scenario, option));
  }
}

}  // namespace

Options rule_options() {
  return {{"with", path_value(), "Lay an overlay over the rules: a file, or a shipped variant's name; may be repeated",
           true},
          {"set", form_value<rules::parse_setting>("NAME=VALUE"),
           "Change a parameter, a band's top, a side's count or an attribute ('sandtable rules' lists the names); "
           "may be repeated",
           true}};
}

rules::RuleFiles rule_files(const Invocation& call) {
  return {call.arguments().operands().at(0), call.arguments().all("with"), shipped_library()};
}

bool is_file(const std::string& path) {
  std::error_code unknown;
  return std::filesystem::is_regular_file(path, unknown);
}

std::vector<rules::Setting> settings(const Invocation& call) {
  std::vector<rules::Setting> made;
  for (const std::string& argument : call.arguments().all("set")) made.push_back(rules::parse_setting(argument));
  return made;
}

rules::Rulebook load_rules(Invocation& call) { return load_rules(call, rule_files(call), settings(call)); }

rules::Rulebook load_rules(Invocation& call, const rules::RuleFiles& files, const std::vector<rules::Setting>& made) {
  rules::Rulebook book = rules::load_rulebook(files);
  if (!made.empty()) book = rules::with_settings(book, made);
  call.warn(book.warnings);
  warn_if_scenario_will_be_hidden(call, files.scenario);
  const bool rules_vary = call.command_name() == "sensitivity" || call.command_name() == "tune";
  const bool solves_again = call.arguments().takes("best-play") && call.arguments().has("best-play");
  if (const auto other = rules::found_for_other_rules(book, rules_vary); other && !solves_again) call.warn({*other});
  return book;
}

rules::Program compile_rules(Invocation& call, const rules::Rulebook& book, const rules::CompileOptions& options) {
  rules::Program program = rules::compile(book, options);
  call.warn(program.warnings);
  sim::check_deployment(program);
  return program;
}

Option seed_option() {
  return {"seed", count_value("S", 0, UINT64_MAX), "The same seed throws the same dice (default 1)"};
}

Option threads_option() {
  return {"threads", count_value("T", 1, sim::Runner::max_threads),
          "Threads to use (default: one for each core); no result depends on it"};
}

sim::Engine parse_engine(const std::string& name) {
  if (name == "native") return sim::Engine::native;
  if (name == "interpreter") return sim::Engine::interpreter;
  throw rules::BadInput(fmt::format("--engine is native or interpreter, not {}", rules::in_quotes(name)));
}

Option engine_option() {
  return {"engine", form_value<parse_engine>("NAME"),
          "What plays the games: native (machine code, the default) or interpreter; no result depends on it"};
}

Option quiet_option() { return {"quiet", flag(), "Show no summary and no progress; warnings still appear"}; }

Option precision_option() {
  return {"precision", form_value<analysis::parse_precision>("M=WIDTH"),
          fmt::format("Play until the interval of measure M is within WIDTH either way, as in 0.002 or 0.2%; --trials "
                      "is then the cap (default {}); may be repeated",
                      analysis::show_count(default_precision_cap)),
          true};
}

Options play_options(const std::string& trials_help, std::uint64_t trials, std::uint64_t least) {
  return {{"trials", count_value("N", least, max_trials),
           fmt::format("{}, as in 5000, 1e6 or 1M (default {})", trials_help, analysis::show_count(trials))},
          seed_option(),
          threads_option(),
          engine_option(),
          quiet_option()};
}

std::uint64_t seed(const Invocation& call) { return call.arguments().count("seed").value_or(1); }

analysis::Effort effort(const Invocation& call, std::uint64_t trials) {
  analysis::Effort chosen{.seed = seed(call)};
  for (const std::string& goal : call.arguments().all("precision")) {
    chosen.goals.push_back(analysis::parse_precision(goal));
  }
  chosen.trials = call.arguments().count("trials").value_or(chosen.goals.empty() ? trials : default_precision_cap);
  return chosen;
}

}  // namespace sandtable::cli
