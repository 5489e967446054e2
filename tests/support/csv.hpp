// Reads the program's CSV back. It shares no code with the product, so that it can catch the product's mistakes.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace sandtable::test {

// Look-ups throw if the row or column is not there.
struct Csv {
  std::vector<std::string> header;
  std::vector<std::vector<std::string>> rows;

  [[nodiscard]] const std::string& text(std::size_t row, std::string_view column) const;
  [[nodiscard]] double number(std::size_t row, std::string_view column) const;
  // The first row whose first cell is `name`.
  [[nodiscard]] std::size_t row(std::string_view name) const;
  [[nodiscard]] double number(std::string_view name, std::string_view column) const;
};

// Skips a byte order mark. Throws on an open quote, or a row not as long as the header.
Csv parse_csv(std::string_view text, char separator = ',');

}  // namespace sandtable::test
