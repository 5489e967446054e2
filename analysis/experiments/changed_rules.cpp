#include "analysis/experiments/changed_rules.hpp"

#include "analysis/experiments/contrast.hpp"
#include "rules/text/shell.hpp"
#include "sim/player.hpp"

namespace sandtable::analysis {

rules::Program program_with(const rules::Rulebook& book, const std::vector<rules::Setting>& settings) {
  rules::Program program = rules::compile(rules::with_settings(book, settings));
  sim::check_deployment(program);
  return program;
}

ChangedRules::ChangedRules(const rules::Rulebook& book, const std::vector<rules::Setting>& settings,
                           const std::vector<std::string>& overlays) {
  for (const std::string& overlay : overlays) options_ += " --with " + rules::quoted_for_shell(overlay);
  for (const rules::Setting& one : settings)
    options_ += " --set " + rules::quoted_for_shell(one.name + '=' + one.value);
  try {
    program_ = program_with(book, settings);
  } catch (const rules::BadInput& fault) {
    refuse(fault, ", with");
  }
}

sim::Tally ChangedRules::play(sim::Runner& runner, sim::Games games) const {
  try {
    return runner.play(program_, games);
  } catch (const sim::PlayError& fault) {
    refuse(fault, ", adding");
  }
}

std::vector<Difference> ChangedRules::change_to(const ChangedRules& other, const std::vector<std::string>& names,
                                                sim::Runner& runner, sim::Games games) const {
  const Contrast contrast(program_, other.program_, names);
  try {
    return contrast.differences(contrast.play(runner, games));
  } catch (const sim::PlayError& fault) {
    static_cast<void>(play(runner, {games.seed, fault.game(), 1}));  // throws if the fault is these rules' own
    other.refuse(fault, ", adding");
  }
}

void ChangedRules::refuse(const rules::BadInput& fault, std::string_view link) const {
  rules::Diagnostics faults = fault.diagnostics();
  if (!options_.empty() && !faults.empty()) faults.front().message.append(link).append(options_);
  throw rules::BadInput(std::move(faults));
}

std::string settings_text(const std::vector<rules::Setting>& settings) {
  std::string text;
  for (const rules::Setting& setting : settings)
    text += (text.empty() ? "" : ", ") + setting.name + "=" + setting.value;
  return text.empty() ? "today's rules" : text;
}

void refuse_under(const rules::BadInput& fault, const std::string& where) {
  rules::Diagnostics faults = fault.diagnostics();
  faults.push_back({rules::Place{}, "that is " + where});
  throw rules::BadInput(std::move(faults));
}

std::string cause_of(const rules::BadInput& fault) {
  const std::string description = fault.what();
  return description.substr(0, description.find('\n'));
}

}  // namespace sandtable::analysis
