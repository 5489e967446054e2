// The names that a rulebook declares, and a record of which of them anything has read.
#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "rules/book/rulebook.hpp"
#include "rules/book/stats.hpp"
#include "rules/formula/syntax.hpp"

namespace sandtable::rules {

template <typename Item>
class Section {
 public:
  explicit Section(const std::vector<Item>& items) : items_(&items) {
    for (const Item& item : items) by_name_.emplace(item.name, &item);
  }

  [[nodiscard]] const Item* find(std::string_view name) const {
    const auto found = by_name_.find(name);
    return found == by_name_.end() ? nullptr : found->second;
  }
  // Finds it, and records that something reads it.
  const Item* use(std::string_view name) {
    const Item* item = find(name);
    if (item != nullptr) used_.insert(item);
    return item;
  }
  [[nodiscard]] bool is_used(const Item& item) const { return used_.contains(&item); }
  [[nodiscard]] int index(const Item& item) const { return static_cast<int>(&item - items_->data()); }
  [[nodiscard]] const std::vector<Item>& items() const { return *items_; }
  [[nodiscard]] std::vector<std::string> names() const {
    std::vector<std::string> all;
    for (const Item& item : *items_) all.push_back(item.name);
    return all;
  }

 private:
  const std::vector<Item>* items_;
  std::unordered_map<std::string_view, const Item*> by_name_;
  std::unordered_set<const Item*> used_;
};

// Labels are numbered from 1, so that nobody's blank attributes match none.
class LabelTable {
 public:
  int declare(const std::string& name);  // may then be written without quotes
  int produce(const std::string& name);
  int compare(const Syntax& quoted);
  // As declare, but a word that is no label itself may stand for it in any letter case, since sheets give no one
  // spelling.
  void declare_loosely(const std::string& name);

  [[nodiscard]] int declared(const std::string& name) const;  // 0 if it is not
  [[nodiscard]] int produced(const std::string& name) const;
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  [[nodiscard]] std::vector<std::string> names(const std::vector<int>& ids) const;
  // Comparisons with a label that nothing can be: misspellings, most likely.
  [[nodiscard]] Diagnostics idle_comparisons() const;

 private:
  struct Known {
    int id = 0;
    bool declared = false, produced = false;
  };
  Known& known(const std::string& name);
  [[nodiscard]] const Known* find(const std::string& name) const;

  std::vector<std::string> names_{""};
  std::unordered_map<std::string, Known> by_name_;
  LabelSpellings loose_;
  std::vector<const Syntax*> comparisons_;
};

struct Names {
  explicit Names(const Rulebook& book);

  // A parameter, attribute, hand, value, side or area.
  [[nodiscard]] bool has(std::string_view name) const;
  [[nodiscard]] std::vector<std::string> all() const;
  [[nodiscard]] bool could_be_fielded(std::string_view figure) const;
  [[nodiscard]] Diagnostics clashes() const;
  // Errors for near misses in overlays; warnings for all else that nothing reads.
  [[nodiscard]] Diagnostics unread(bool from_overlays) const;

  Section<Param> params;
  Section<ProfileSet> profiles;
  Section<Die> dice;
  Section<Attribute> attributes;
  Section<Hand> hands;
  Section<Value> values;
  Section<Test> tests;
  Section<Table> tables;
  Section<Choice> choices;
  Section<Action> actions;
  Section<Episode> episodes;
  Section<Side> sides;
  Section<Region> areas;
  std::unordered_map<std::string_view, int> figures;  // -1 for one that is not fielded
  std::unordered_set<std::string> numbered;           // "Guard", if other settings could field any "Guard N"
  LabelTable labels;

 private:
  void declare_labels(const Die& die);
  void declare_labels(const Table& table);
  void declare_labels(const ProfileSet& set);
};

// For an entry that nothing reads. It is an error if an overlay added it, and it is nearly one of the real names.
Diagnostic unread_finding(const Entry& entry, std::string_view what, const std::vector<std::string>& real);

}  // namespace sandtable::rules
