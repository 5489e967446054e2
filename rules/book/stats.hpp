// The cells of profiles, from and to the text that people write. Readers throw BadInput.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "rules/book/rulebook.hpp"

namespace sandtable::rules {

// What a blank cell holds in a column of labels.
constexpr std::string_view no_label = "none";
// The column that every deck has.
constexpr std::string_view copies_column = "copies";

// Finds labels in any letter case, and with spaces for underscores. Of two that are spelt alike, the first is kept.
class LabelSpellings {
 public:
  LabelSpellings() = default;
  explicit LabelSpellings(const std::vector<std::string>& labels);

  void add(const std::string& label);
  [[nodiscard]] const std::string* find(std::string_view text) const;

 private:
  std::unordered_map<std::string, std::string> labels_;
};

// Nothing, a dash, "none" or "n/a".
bool is_blank_stat(std::string_view cell);

// A number as stat lines print it, without its mark: 4 for "4+", and 12 for 12".
std::optional<std::string> printed_number(std::string_view cell);

// Yes, no, or a tick.
std::optional<bool> printed_truth(std::string_view cell);

// "4 carbines, launcher", "carbine x4" and the like. A label that is not known is spelt loosely.
std::vector<Stat::Item> items_from(const Text& cell, const LabelSpellings& known);

// For a column of numbers, or of yes and no. Absent if the cell is blank.
Formula stat_formula(const StatColumn& column, const Text& cell);

// Refuses a label that the column cannot hold.
void set_stat(Stat& stat, const StatColumn& column, const Text& cell);
void set_item_count(Stat& stat, const std::string& label, const Text& count);

// As a sheet would have it.
std::string stat_text(const Stat& stat, const StatColumn& column);

int item_count(const Stat& stat, std::string_view label);

// Whether some cell of the column holds more than one thing.
bool is_list(const ProfileSet& set, std::size_t column);

// In any letter case.
std::optional<std::size_t> find_column(const ProfileSet& set, std::string_view name);

template <class Kind>
std::vector<std::string> names_of_entries(const std::vector<Kind>& entries) {
  std::vector<std::string> names;
  names.reserve(entries.size());
  for (const Kind& entry : entries) names.push_back(entry.name);
  return names;
}

}  // namespace sandtable::rules
