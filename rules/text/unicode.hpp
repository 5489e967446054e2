// UTF-8 text as people see it. Every function takes any bytes: one that is not UTF-8 counts as U+FFFD.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace sandtable::rules {

struct Character {
  char32_t code = 0;
  std::size_t bytes = 1;
  bool valid = true;
};

// The text must not be empty.
Character first_character(std::string_view text);

void append_character(std::string& text, char32_t code);

bool is_utf8(std::string_view text);

std::size_t count_characters(std::string_view text);

// Columns on a terminal: none for an accent, two for a Chinese character.
std::size_t display_width(std::string_view text);

// The text, or as much as fits with "..." after it.
std::string shortened(std::string_view text, std::size_t width);

// The NFC form, so that a name is one name however its accents were typed.
std::string composed(std::string_view text);

// For comparing without regard to letter case.
std::string case_folded(std::string_view text);

// The same, and without regard to the width of letters or to ligatures (NFKC).
std::string form_folded(std::string_view text);

// Safe for a terminal. Tabs and line ends become spaces, and other control characters, with the marks that
// reverse the direction of writing, become U+FFFD: always one character for one.
std::string printable(std::string_view text);

// True of no-break and zero-width spaces too.
bool is_space(char32_t code);

std::string_view trimmed(std::string_view text);

// With a plain space for every no-break space, tab or line end, and plain digits for full-width ones.
std::string with_plain_spaces_and_digits(std::string_view text);

// 'text', printable and short enough for a message.
std::string in_quotes(std::string_view text);

}  // namespace sandtable::rules
