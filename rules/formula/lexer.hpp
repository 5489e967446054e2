// Cuts a formula into tokens, on demand, because narration inside a step is free text.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "rules/text/diagnostic.hpp"

namespace sandtable::rules {

struct Token {
  enum class Kind : std::uint8_t { end, number, fraction, dice, word, quoted, symbol, bad };
  Kind kind = Kind::end;
  std::string text;   // a symbol in its ASCII form; a quoted text without its quotes; why a bad token is so
  double number = 0;  // for dice, how many; 0 if unwritten
  int faces = 0;
  std::size_t begin = 0, end = 0;

  [[nodiscard]] bool is(std::string_view wanted) const {
    return (kind == Kind::word || kind == Kind::symbol) && text == wanted;
  }
};

// The first token at or after `offset`.
Token read_token(const Text& text, std::size_t offset);

// What players write straight after dice, such as the "kh3" of "4d6kh3" or the "!" of "3d6!".
struct Shorthand {
  std::string_view step;  // as it is written in full
  std::optional<double> number;
  std::size_t length = 0;
};
std::optional<Shorthand> read_shorthand(std::string_view rest);

bool is_reserved(std::string_view word);

}  // namespace sandtable::rules
