// A way to make one choice that an exact method found: what a strategy file holds under "table".
#pragma once

#include <memory>

#include "rules/strategy/policy.hpp"
#include "rules/text/json.hpp"

namespace sandtable::rules {

// Options and things seen are matched by name. What does not fit the choice is left to the script, with a warning.
// Throws BadInput if the JSON is not of this form.
std::shared_ptr<const Policy> read_table_policy(const Json& json, const ChoiceInfo& choice, Diagnostics& warnings);

}  // namespace sandtable::rules
