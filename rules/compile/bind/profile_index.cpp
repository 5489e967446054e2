#include "rules/compile/bind/profile_index.hpp"

#include <fmt/format.h>

#include "rules/book/stats.hpp"

namespace sandtable::rules {

ProfileIndex::ProfileIndex(const Names& names) : names_(&names) {
  for (const ProfileSet& set : names.profiles.items()) {
    for (const Profile& row : set.rows) profiles_.emplace(std::pair(&set, names.labels.declared(row.name)), &row);
    // Prices are for buying armies, so no rule need read them.
    if (const std::optional<std::size_t> points = find_column(set, "points")) use(set.columns[*points]);
  }
}

const Profile* ProfileIndex::profile(const ProfileSet& set, int label) const {
  const auto found = profiles_.find({&set, label});
  return found == profiles_.end() ? nullptr : found->second;
}

const ProfileSet* ProfileIndex::origin(const Labels* labels) const {
  const auto found = origins_.find(labels);
  return found == origins_.end() ? nullptr : found->second;
}

Diagnostics ProfileIndex::unread(bool from_overlays) const {
  Diagnostics found;
  for (const ProfileSet& set : names_->profiles.items()) {
    if (!names_->profiles.is_used(set)) continue;
    std::vector<std::string> real;
    for (const StatColumn& column : set.columns) {
      if (used_.contains(&column)) real.push_back(column.name);
    }
    for (const StatColumn& column : set.columns) {
      if (used_.contains(&column) || column.from_overlay != from_overlays) continue;
      found.push_back(unread_finding(column, "column", real));
    }
  }
  return found;
}

}  // namespace sandtable::rules
