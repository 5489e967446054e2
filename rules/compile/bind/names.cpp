#include "rules/compile/bind/names.hpp"

#include <fmt/format.h>

#include "rules/book/figures.hpp"

namespace sandtable::rules {
namespace {

const std::vector<Region>& areas_of(const Rulebook& book) {
  static const std::vector<Region> none;
  return book.ground ? book.ground->areas : none;
}

using NameOwners = std::unordered_map<std::string_view, std::string_view>;

template <typename Item>
void claim_names(const Section<Item>& section, std::string_view what, NameOwners& owners, Diagnostics& found) {
  for (const Item& item : section.items()) {
    const auto [owner, fresh] = owners.emplace(item.name, what);
    if (fresh) continue;
    found.push_back({item.place, fmt::format("'{}' is already the name of {}; rename one", item.name, owner->second)});
  }
}

template <typename Item>
void find_unread(const Section<Item>& section, std::string_view what, bool from_overlays, Diagnostics& found) {
  constexpr std::size_t most_findings = 100;
  for (const Item& item : section.items()) {
    if (section.is_used(item) || item.from_overlay != from_overlays || found.size() >= most_findings) continue;
    std::vector<std::string> real;
    for (const Item& other : section.items()) {
      if (section.is_used(other)) real.push_back(other.name);
    }
    std::string_view noun = what;
    if constexpr (requires { item.is_deck; }) noun = item.is_deck ? "deck" : what;
    found.push_back(unread_finding(item, noun, real));
  }
}

}  // namespace

Diagnostic unread_finding(const Entry& entry, std::string_view what, const std::vector<std::string>& real) {
  const std::string likely = closest(entry.name, real);
  const std::string hint = likely.empty() ? "" : fmt::format("; did you mean '{}'?", likely);
  return {entry.place, fmt::format("nothing reads the {} '{}'{}", what, entry.name, hint),
          entry.from_overlay && !likely.empty() ? Severity::error : Severity::warning, true};
}

const LabelTable::Known* LabelTable::find(const std::string& name) const {
  if (const auto found = by_name_.find(name); found != by_name_.end()) return &found->second;
  const std::string* spelt = loose_.find(name);
  return spelt == nullptr ? nullptr : &by_name_.at(*spelt);
}

LabelTable::Known& LabelTable::known(const std::string& name) {
  if (const Known* label = find(name)) return by_name_.at(names_[label->id]);
  names_.push_back(name);
  return by_name_[name] = {.id = static_cast<int>(names_.size()) - 1};
}

int LabelTable::declare(const std::string& name) {
  known(name).declared = true;
  return produce(name);
}

void LabelTable::declare_loosely(const std::string& name) {
  declare(name);
  loose_.add(name);
}

int LabelTable::produce(const std::string& name) {
  Known& label = known(name);
  label.produced = true;
  return label.id;
}

int LabelTable::compare(const Syntax& quoted) {
  comparisons_.push_back(&quoted);
  return known(quoted.word).id;
}

int LabelTable::declared(const std::string& name) const {
  const Known* label = find(name);
  return label != nullptr && label->declared ? label->id : 0;
}

int LabelTable::produced(const std::string& name) const {
  const Known* label = find(name);
  return label != nullptr && label->produced ? label->id : 0;
}

std::vector<std::string> LabelTable::names(const std::vector<int>& ids) const {
  std::vector<std::string> found;
  found.reserve(ids.size());
  for (const int id : ids) found.push_back(names_[id]);
  return found;
}

Diagnostics LabelTable::idle_comparisons() const {
  Diagnostics found;
  for (const Syntax* quoted : comparisons_) {
    if (produced(quoted->word) != 0) continue;
    std::vector<std::string> real;
    for (const std::string& name : names_) {
      if (produced(name) != 0) real.push_back(name);
    }
    found.push_back(
        {quoted->place(), fmt::format("nothing is ever '{}'{}", quoted->word, suggestion(quoted->word, real))});
    break;
  }
  return found;
}

Names::Names(const Rulebook& book)
    : params(book.params),
      profiles(book.profiles),
      dice(book.dice),
      attributes(book.attributes),
      hands(book.hands),
      values(book.values),
      tests(book.tests),
      tables(book.tables),
      choices(book.choices),
      actions(book.actions),
      episodes(book.episodes),
      sides(book.sides),
      areas(areas_of(book)) {
  int fielded = 0;
  for (const Side& side : book.sides) {
    int place = 0;
    for (const Figure& figure : side.figures) figures.emplace(figure.name, place++ < side.count ? fielded++ : -1);
  }
  for (const Attribute& attribute : book.attributes) {
    for (const std::string& label : attribute.one_of) labels.declare(label);
  }
  for (const Table& table : book.tables) declare_labels(table);
  for (const Die& die : book.dice) declare_labels(die);
  for (const Episode& episode : book.episodes) {
    for (const EpisodeLabel& label : episode.labels) {
      for (const EpisodeLabel::Mark& mark : label.marks) labels.declare(mark.label);
    }
  }
  // A set's labels are numbered together, which keeps its look-ups short.
  for (const ProfileSet& set : book.profiles) {
    for (const Profile& row : set.rows) labels.declare(row.name);
  }
  for (const ProfileSet& set : book.profiles) declare_labels(set);
  for (const Choice& choice : book.choices) {
    for (const Choice::Option& option : choice.options) labels.declare(option.name);
  }
  if (!book.choices.empty()) labels.declare(std::string(no_label));
}

void Names::declare_labels(const ProfileSet& set) {
  labels.declare_loosely(std::string(no_label));
  for (const Profile& row : set.rows) labels.declare_loosely(row.name);
  for (const StatColumn& column : set.columns) {
    for (const std::string& label : column.labels) labels.declare_loosely(label);
  }
}

bool Names::could_be_fielded(std::string_view figure) const {
  return numbered.contains(std::string(copied_name(figure).value_or("")));
}

void Names::declare_labels(const Die& die) {
  for (const DieFace& face : die.faces) {
    for (const std::string& symbol : face.symbols) labels.declare(symbol);
  }
}

void Names::declare_labels(const Table& table) {
  for (const Row& row : table.rows) labels.declare(row.name);
  for (const std::string& label : table.results) labels.declare(label);
  for (const Column& column : table.columns) labels.declare(column.name.value);
  // Without "results", a lone word that names nothing else is a result.
  for (const Row& row : table.rows) {
    for (const Formula& cell : row.gives) {
      const Syntax& gives = tree(cell);
      const bool word = gives.is_bare_name() && table.results.empty() && !has(gives.word);
      if (word || (gives.kind == Syntax::Kind::quoted && !figures.contains(gives.word))) labels.declare(gives.word);
    }
  }
}

bool Names::has(std::string_view name) const {
  return params.find(name) != nullptr || attributes.find(name) != nullptr || values.find(name) != nullptr ||
         hands.find(name) != nullptr || sides.find(name) != nullptr || areas.find(name) != nullptr;
}

std::vector<std::string> Names::all() const {
  std::vector<std::string> found;
  for (const auto& some :
       {params.names(), attributes.names(), hands.names(), values.names(), sides.names(), areas.names()}) {
    found.insert(found.end(), some.begin(), some.end());
  }
  for (const std::string& label : labels.names()) {
    if (labels.declared(label) != 0) found.push_back(label);
  }
  return found;
}

Diagnostics Names::clashes() const {
  Diagnostics found;
  NameOwners in_formulas;
  claim_names(params, "a parameter", in_formulas, found);
  claim_names(attributes, "an attribute", in_formulas, found);
  claim_names(hands, "a hand", in_formulas, found);
  claim_names(values, "a value", in_formulas, found);
  claim_names(sides, "a side", in_formulas, found);
  claim_names(areas, "an area", in_formulas, found);
  constexpr std::string_view built_in = "a built-in event";
  NameOwners events{{"game", built_in}, {"turn", built_in}, {"side", built_in}, {"figure", built_in}};
  claim_names(tests, "a test", events, found);
  claim_names(tables, "a table", events, found);
  claim_names(episodes, "an episode", events, found);
  return found;
}

Diagnostics Names::unread(bool from_overlays) const {
  Diagnostics found;
  find_unread(params, "parameter", from_overlays, found);
  find_unread(profiles, "set of profiles", from_overlays, found);
  find_unread(dice, "die", from_overlays, found);
  find_unread(attributes, "attribute", from_overlays, found);
  find_unread(hands, "hand", from_overlays, found);
  find_unread(values, "value", from_overlays, found);
  find_unread(tests, "test", from_overlays, found);
  find_unread(tables, "table", from_overlays, found);
  find_unread(choices, "choice", from_overlays, found);
  find_unread(actions, "action", from_overlays, found);
  find_unread(episodes, "episode", from_overlays, found);
  if (from_overlays) find_unread(areas, "area", true, found);  // a scenario may name areas only for its map
  return found;
}

}  // namespace sandtable::rules
