#include "analysis/sheet/assumptions.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "analysis/sheet/wording.hpp"
#include "analysis/writers/sheet_marks.hpp"

namespace sandtable::analysis {
namespace {

// The names of the assumed entries of some lists. A part is named after its whole, as in "reaction.zone_3".
class AssumedNames {
 public:
  template <class Kind>
  AssumedNames& of(const std::vector<Kind>& entries, const std::string& whole = "") {
    for (const Kind& entry : entries) {
      also(whole + entry.name, entry.basis);
      if (entry.basis == rules::Basis::assumed) continue;
      if constexpr (requires { entry.rows; }) of(entry.rows, entry.name + ".");
      if constexpr (requires { entry.modifiers; }) of(entry.modifiers, entry.name + ".");
      if constexpr (requires { entry.options; }) of(entry.options, entry.name + ".");
      if constexpr (requires { entry.sees; }) {
        if (entry.sees) of(*entry.sees, entry.name + ".");
      }
      if constexpr (requires { entry.figures; }) of(entry.figures);
    }
    return *this;
  }

  AssumedNames& also(const std::string& name, rules::Basis basis) {
    if (basis == rules::Basis::assumed) names_.push_back(name);
    return *this;
  }

  void list_in(DisplayTable& table, const std::string& section) const {
    if (!names_.empty()) table.rows.push_back({section, fmt::format("{}", fmt::join(names_, ", "))});
  }

 private:
  Lines names_;
};

}  // namespace

SheetSection assumption_section(const rules::Rulebook& book) {
  DisplayTable table{.columns = {"section", "assumed"}};
  AssumedNames().of(book.params).list_in(table, "Parameters");
  for (const bool decks : {false, true}) {
    std::vector<rules::ProfileSet> sets = book.profiles;
    std::erase_if(sets, [&](const rules::ProfileSet& set) { return set.is_deck != decks; });
    AssumedNames().of(sets).list_in(table, decks ? "Decks" : "Profiles");
  }
  AssumedNames().of(book.tests).list_in(table, "Tests");
  AssumedNames().of(book.tables).list_in(table, "Tables");
  AssumedNames().of(book.choices).list_in(table, "Choices");
  AssumedNames().of(book.attributes).of(book.hands).list_in(table, "Attributes");
  AssumedNames().of(book.values).list_in(table, "Values");
  AssumedNames()
      .of(book.turn.set_up)
      .of(book.turn.phases)
      .also("victory", book.victory.basis)
      .list_in(table, "Order of play");
  AssumedNames().of(book.dice).list_in(table, "Dice");
  AssumedNames().of(book.actions).list_in(table, "Actions");
  AssumedNames().of(book.triggers).list_in(table, "Triggers");
  if (const auto& ground = book.ground) {
    AssumedNames()
        .also("the table", ground->basis)
        .of(ground->areas)
        .of(ground->water)
        .of(ground->crossings)
        .list_in(table, "Ground");
  }
  AssumedNames().of(book.sides).list_in(table, "Sides");
  AssumedNames().of(book.measures).list_in(table, "Measures");
  SheetSection section{std::string(assumptions_title)};
  if (!table.rows.empty()) section.entries.push_back({.table = std::move(table)});
  return section;
}

}  // namespace sandtable::analysis
