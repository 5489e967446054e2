#include "rules/text/spelling.hpp"

#include <algorithm>
#include <numeric>

#include "rules/text/diagnostic.hpp"
#include "rules/text/lists.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::rules {
namespace {

constexpr std::size_t longest_name_compared = 100;
constexpr std::size_t most_choices_listed = 16;

// Letters added, dropped, changed, or swapped with a neighbour; anything over `most` once that is certain.
std::size_t edit_distance(std::string_view a, std::string_view b, std::size_t most) {
  if (std::max(a.size(), b.size()) - std::min(a.size(), b.size()) > most) return most + 1;
  const auto shared = static_cast<std::size_t>(std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin());
  a.remove_prefix(shared);
  b.remove_prefix(shared);
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> old(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(old);
    old.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
      if (swapped) row[j] = std::min(row[j], older[j - 2] + 1);
    }
    if (*std::min_element(row.begin(), row.end()) > most) return most + 1;
  }
  return row.back();
}

std::size_t edits_allowed(std::size_t length) {
  return length < 3 ? 0 : std::min<std::size_t>(1 + (length - 3) / 4, 3);
}

// The one choice that begins or ends with the name, as "Grit Steele" does with "Grit".
std::string only_completion(const std::string& loose, const std::vector<std::string>& choices) {
  std::string found;
  if (loose.size() < 4) return found;
  for (const std::string& choice : choices) {
    const std::string other = loosely_spelt(choice);
    if (choice == found || (!other.starts_with(loose) && !other.ends_with('_' + loose))) continue;
    if (!found.empty()) return "";
    found = choice;
  }
  return found;
}

}  // namespace

std::string loosely_spelt(std::string_view name) {
  std::string loose = case_folded(with_plain_spaces_and_digits(trimmed(name)));
  std::replace_if(
      loose.begin(), loose.end(), [](char c) { return c == ' ' || c == '-'; }, '_');
  return loose;
}

std::string closest(std::string_view name, const std::vector<std::string>& choices) {
  if (name.size() > longest_name_compared) return "";
  const std::string loose = loosely_spelt(name);
  std::string best;
  std::size_t most = edits_allowed(loose.size());
  for (const std::string& choice : choices) {
    if (choice == name) continue;
    const std::size_t edits = edit_distance(loose, loosely_spelt(choice), most);
    if (edits > most) continue;
    best = choice;
    if (edits == 0) break;
    most = edits - 1;
  }
  return best;
}

std::string suggestion(std::string_view name, const std::vector<std::string>& choices) {
  std::string likely = closest(name, choices);
  if (likely.empty()) likely = only_completion(loosely_spelt(name), choices);
  if (!likely.empty() && likely != name) return "; did you mean " + in_quotes(likely) + "?";
  if (choices.empty() || choices.size() > most_choices_listed) return "";
  std::vector<std::string> quoted(choices.size());
  std::ranges::transform(choices, quoted.begin(), in_quotes);
  return (choices.size() == 1 ? "; the only choice is " : "; the choices are ") + listed_with_and(quoted);
}

}  // namespace sandtable::rules
