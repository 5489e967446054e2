// Which profile a label stands for, and which columns anything has read.
#pragma once

#include <cstddef>
#include <map>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "rules/compile/bind/names.hpp"
#include "rules/compile/ir.hpp"

namespace sandtable::rules {

class ProfileIndex {
 public:
  explicit ProfileIndex(const Names& names);

  // Null if the set has none of that label.
  [[nodiscard]] const Profile* profile(const ProfileSet& set, int label) const;

  // A unit and a weapon may share a name, so the labels of a value remember which set they came from.
  void set_origin(const Labels* labels, const ProfileSet* set) { origins_[labels] = set; }
  [[nodiscard]] const ProfileSet* origin(const Labels* labels) const;

  void use(const StatColumn& column) { used_.insert(&column); }
  // As Names::unread.
  [[nodiscard]] Diagnostics unread(bool from_overlays) const;

 private:
  const Names* names_;
  std::map<std::pair<const ProfileSet*, int>, const Profile*> profiles_;
  std::unordered_map<const Labels*, const ProfileSet*> origins_;
  std::unordered_set<const StatColumn*> used_;
};

// One column of one set.
struct StatSource {
  const ProfileSet* set = nullptr;
  std::size_t column = 0;

  [[nodiscard]] const StatColumn& heading() const { return set->columns[column]; }
};

}  // namespace sandtable::rules
