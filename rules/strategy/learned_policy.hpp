// A learned way to make one choice: what a strategy file holds under "learned". It is a Network, by name:
//
//   {"pick": "highest" or "weighted", "start": ROW, "sees": {NAME: ROWS, ...}, "options": ROWS,
//    "below_highest": ROWS, "scripted": ROWS, "weights": ROW or ROWS}
//
// A ROW is a string of whole numbers, one for each unit, in 256ths. ROWS is {LABEL or NUMBER: ROW, ...}.
// Any key may be left out.
#pragma once

#include <memory>

#include <nlohmann/json_fwd.hpp>

#include "rules/strategy/network.hpp"
#include "rules/strategy/policy.hpp"
#include "rules/text/json.hpp"

namespace sandtable::rules {

// Options and things seen are matched by name. What does not fit the choice is left out, with a warning.
// Throws BadInput if the JSON is not of this form.
std::shared_ptr<const Policy> read_learned_policy(const Json& json, const ChoiceInfo& choice, Diagnostics& warnings);

nlohmann::ordered_json learned_policy_json(const Network& network, const ChoiceInfo& choice);

}  // namespace sandtable::rules
