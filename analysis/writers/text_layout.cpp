#include "analysis/writers/text_layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "rules/text/unicode.hpp"

namespace sandtable::analysis {
namespace {

// How many bytes of the text fit the width: at least one character's.
std::size_t bytes_that_fit(std::string_view text, int width) {
  std::size_t bytes = 0;
  while (bytes < text.size()) {
    const std::size_t next = rules::first_character(text.substr(bytes)).bytes;
    width -= width_of(text.substr(bytes, next));
    if (width < 0 && bytes > 0) break;
    bytes += next;
  }
  return bytes;
}

// The last space that fits, other than one inside "+2.1 pts ± 0.1"; failing that, just after a dot of a long name.
std::size_t break_before(std::string_view text, std::size_t limit) {
  for (std::size_t at = limit; at > 0; --at) {
    const std::string_view rest = text.substr(at);
    const bool in_amount = rest.starts_with(" ±") || rest.starts_with(" pts") || text.substr(0, at).ends_with("±");
    if (rest.starts_with(' ') && !in_amount) return at;
  }
  const std::size_t dot = text.substr(0, limit).find_last_of("._");
  return dot != std::string_view::npos && dot >= limit / 2 ? dot + 1 : limit;
}

}  // namespace

int width_of(std::string_view text) { return static_cast<int>(rules::display_width(text)); }

std::string repeated(std::string_view text, int times) {
  std::string result;
  for (int time = 0; time < times; ++time) result += text;
  return result;
}

std::string left_aligned(std::string_view text, int width) {
  return std::string(text) + repeated(" ", width - width_of(text));
}

std::string right_aligned(std::string_view text, int width) {
  return repeated(" ", width - width_of(text)).append(text);
}

std::string fitted(std::string_view text, int width) {
  return rules::shortened(rules::printable(text), static_cast<std::size_t>(std::max(width, 3)));
}

std::vector<std::string> wrapped(std::string_view text, int width) {
  const std::string safe = rules::printable(text);
  std::string_view rest = safe;
  std::vector<std::string> lines;
  do {
    std::size_t end = bytes_that_fit(rest, width);
    if (end < rest.size()) end = break_before(rest, end);
    lines.emplace_back(rest.substr(0, end));
    rest.remove_prefix(std::min(rest.find_first_not_of(' ', end), rest.size()));
  } while (!rest.empty());
  return lines;
}

Ink series_ink(std::size_t series) {
  constexpr std::array inks{Ink::blue, Ink::orange, Ink::green, Ink::pink, Ink::sky, Ink::red};
  return inks.at(series % inks.size());
}

std::string inked(std::string_view text, Ink ink, const TerminalStyle& style) {
  constexpr std::array<std::string_view, 10> codes{"",         "1",       "2",        "38;5;172", "38;5;32",
                                                   "38;5;214", "38;5;36", "38;5;175", "38;5;74",  "38;5;166"};
  const bool blank = text.find_first_not_of(' ') == std::string_view::npos;
  if (!style.colour || ink == Ink::plain || blank) return std::string(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", codes.at(static_cast<std::size_t>(ink)), text);
}

std::string finished_line(std::string line) {
  line.erase(line.find_last_not_of(' ') + 1);
  line += '\n';
  return line;
}

std::string paragraph(std::string_view text, const TerminalStyle& style, Ink ink, int indent) {
  if (text.empty()) return "";
  std::string result;
  for (const std::string& line : wrapped(text, style.width - indent)) {
    result += finished_line(repeated(" ", indent) + inked(line, ink, style));
  }
  return result;
}

}  // namespace sandtable::analysis
