// The profiles that two sides may buy their armies from, and what they cost.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "rules/book/settings.hpp"

namespace sandtable::analysis {

// A number for each profile of an army list.
using ArmyCounts = std::vector<int>;
using Prices = std::vector<int>;

// All of this throws BadInput, saying what to write.
class ArmyList {
 public:
  // `among` is the attribute that the armies go by, which may be left out if there is only one. Where `only` names
  // profiles, the list has no others.
  ArmyList(rules::Rulebook book, const std::optional<std::string>& among, const std::vector<std::string>& only);

  [[nodiscard]] const rules::Rulebook& book() const { return book_; }
  [[nodiscard]] const std::string& attribute() const { return attribute_; }
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  // The numbers of the two sides that have armies. Their places here are the seats, 0 and 1.
  [[nodiscard]] std::array<std::size_t, 2> sides() const { return sides_; }
  [[nodiscard]] std::size_t find(const std::string& name, const std::string& option) const;
  void leave_out(std::size_t profile);

  // 0 where the cell is blank.
  [[nodiscard]] Prices prices() const;
  // The one asked for, or else the cost of the dearer of today's armies. It buys at least one of any profile.
  [[nodiscard]] int budget(std::optional<int> asked) const;

  // What makes that the whole of a seat's army.
  [[nodiscard]] std::vector<rules::Setting> fielding(std::size_t seat, const ArmyCounts& army) const;
  // The same change made in a copy of the book, which is far quicker.
  void field(rules::Rulebook& book, std::size_t seat, const ArmyCounts& army) const;
  // For those that differ from today's.
  [[nodiscard]] std::vector<rules::Setting> pricing(const Prices& prices) const;
  // "2 veterans, 1 walker".
  [[nodiscard]] std::string describe(const ArmyCounts& army) const;

 private:
  struct PriceColumn {
    const rules::ProfileSet* set;
    std::size_t column;
  };

  [[nodiscard]] const rules::Army& army_of(std::size_t seat) const;
  [[nodiscard]] PriceColumn price_column() const;
  [[nodiscard]] int todays_budget() const;
  [[nodiscard]] ArmyCounts by_label(const ArmyCounts& army) const;

  rules::Rulebook book_;
  std::string attribute_;
  std::array<std::size_t, 2> sides_{}, armies_{};
  std::vector<std::string> names_;
  std::vector<std::size_t> labels_;  // each profile's place among the attribute's labels, and the set's rows
};

}  // namespace sandtable::analysis
