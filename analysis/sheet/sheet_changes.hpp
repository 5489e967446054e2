// The rule sheet of a report on several versions of the rules: one in full, and what each of the others changes.
#pragma once

#include <string>
#include <vector>

#include "analysis/writers/report.hpp"
#include "rules/book/rulebook.hpp"

namespace sandtable::analysis {

struct NamedRules {
  std::string name;  // as it reads in a sentence: "the base's rules", "the best setting"
  const rules::Rulebook* book;
};

RuleSheet rule_sheet_with_changes(const NamedRules& base, const std::vector<NamedRules>& others);

}  // namespace sandtable::analysis
