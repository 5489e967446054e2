// The files merged into one tree, in long forms and with known keys only. Its values are not yet checked.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "rules/book/merge/form.hpp"
#include "rules/text/json.hpp"

namespace sandtable::rules {

struct Draft {
  // Kept until all files are merged, so that the order of two overlays decides only which of them wins.
  struct Removal {
    Place place;
    std::size_t layer = 0;
    bool found = false;  // some file has the entry
  };

  Json json;  // its key is the name, without arguments; it holds items only if the form is plain
  Form form = Form::plain;
  std::vector<Draft> members;
  std::vector<std::string> arguments;
  std::size_t layer = 0;  // that first named it or, if it is plain, last set it
  std::pair<int, std::size_t> order;
  bool from_overlay = false;
  bool changed = false;     // by a later file than the one that gave its basis
  bool value_only = false;  // a parameter's value, given with no other key
  std::unique_ptr<Removal> removal;

  [[nodiscard]] const std::string& name() const { return json.key.value; }

  // These leave out what has been removed.
  [[nodiscard]] const Draft* find(std::string_view key) const;
  [[nodiscard]] Draft* find(std::string_view key);
  [[nodiscard]] std::vector<std::string> member_names() const;
};

// Looks up members by name. A name from a spreadsheet matches in any letter case.
class MemberIndex {
 public:
  // `patch` holds the members that will be looked up.
  MemberIndex(const std::vector<Draft>& members, const Json& patch);

  void add(const Json& member, std::size_t index);
  [[nodiscard]] const std::size_t* find(const Json& member) const;

 private:
  std::unordered_map<std::string, std::size_t> exact_, loose_, loose_from_sheets_;
};

// Equal but for where they were written, quotes round a number, the wording of a band, and a sheet's letter case.
bool is_same_value(const Json& a, const Json& b);

// An object in which `value` is the only member, standing where `value` stood.
Json wrapped(Json value, std::string_view key);

}  // namespace sandtable::rules
