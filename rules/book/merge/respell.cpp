// Spreadsheets capitalise what is typed into them, and formulas mind letter case. So a word from a sheet takes
// the spelling that the rule files give it.
#include <span>
#include <unordered_map>
#include <unordered_set>

#include "rules/book/merge/sheets.hpp"
#include "rules/text/spelling.hpp"

namespace sandtable::rules {
namespace {

class Spellings {
 public:
  void learn(const std::string& word) {
    exact_.insert(word);
    loose_.emplace(loosely_spelt(word), word);
  }

  void learn_names(const Draft* section) {
    if (section == nullptr) return;
    for (const Draft& member : section->members) {
      if (!member.json.from_sheet) learn(member.name());
    }
  }

  // False if the word is unknown.
  bool respell(std::string& word) const {
    if (exact_.contains(word)) return true;
    const auto found = loose_.find(loosely_spelt(word));
    if (found != loose_.end()) word = found->second;
    return found != loose_.end();
  }

 private:
  std::unordered_set<std::string> exact_;
  std::unordered_map<std::string, std::string> loose_;
};

std::span<Draft> members_under(Draft& parent, std::string_view key) {
  Draft* section = parent.find(key);
  return section == nullptr ? std::span<Draft>() : std::span(section->members);
}

std::span<Json> cells_under(Draft& parent, std::string_view key) {
  Draft* member = parent.find(key);
  if (member == nullptr) return {};
  return member->json.is(Json::Kind::list) ? std::span(member->json.items) : std::span(&member->json, 1);
}

// A label may be named nowhere but in a formula: "if result is miss".
void learn_compared_words(const Json& json, Spellings& labels) {
  if (json.from_sheet || json.key.value == "about" || json.key.value == "say") return;
  const std::string& text = json.text.value;
  for (const std::string_view verb : {" is ", " is not ", "== ", "!= "}) {
    for (std::size_t at = text.find(verb); at != std::string::npos; at = text.find(verb, at + 1)) {
      const std::size_t begin = at + verb.size() + (text[at + verb.size()] == '\'' ? 1 : 0);
      const std::size_t end = text.find_first_of(text[begin - 1] == '\'' ? "'" : " ;,)", begin);
      if (end != begin && !text.starts_with("say ")) labels.learn(text.substr(begin, end - begin));
    }
  }
  for (const Json& item : json.items) learn_compared_words(item, labels);
}

void learn_compared_words(const Draft& draft, Spellings& labels) {
  learn_compared_words(draft.json, labels);
  for (const Draft& member : draft.members) learn_compared_words(member, labels);
}

Spellings labels_in_rule_files(Draft& root) {
  Spellings labels;
  for (const Draft& attribute : members_under(root, "attributes")) labels.learn_names(attribute.find("one_of"));
  for (Draft& table : members_under(root, "tables")) {
    labels.learn_names(table.find("results"));
    labels.learn_names(table.find("rows"));
    for (const Json& column : cells_under(table, "columns")) {
      if (!column.from_sheet) labels.learn(column.text.value);
    }
  }
  for (Draft& set : members_under(root, "profiles")) labels.learn_names(set.find("rows"));
  for (Draft& deck : members_under(root, "decks")) labels.learn_names(deck.find("cards"));
  labels.learn_names(root.find("sides"));
  learn_compared_words(root, labels);
  return labels;
}

void respell_cells(std::span<Json> cells, const Spellings& labels, const Spellings& numbers) {
  for (Json& cell : cells) {
    if (cell.from_sheet && !labels.respell(cell.text.value)) numbers.respell(cell.text.value);
  }
}

void respell_rosters(Draft& root, const Spellings& labels, const Spellings& numbers) {
  Spellings attributes;
  attributes.learn_names(root.find("attributes"));
  for (Draft& side : members_under(root, "sides")) {
    for (Draft& figure : members_under(side, "figures")) {
      for (Draft& cell : figure.members) {
        if (!cell.json.from_sheet || cell.name() == "about") continue;
        attributes.respell(cell.json.key.value);
        respell_cells({&cell.json, 1}, numbers, labels);
      }
    }
  }
}

void respell_profiles(std::span<Draft> sets, std::string_view key, Spellings& labels, const Spellings& numbers) {
  for (Draft& set : sets) {
    for (Draft& row : members_under(set, key)) {
      if (row.json.from_sheet && !labels.respell(row.json.key.value)) labels.learn(row.name());
      for (Draft& cell : row.members) {
        if (cell.name() != "about") respell_cells({&cell.json, 1}, numbers, {});
      }
    }
  }
}

}  // namespace

void respell_sheet_words(Draft& root) {
  Spellings labels = labels_in_rule_files(root);
  Spellings numbers;
  for (const char* section : {"params", "values", "attributes"}) numbers.learn_names(root.find(section));
  respell_profiles(members_under(root, "profiles"), "rows", labels, numbers);
  respell_profiles(members_under(root, "decks"), "cards", labels, numbers);
  for (Draft& table : members_under(root, "tables")) {
    for (Draft& row : members_under(table, "rows")) {
      if (row.json.from_sheet && !labels.respell(row.json.key.value)) labels.learn(row.name());
    }
  }
  for (Draft& table : members_under(root, "tables")) {
    respell_cells(cells_under(table, "columns"), labels, {});
    for (Draft& row : members_under(table, "rows")) respell_cells(cells_under(row, "gives"), labels, numbers);
  }
  respell_rosters(root, labels, numbers);
}

}  // namespace sandtable::rules
