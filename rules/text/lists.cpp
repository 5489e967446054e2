#include "rules/text/lists.hpp"

#include <algorithm>

#include "rules/text/unicode.hpp"

namespace sandtable::rules {
namespace {

constexpr std::size_t most_commas_in_an_item = 8;

bool join_to_last(std::vector<std::string>& items, const std::string& piece,
                  const std::function<bool(const std::string&)>& is_item) {
  for (const char* comma : {", ", ","}) {
    std::string whole = piece;
    for (std::size_t taken = 1; taken <= std::min(items.size(), most_commas_in_an_item); ++taken) {
      whole.insert(0, items[items.size() - taken] + comma);
      if (!is_item(whole)) continue;
      items.resize(items.size() - taken);
      items.push_back(std::move(whole));
      return true;
    }
  }
  return false;
}

}  // namespace

std::vector<std::string> split_outside_brackets(std::string_view text, char separator) {
  std::vector<std::string> items;
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '(') ++depth;
    if (text[at] == ')') --depth;
    if (text[at] != separator || depth > 0) continue;
    items.emplace_back(trimmed(text.substr(start, at - start)));
    start = at + 1;
  }
  items.emplace_back(trimmed(text.substr(start)));
  return items;
}

std::vector<std::string> rejoin_at_commas(const std::vector<std::string>& pieces,
                                          const std::function<bool(const std::string&)>& is_item) {
  std::vector<std::string> items;
  for (const std::string& piece : pieces) {
    if (items.empty() || (is_item(piece) && is_item(items.back())) || !join_to_last(items, piece, is_item))
      items.push_back(piece);
  }
  return items;
}

std::string listed_with_and(const std::vector<std::string>& items) {
  std::string list;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i > 0) list += i + 1 == items.size() ? " and " : ", ";
    list += items[i];
  }
  return list;
}

}  // namespace sandtable::rules
