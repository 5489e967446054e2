#include "analysis/experiments/changed_rules.hpp"

#include "sim/player.hpp"

namespace sandtable::analysis {

rules::Program program_with(const rules::Rulebook& book, const std::vector<rules::Setting>& settings) {
  rules::Program program = rules::compile(rules::with_settings(book, settings));
  sim::check_deployment(program);
  return program;
}

std::string settings_text(const std::vector<rules::Setting>& settings) {
  std::string text;
  for (const rules::Setting& setting : settings)
    text += (text.empty() ? "" : ", ") + setting.name + "=" + setting.value;
  return text.empty() ? "today's rules" : text;
}

void refuse_under(const rules::BadInput& fault, const std::string& where) {
  rules::Diagnostics faults = fault.diagnostics();
  faults.push_back({{}, "that is " + where});
  throw rules::BadInput(std::move(faults));
}

std::string cause_of(const rules::BadInput& fault) {
  const std::string description = fault.what();
  return description.substr(0, description.find('\n'));
}

}  // namespace sandtable::analysis
