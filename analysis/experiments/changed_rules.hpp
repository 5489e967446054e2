// Rules with some settings changed, for experiments that try many and must carry on when a few cannot be played.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "analysis/estimates/difference.hpp"
#include "rules/book/settings.hpp"
#include "rules/compile/program.hpp"
#include "sim/runner.hpp"

namespace sandtable::analysis {

// Compiled, with its deployment checked. Throws BadInput.
rules::Program program_with(const rules::Rulebook& book, const std::vector<rules::Setting>& settings);

// Rules that the user did not ask for by name. Every error in them, in compiling or in play, gives the options that
// make them, without which its game could not be replayed.
class ChangedRules {
 public:
  // `book` already has the overlays.
  ChangedRules(const rules::Rulebook& book, const std::vector<rules::Setting>& settings,
               const std::vector<std::string>& overlays = {});

  [[nodiscard]] const rules::Program& program() const { return program_; }
  [[nodiscard]] sim::Tally play(sim::Runner& runner, sim::Games games) const;
  // How each of the named quantities changes from these rules to the others, on the same dice.
  [[nodiscard]] std::vector<Difference> change_to(const ChangedRules& other, const std::vector<std::string>& names,
                                                  sim::Runner& runner, sim::Games games) const;

 private:
  [[noreturn]] void refuse(const rules::BadInput& fault, std::string_view link) const;

  std::string options_;
  rules::Program program_;
};

// "a=1, b=2", or "today's rules".
std::string settings_text(const std::vector<rules::Setting>& settings);

// Throws the fault with a last line, "that is " and `where`: a game can be replayed only under its own rules.
[[noreturn]] void refuse_under(const rules::BadInput& fault, const std::string& where);

// The first fault, on one line.
std::string cause_of(const rules::BadInput& fault);

}  // namespace sandtable::analysis
