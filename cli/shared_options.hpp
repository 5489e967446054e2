// The options that several commands take, each group beside the functions that read it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "analysis/experiments/precision.hpp"
#include "cli/invocation.hpp"
#include "rules/book/load.hpp"
#include "rules/book/settings.hpp"
#include "rules/compile/program.hpp"

namespace sandtable::cli {

// --with and --set, for a command whose first operand is SCENARIO.
Options rule_options();
rules::RuleFiles rule_files(const Invocation& call);
// For telling a path with a comma from a list of overlays.
bool is_file(const std::string& path);
std::vector<rules::Setting> settings(const Invocation& call);
// The scenario with its overlays and settings, or with others. These print its warnings.
rules::Rulebook load_rules(Invocation& call);
rules::Rulebook load_rules(Invocation& call, const rules::RuleFiles& files, const std::vector<rules::Setting>& made);
// Also checks the deployment and prints the program's warnings.
rules::Program compile_rules(Invocation& call, const rules::Rulebook& book, const rules::CompileOptions& options = {});

constexpr std::uint64_t default_trials = 100'000;
constexpr std::uint64_t max_trials = 1'000'000'000'000'000;

Option seed_option();
Option threads_option();
Option engine_option();
sim::Engine parse_engine(const std::string& name);
Option quiet_option();
Option precision_option();
// --trials, --seed, --threads and --quiet. `trials_help` is followed by the default.
Options play_options(const std::string& trials_help = "Games to play", std::uint64_t trials = default_trials,
                     std::uint64_t least = 1);
std::uint64_t seed(const Invocation& call);
// From --seed, --trials and --precision. With --precision, --trials is the cap and has a larger default.
analysis::Effort effort(const Invocation& call, std::uint64_t trials = default_trials);

}  // namespace sandtable::cli
