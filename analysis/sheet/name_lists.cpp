#include "analysis/sheet/name_lists.hpp"

#include <array>

#include "analysis/sheet/wording.hpp"
#include "rules/book/settings.hpp"
#include "rules/text/numbers.hpp"

namespace sandtable::analysis {
namespace {

struct KnobKind {
  const char* key;
  const char* title;
};

constexpr std::array<KnobKind, 8> knob_kinds{{{"parameter", "Parameters"},
                                              {"band_top", "Tops of bands (the next band starts one above)"},
                                              {"strength", "Figures fielded"},
                                              {"attribute", "Starting attributes, of a whole side or one figure"},
                                              {"position", "Starting positions"},
                                              {"profile", "Cells of profiles"},
                                              {"army", "Figures of each kind in an army"},
                                              {"result", "What tables give"}}};

Datum number_or_blank(std::optional<double> number) { return number ? Datum(*number) : Datum(); }

}  // namespace

const char* knob_kind_key(rules::Knob::Kind kind) { return knob_kinds.at(static_cast<std::size_t>(kind)).key; }

SheetSection event_section(const rules::Program& program) {
  return {"Events",
          {{.about = "A trigger can be \"on\" any of these, and a measure can count them.", .lines = program.events}}};
}

SheetSection setting_section(const rules::Rulebook& book) {
  std::array<DisplayTable, knob_kinds.size()> tables;
  for (const rules::Knob& knob : rules::list_knobs(book)) {
    DisplayTable& table = tables.at(static_cast<std::size_t>(knob.kind));
    table.columns = {"name", "now", "basis"};
    add_row(table, {knob.name, knob.value.empty() ? "varies" : knob.value, written(knob.basis)}, knob.basis);
  }
  SheetSection section{"Names for --set and --vary"};
  for (std::size_t kind = 0; kind < tables.size(); ++kind) {
    if (tables[kind].rows.empty()) continue;
    section.entries.push_back({.title = knob_kinds[kind].title, .table = without_empty_columns(tables[kind])});
  }
  return section;
}

DataTable setting_data(const rules::Rulebook& book) {
  std::vector<DataRow> rows;
  for (const rules::Knob& knob : rules::list_knobs(book)) {
    const auto plausible = [&](std::size_t end) {
      return knob.plausible ? Datum(std::int64_t{knob.plausible->at(end)}) : Datum();
    };
    rows.push_back({knob.name, knob_kind_key(knob.kind), knob.number ? Datum(*knob.number) : Datum(knob.value),
                    written(knob.basis), number_or_blank(knob.min), number_or_blank(knob.max), plausible(0),
                    plausible(1), knob.about});
  }
  return {{"name", "kind", "value", "basis", "min", "max", "plausible_low", "plausible_high", "about"},
          rows_from(std::move(rows))};
}

}  // namespace sandtable::analysis
