// Where a thing was written, and what is wrong with it. Every value read from a file keeps its Place, so that
// an error found late, even in play, still points at a line.
#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace sandtable::rules {

struct Source {
  std::string name;  // a path as the user would type it, or an option such as "--set"
  std::string text;  // UTF-8, whatever the file's own encoding
  bool is_file = true;
};

struct Place {
  std::shared_ptr<const Source> source;  // null where there is no place to show
  std::size_t offset = 0;
  std::size_t length = 0;
  std::string path;  // the keys that lead here, as in "tests.hit.at_most"
};

struct Text {
  std::string value;
  Place place;  // of the characters between the quotes

  // The place of a part of the value, allowing for escapes in the file.
  [[nodiscard]] Place part(std::size_t offset, std::size_t length) const;
};

// Text that came from the command line and not from a file.
Text typed_text(std::string option, std::string value);

enum class Severity : std::uint8_t { error, warning };

struct Diagnostic {
  Place place;
  std::string message;  // the cause, then the likely fix
  Severity severity = Severity::error;
  bool is_unread = false;  // it tells of a rule that nothing reads
};

using Diagnostics = std::vector<Diagnostic>;

// "file:line:column: path: message", then the line with the place underlined.
std::string describe(const Diagnostic& diagnostic);

// One after another, with no line end after the last. Of very many, only the first are shown.
std::string describe(const Diagnostics& diagnostics);

// "file:line:column", for a message that names a second place. Columns count characters.
std::string location(const Place& place);

// A fault in the user's files or options. It carries every finding, not only the first.
class BadInput : public std::exception {
 public:
  explicit BadInput(Diagnostics diagnostics);
  explicit BadInput(std::string message);
  BadInput(Place place, std::string message);

  [[nodiscard]] const char* what() const noexcept override { return description_.c_str(); }
  [[nodiscard]] const Diagnostics& diagnostics() const { return diagnostics_; }

 private:
  Diagnostics diagnostics_;
  std::string description_;
};

// The choice that `name` most likely misspells, or "" if none is close.
std::string closest(std::string_view name, const std::vector<std::string>& choices);

// The end of a message: "; did you mean 'x'?", else the choices if they are few, else "".
std::string suggestion(std::string_view name, const std::vector<std::string>& choices);

}  // namespace sandtable::rules
