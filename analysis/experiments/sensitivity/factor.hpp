// The things whose effect `sensitivity` measures, each with the range over which it is moved.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "analysis/experiments/knob_range.hpp"
#include "analysis/experiments/vary.hpp"
#include "rules/book/rulebook.hpp"

namespace sandtable::analysis {

struct Factor {
  enum class Source : std::uint8_t { plausible, usual, typed, rival };  // of its range
  std::string name, about;
  rules::Basis basis = rules::Basis::unmarked;
  Source source = Source::usual;
  std::string today;
  Span range;                       // every whole number in it, unless values are listed
  std::vector<std::string> listed;  // as typed; for a rival, "without" and "with"
  std::string column;               // of a band's top
  std::string rival_file;
  bool labelled = false;

  // The value so far along the range, from 0 to 1, with every value equally likely.
  [[nodiscard]] std::string value_at(double share) const;
  [[nodiscard]] std::string from() const { return value_at(0); }
  [[nodiscard]] std::string to() const { return value_at(1); }
};

// Those named, or with no names, every parameter and band's top. Throws BadInput.
std::vector<Factor> list_factors(const rules::Rulebook& book, const std::vector<Vary>& named);

// Labels have no ends, so for moving one thing at a time, the first label is set against each of the others.
std::vector<Factor> with_labels_paired(const std::vector<Factor>& factors);

Factor rival_factor(const std::string& file);

}  // namespace sandtable::analysis
