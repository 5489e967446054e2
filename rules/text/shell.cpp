#include "rules/text/shell.hpp"

#include <algorithm>
#include <cctype>
#include <string_view>

#include "platform/platform.hpp"

namespace sandtable::rules {

std::string quoted_for_shell(const std::string& word) {
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 ||
           std::string_view("_-+=.,:/%@").find(static_cast<char>(letter)) != std::string_view::npos;
  };
  const auto holds = [&](std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(parts, [&](std::string_view part) { return word.find(part) != std::string::npos; });
  };
  if (!word.empty() && word.front() != '@' && std::ranges::all_of(word, is_plain)) return word;
  // PowerShell takes curly quotes for straight ones.
  if (holds({"'", "‘", "’"}) && !holds({"\"", "“", "”", "$", "`", "!", "\\"})) return '"' + word + '"';
  std::string quoted = "'";
  for (const char letter : word)
    quoted += letter == '\'' ? platform::shell_syntax().apostrophe : std::string_view(&letter, 1);
  return quoted + "'";
}

}  // namespace sandtable::rules
