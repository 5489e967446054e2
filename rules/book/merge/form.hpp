// The keys that each part of a rule file may have, and how each merges. A test holds the JSON Schema to this.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace sandtable::rules {

constexpr int newest_rule_format = 1;

enum class Form : std::uint8_t {
  plain,   // a value that a later file replaces
  joined,  // a list that a later file adds to
  file,
  param,
  profile_set,
  profile,
  deck,
  card,
  die,
  attribute,
  value,
  modifier,
  test,
  table,
  row,
  choice,
  option,
  sight,
  action,
  trigger,
  turn,
  phase,
  victory,
  episode,
  episode_label,
  measure,
  ground,
  area,
  rectangle,
  side,
  army,
  figure,
};

struct FormKey {
  std::string_view name;
  Form form = Form::plain;
  bool named = false;                      // it holds any number of entries of that form, each under its own name
  std::vector<std::string_view> excludes;  // keys that cannot stand beside it, and that it takes the place of
  bool yields = false;                     // it is newer than format 1, so a file's own attribute of that name wins
};

struct FormInfo {
  std::string_view noun;
  std::vector<FormKey> keys;
  std::string_view short_for;     // the key that a bare value stands for
  bool takes_arguments = false;   // as in "hit(target)"
  bool takes_attributes = false;  // any other key is the name of an attribute, a column or a label
  bool must_not_clash = false;    // two overlays may not each add a different one of the same name
  std::string_view example;       // where a list of the keys would not show what to write

  [[nodiscard]] const FormKey* find(std::string_view key) const;
  [[nodiscard]] std::vector<std::string> key_names() const;
};

const FormInfo& form_info(Form form);

// The blocks that a step may be. The first key of each tells which it is, and the second holds its steps.
const std::vector<std::vector<std::string>>& block_keys();

}  // namespace sandtable::rules
