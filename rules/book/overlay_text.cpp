// The part of settings.hpp that writes settings out as an overlay: whatever differs from the book.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "rules/book/band.hpp"
#include "rules/book/knob_site.hpp"
#include "rules/book/merge/form.hpp"
#include "rules/book/settings.hpp"
#include "rules/book/stats.hpp"
#include "rules/text/json.hpp"
#include "rules/text/numbers.hpp"

namespace sandtable::rules {
namespace {

// An object being written. One with nothing in it is left out of its parent.
class OverlayObject {
 public:
  void add(std::string_view key, const std::string& json) { members_.push_back(json_quoted(key) + ": " + json); }

  void add(std::string_view key, const OverlayObject& object) {
    if (!object.members_.empty()) add(key, object.text());
  }

  [[nodiscard]] std::string text() const {
    constexpr std::size_t widest = 70;
    std::string line = fmt::format("{{{}}}", fmt::join(members_, ", "));
    if (line.size() <= widest && line.find('\n') == std::string::npos) return line;
    return text_in_lines();
  }

  [[nodiscard]] std::string text_in_lines() const {
    std::string text = "{\n  ";
    for (const char c : fmt::format("{}", fmt::join(members_, ",\n"))) text += c == '\n' ? "\n  " : std::string(1, c);
    return text + "\n}";
  }

 private:
  std::vector<std::string> members_;
};

std::string formula_json(const Formula& formula) {
  if (!formula) return "null";
  const std::string& text = formula.text().value;
  return literal_value(formula) || text == "true" || text == "false" ? text : json_quoted(text);
}

std::string coordinate_json(const std::optional<Coordinate>& at) {
  if (!at) return "null";
  return at->formula ? formula_json(at->formula) : number_text(at->number);
}

std::string bands_json(const Row& row) {
  std::vector<std::string> cells;
  for (const Band& band : row.bands) cells.push_back(json_quoted(band_text(band)));
  return cells.size() == 1 ? cells[0] : fmt::format("[{}]", fmt::join(cells, ", "));
}

std::string gives_json(const Row& row) {
  std::vector<std::string> cells;
  for (const Formula& gives : row.gives) cells.push_back(formula_json(gives));
  return cells.size() == 1 ? cells[0] : fmt::format("[{}]", fmt::join(cells, ", "));
}

void add_if_changed(OverlayObject& object, std::string_view key, const std::string& before, const std::string& after) {
  if (before != after) object.add(key, after);
}

// An object with a member for each entry in which `changes(before, after)` finds any.
template <class Kind, class Changes>
OverlayObject changed_entries(const std::vector<Kind>& before, const std::vector<Kind>& after, const Changes& changes) {
  OverlayObject object;
  for (std::size_t i = 0; i < before.size(); ++i) object.add(before[i].name, changes(before[i], after[i]));
  return object;
}

OverlayObject table_changes(const Table& before, const Table& after) {
  OverlayObject table;
  // Results that were known only from the cells are listed, so that they keep their order.
  if (!after.results.empty() && !std::ranges::equal(before.rows, after.rows, {}, gives_json, gives_json)) {
    std::vector<std::string> results;
    for (const std::string& result : after.results) results.push_back(json_quoted(result));
    table.add("results", fmt::format("[{}]", fmt::join(results, ", ")));
  }
  table.add("rows", changed_entries(before.rows, after.rows, [](const Row& old, const Row& row) {
              OverlayObject object;
              add_if_changed(object, "band", bands_json(old), bands_json(row));
              add_if_changed(object, "up_to", formula_json(old.up_to), formula_json(row.up_to));
              add_if_changed(object, "gives", gives_json(old), gives_json(row));
              return object;
            }));
  return table;
}

OverlayObject profile_changes(const ProfileSet& before, const ProfileSet& after) {
  const auto stat_json = [&](const Profile& row, std::size_t column) {
    const Stat& stat = row.stats[column];
    if (stat.value) return formula_json(stat.value);
    return json_quoted(stat.items.empty() ? "-" : stat_text(stat, before.columns[column]));
  };
  OverlayObject set;
  set.add(before.is_deck ? "cards" : "rows",
          changed_entries(before.rows, after.rows, [&](const Profile& old, const Profile& row) {
            OverlayObject object;
            for (std::size_t i = 0; i < before.columns.size(); ++i)
              add_if_changed(object, before.columns[i].name, stat_json(old, i), stat_json(row, i));
            return object;
          }));
  return set;
}

OverlayObject army_changes(const Side& before, const Side& after) {
  OverlayObject armies;
  for (std::size_t i = 0; i < before.armies.size(); ++i) {
    OverlayObject counts;
    for (std::size_t label = 0; label < before.armies[i].counts.size(); ++label) {
      const Army::Count& old = before.armies[i].counts[label];
      add_if_changed(counts, old.label, formula_json(old.figures), formula_json(after.armies[i].counts[label].figures));
    }
    armies.add(before.armies[i].attribute.value, counts);
  }
  return armies;
}

OverlayObject side_changes(const Rulebook& book, const Side& before, const Side& after) {
  const auto value_in = [](const std::vector<Assignment>& assignments, const Attribute& attribute) {
    const Assignment* found = find_assignment(assignments, attribute);
    return formula_json(found == nullptr ? Formula() : found->value);
  };
  OverlayObject side;
  add_if_changed(side, "count", std::to_string(before.count), std::to_string(after.count));
  for (const Attribute& attribute : book.attributes) {
    add_if_changed(side, attribute.name, value_in(before.attributes, attribute), value_in(after.attributes, attribute));
  }
  side.add("army", army_changes(before, after));
  side.add("figures", changed_entries(before.figures, after.figures, [&](const Figure& old, const Figure& figure) {
             OverlayObject object;
             add_if_changed(object, "x", coordinate_json(old.x), coordinate_json(figure.x));
             add_if_changed(object, "y", coordinate_json(old.y), coordinate_json(figure.y));
             // A value that gave way to the side's is written out, not removed: one of several copies cannot drop a
             // key.
             for (const Attribute& attribute : book.attributes) {
               const std::string own = value_in(figure.attributes, attribute);
               if (own == value_in(old.attributes, attribute)) continue;
               object.add(attribute.name, own == "null" ? value_in(after.attributes, attribute) : own);
             }
             return object;
           }));
  return side;
}

}  // namespace

std::string overlay_text(const Rulebook& book, const std::vector<Setting>& settings, std::string_view about,
                         const std::vector<std::string>& includes) {
  const Rulebook changed = with_settings(book, settings);
  OverlayObject file;
  file.add("format", std::to_string(newest_rule_format));
  if (!about.empty()) file.add("about", json_quoted(about));
  std::vector<std::string> paths;
  paths.reserve(includes.size());
  for (const std::string& path : includes) paths.push_back(json_quoted(path));
  if (!paths.empty()) file.add("include", fmt::format("[{}]", fmt::join(paths, ", ")));
  OverlayObject params;
  std::vector<KnobSite> sites;
  sites.reserve(settings.size());
  for (const Setting& setting : settings) sites.push_back(find_knob_site(book, {setting.name}));
  for (std::size_t i = 0; i < book.params.size(); ++i) {
    const bool is_set = std::ranges::count(sites, KnobSite{KnobSite::Kind::param, i}) > 0;
    if (is_set) params.add(book.params[i].name, std::to_string(changed.params[i].value));
  }
  file.add("params", params);
  for (const bool decks : {false, true}) {
    file.add(decks ? "decks" : "profiles",
             changed_entries(book.profiles, changed.profiles, [&](const ProfileSet& old, const ProfileSet& now) {
               return old.is_deck == decks ? profile_changes(old, now) : OverlayObject();
             }));
  }
  file.add("attributes",
           changed_entries(book.attributes, changed.attributes, [](const Attribute& old, const Attribute& now) {
             OverlayObject object;
             add_if_changed(object, "start", formula_json(old.start), formula_json(now.start));
             return object;
           }));
  file.add("tables", changed_entries(book.tables, changed.tables, table_changes));
  file.add("sides", changed_entries(book.sides, changed.sides,
                                    [&](const Side& old, const Side& now) { return side_changes(book, old, now); }));
  return file.text_in_lines() + '\n';
}

}  // namespace sandtable::rules
