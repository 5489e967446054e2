// The small language inside a rule file's strings. Parsing checks spelling and grammar only; names and types
// wait for the compiler. Every parse_ function throws BadInput, pointing into the text.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "rules/text/diagnostic.hpp"

namespace sandtable::rules {

struct Phrase;  // the text and its syntax tree; see syntax.hpp

// Cheap to copy. An absent formula is false.
class Formula {
 public:
  Formula() = default;
  explicit Formula(std::shared_ptr<const Phrase> phrase) : phrase_(std::move(phrase)) {}

  explicit operator bool() const { return phrase_ != nullptr; }
  [[nodiscard]] const Phrase& phrase() const { return *phrase_; }
  [[nodiscard]] const Text& text() const;

 private:
  std::shared_ptr<const Phrase> phrase_;
};

Formula parse_formula(Text text);    // per_round * rounds + d6
Formula parse_step(Text text);       // if target is steady then target.react_to(self)
Formula parse_group(Text text);      // man in steady enemies within 6 where man.ammo > 0
Formula parse_order(Text text);      // deployment | random | highest FORMULA | lowest FORMULA | alternate, ...
Formula parse_narration(Text text);  // {self} fires at {target}
Formula parse_split(Text text);      // side | range = range(target) | figure, turn

// Whether parse_formula would take it.
bool is_formula(std::string_view text);

// Whether formulas can refer to a thing so named: letters, digits and '_', no leading digit, not dice, not a
// word of the grammar.
bool is_usable_name(std::string_view name);

}  // namespace sandtable::rules
