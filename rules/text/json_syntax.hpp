// What parse_json adds round a strict parser: leniency before it, and plain words when it stops.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "rules/text/json.hpp"

namespace sandtable::rules {

// The text with comments, trailing commas and unusual spaces blanked out, so that every offset still holds.
std::string strict_json_text(const std::shared_ptr<const Source>& source);

// The length of the string, number, word or bracket at the front of the text.
std::size_t json_token_length(std::string_view text);

// How far the parser came.
struct JsonStop {
  std::size_t offset = 0;      // just after the last good token
  const Json* open = nullptr;  // the innermost list or object; null outside them all
  bool after_key = false;
};

Diagnostic explain_json_stop(const std::shared_ptr<const Source>& source, std::string_view strict_text,
                             const JsonStop& stop);

}  // namespace sandtable::rules
