// JSON that remembers where each key and value was written, and keeps their order. It takes comments and trailing
// commas, and refuses a key given twice.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "rules/text/diagnostic.hpp"

namespace sandtable::rules {

struct Json {
  enum class Kind : std::uint8_t { null, boolean, number, string, list, object };
  Kind kind = Kind::null;
  Text text;                // a string's value, or a number or word as written; every kind has a place
  Text key;                 // if it is a member of an object
  std::vector<Json> items;  // of a list or an object
  bool from_sheet = false;  // made from a spreadsheet's cells, whose letter case means nothing

  [[nodiscard]] bool is(Kind other) const { return kind == other; }
  [[nodiscard]] const Json* find(std::string_view name) const;
  [[nodiscard]] Place key_place() const;
};

// Keys are trimmed, and all text is composed (NFC). Throws BadInput, in plain words.
Json parse_json(const std::shared_ptr<const Source>& source);

// Itself, and all that it holds.
std::size_t count_values(const Json& json);

// The path of a member, for Place::path: "tests" and "hit(target)" give "tests.hit".
std::string path_to(std::string_view path, std::string_view key);

// The text as a JSON string, with its quotes.
std::string json_quoted(std::string_view text);

}  // namespace sandtable::rules
