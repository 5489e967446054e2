// The keys of a file, made ready for merging. These throw BadInput.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rules/book/merge/form.hpp"
#include "rules/text/faults.hpp"
#include "rules/text/json.hpp"

namespace sandtable::rules {

// Cuts "hit(target, rounds)" down to "hit" where the form takes arguments, and gives them, or none if there
// were no brackets.
std::optional<std::vector<std::string>> take_entry_name(Json& entry, Form form);

// An entry as an object of the form's own keys. A misspelt key is reported, and then taken as it was meant.
Json long_form(Json entry, Form form, Faults& faults);

// A list as an object whose keys are its items, so that joining two is merging them.
Json items_as_keys(Json list);

}  // namespace sandtable::rules
