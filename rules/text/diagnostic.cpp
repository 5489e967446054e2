#include "rules/text/diagnostic.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "rules/text/line_and_column.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::rules {
namespace {

constexpr std::size_t most_findings_shown = 40;
constexpr std::size_t excerpt_width = 100;
constexpr std::size_t excerpt_lead = 50;  // bytes shown before the place, in a line too long to show whole

// One character of a value, as the file spells it.
struct Spelt {
  std::size_t in_file = 1, in_value = 1;
};

Spelt spelling_at(std::string_view written) {
  if (written.starts_with("\"\"")) return {2, 1};
  if (!written.starts_with('\\')) return {};
  if (!written.starts_with("\\u") || written.size() < 6) return {2, 1};
  unsigned code = 0;
  std::from_chars(written.data() + 2, written.data() + 6, code, 16);
  if (code >= 0xD800 && code < 0xDC00) return {12, 4};
  std::string character;
  append_character(character, code);
  return {6, character.size()};
}

// Where the value's byte at `offset` stands in what was written.
std::size_t written_offset(std::string_view written, std::size_t offset) {
  std::size_t at = 0;
  for (std::size_t read = 0; read < offset && at < written.size();) {
    const Spelt next = spelling_at(written.substr(at));
    at += next.in_file;
    read += next.in_value;
  }
  return std::min(at, written.size());
}

struct LineAround {
  std::string_view before, after;  // the line, parted at the place
  std::size_t number = 1;
};

LineAround line_around(const Place& place) {
  const std::string_view text = place.source->text;
  const std::string_view head = text.substr(0, place.offset);
  const std::string_view tail = text.substr(head.size());
  return {.before = head.substr(head.rfind('\n') + 1),
          .after = tail.substr(0, tail.find_first_of("\r\n")),
          .number = 1 + static_cast<std::size_t>(std::count(head.begin(), head.end(), '\n'))};
}

std::string lead_of(const LineAround& line) {
  std::string_view before = line.before;
  before.remove_prefix(std::min(before.find_first_not_of(" \t"), before.size()));
  if (before.size() <= excerpt_lead || before.size() + line.after.size() <= excerpt_width) return printable(before);
  before.remove_prefix(before.size() - excerpt_lead);
  while (!before.empty() && !first_character(before).valid) before.remove_prefix(1);
  return "..." + printable(before);
}

std::string excerpt_of(const Place& place) {
  const LineAround line = line_around(place);
  if (trimmed(line.before).empty() && trimmed(line.after).empty()) return "";
  const std::string lead = lead_of(line);
  const std::size_t indent = display_width(lead);
  const std::string_view after = line.after.substr(0, 8 * excerpt_width);
  const std::string rest = shortened(printable(after), excerpt_width - indent);
  const std::size_t marked = std::min(display_width(printable(after.substr(0, place.length))), display_width(rest));
  return fmt::format("\n   {}{}\n   {}^{}", lead, rest, std::string(indent, ' '),
                     std::string(std::max<std::size_t>(marked, 1) - 1, '~'));
}

// Messages may run to several lines, and may quote the user's text.
std::string printable_lines(std::string_view text) {
  std::string result;
  for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
    result += printable(text.substr(0, end)) + '\n';
    text.remove_prefix(end + 1);
  }
  return result + printable(text);
}

}  // namespace

Place Text::part(std::size_t offset, std::size_t length) const {
  if (!place.source || place.offset > place.source->text.size()) return place;
  const std::string_view written = std::string_view(place.source->text).substr(place.offset, place.length);
  offset = std::min(offset, value.size());
  length = std::min(length, value.size() - offset);
  if (written == value) return {place.source, place.offset + offset, length, place.path};
  // A value that was tidied or made up no longer lines up with the file.
  if (written.find_first_of("\\\"") == std::string_view::npos) return place;
  const std::size_t begin = written_offset(written, offset);
  return {place.source, place.offset + begin, written_offset(written, offset + length) - begin, place.path};
}

Text typed_text(std::string option, std::string value) {
  auto source = std::make_shared<const Source>(Source{std::move(option), value, false});
  const std::size_t length = value.size();
  return {std::move(value), {std::move(source), 0, length, ""}};
}

LineAndColumn line_and_column(const Place& place) {
  const LineAround line = line_around(place);
  return {line.number, count_characters(line.before) + 1, count_characters(line.after.substr(0, place.length))};
}

std::string location(const Place& place) {
  if (!place.source) return "";
  if (!place.source->is_file) return printable(place.source->name);
  const LineAndColumn at = line_and_column(place);
  return fmt::format("{}:{}:{}", printable(place.source->name), at.line, at.column);
}

std::string describe(const Diagnostic& diagnostic) {
  const Place& place = diagnostic.place;
  std::string text;
  if (place.source) text += location(place) + ": ";
  if (diagnostic.severity == Severity::warning) text += "warning: ";
  if (!place.path.empty()) text += shortened(printable(place.path), 2 * excerpt_width) + ": ";
  text += printable_lines(diagnostic.message);
  if (place.source) text += excerpt_of(place);
  return text;
}

std::string describe(const Diagnostics& diagnostics) {
  const std::size_t shown = std::min(diagnostics.size(), most_findings_shown);
  std::string text;
  for (std::size_t i = 0; i < shown; ++i) text += (i == 0 ? "" : "\n") + describe(diagnostics[i]);
  if (shown < diagnostics.size()) text += fmt::format("\n... and {} more", diagnostics.size() - shown);
  return text;
}

BadInput::BadInput(Diagnostics diagnostics)
    : diagnostics_(std::move(diagnostics)), description_(describe(diagnostics_)) {}

BadInput::BadInput(std::string message) : BadInput(Place{}, std::move(message)) {}

BadInput::BadInput(Place place, std::string message) : BadInput(Diagnostics{{std::move(place), std::move(message)}}) {}

}  // namespace sandtable::rules
