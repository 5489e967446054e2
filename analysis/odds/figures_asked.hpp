// The figures in a question about odds: who acts, on whom, and what each of them is like.
#pragma once

#include <string>
#include <vector>

#include "rules/book/settings.hpp"
#include "rules/compile/program.hpp"
#include "rules/formula/syntax.hpp"

namespace sandtable::analysis {

class FiguresAsked {
 public:
  // The book must outlive it.
  FiguresAsked(const rules::Rulebook& book, const rules::Syntax& subject, const std::vector<rules::Setting>& values);

  // Keeps the setting if it is about them: "figure=Guards", "target.kind=militia", or, for an action, "kind=veterans".
  bool takes(const rules::Setting& setting);
  // Changes how those figures start, so that whatever follows from an attribute follows. Throws BadInput.
  void apply(rules::Rulebook& book, rules::Question& question) const;

 private:
  [[nodiscard]] const rules::Attribute* figure_attribute(const std::string& name) const;
  [[nodiscard]] bool is_argument(const std::string& name) const;
  [[nodiscard]] bool is_about_argument(const rules::Setting& setting) const;
  void choose_loss(rules::Question& question) const;

  const rules::Rulebook* book_;
  const rules::Rule* rule_ = nullptr;
  const rules::Action* action_ = nullptr;  // the same, if it is one
  bool tells_figures_apart_ = false;
  std::string actor_;
  std::vector<rules::Setting> starts_;
};

}  // namespace sandtable::analysis
