// Strategies as overlays: laying them over a book, writing them, and telling when the rules have changed under them.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <nlohmann/json_fwd.hpp>

#include "rules/book/rulebook.hpp"
#include "rules/strategy/plan.hpp"
#include "rules/strategy/policy.hpp"

namespace sandtable::rules {

// A copy of the book in which each side that `strategies` names plays so, as if they had come in an overlay.
// An empty plan, or null, puts a side back on the scripts. Throws BadInput.
Rulebook with_strategies(const Rulebook& book, const nlohmann::ordered_json& strategies);

// The text of an overlay that holds `strategies`, and records that they were found for the rules of this book.
std::string strategy_text(const Rulebook& book, const nlohmann::ordered_json& strategies, std::string_view about);

// For a plan of the kind `table` or `learned`; otherwise null. Throws BadInput.
std::shared_ptr<const Policy> read_policy(const ChoicePlan& plan, const ChoiceInfo& choice, Diagnostics& warnings);

// A warning if any of the book's strategies was found for other rules than these, with the settings now in force.
// Where the rules are to be varied, some of them will be other.
std::optional<Diagnostic> found_for_other_rules(const Rulebook& book, bool rules_vary = false);

}  // namespace sandtable::rules
