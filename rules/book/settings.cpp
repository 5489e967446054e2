#include "rules/book/settings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <span>

#include "rules/book/band.hpp"
#include "rules/book/knob_site.hpp"
#include "rules/book/profile_knobs.hpp"
#include "rules/book/read/values.hpp"
#include "rules/book/result_knobs.hpp"
#include "rules/text/cell.hpp"
#include "rules/text/faults.hpp"
#include "rules/text/numbers.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::rules {
namespace {

struct Adjustment {
  KnobSite site;
  std::string name;
  Text value;
};

// "1.000" is a thousand in much of the world. A position such as 1.125, or 12.500 on a small table, is clear enough.
void refuse_ambiguous_value(const Rulebook& book, const Adjustment& change) {
  using Kind = KnobSite::Kind;
  const std::string& value = change.value.value;
  const std::optional<std::string> thousands = without_thousands_marks(value);
  if (!thousands) return;
  const Kind kind = change.site.kind;
  if (book.ground && (kind == Kind::figure_x || kind == Kind::figure_y) && parse_number(value)) {
    const Coordinate& size = book.ground->size[kind == Kind::figure_x ? 0 : 1];
    if (!value.ends_with('0') || size.formula || parse_number(*thousands).value_or(0) > size.number) return;
  }
  if (!find_knob(book, change.name).has_label(value)) refuse_grouped_digits(change.value);
}

// Sorted by site. A name that is given twice with one value counts once.
std::vector<Adjustment> resolve_settings(const Rulebook& book, const std::vector<Setting>& settings) {
  Faults faults;
  std::vector<Adjustment> all;
  for (const Setting& setting : settings) {
    const Text typed = typed_text(setting.option, setting.name + '=' + setting.value);
    const Text value{composed(trimmed(setting.value)), typed.part(setting.name.size() + 1, setting.value.size())};
    faults.attempt([&] {
      all.push_back({find_knob_site(book, {setting.name, typed.part(0, setting.name.size())}), setting.name, value});
      if (value.value.empty()) throw BadInput(typed.place, "there is no value after the =");
      refuse_ambiguous_value(book, all.back());
    });
  }
  std::ranges::stable_sort(all, {}, &Adjustment::site);
  for (std::size_t i = 1; i < all.size(); ++i) {
    if (all[i].site != all[i - 1].site || all[i].value.value == all[i - 1].value.value) continue;
    faults.error(all[i].value.place, fmt::format("{} is set twice: to {} and to {}", in_quotes(all[i].name),
                                                 all[i - 1].value.value, all[i].value.value));
  }
  faults.throw_if_any();
  return all;
}

void put_assignment(std::vector<Assignment>& assignments, const Rulebook& book, const Adjustment& change) {
  const Attribute& attribute = book.attributes[change.site.attribute];
  Formula value = attribute_value(attribute, change.value);
  std::erase_if(assignments, [&](const Assignment& one) { return one.attribute.value == attribute.name; });
  const auto earlier = std::span(book.attributes).first(change.site.attribute);
  const auto position =
      std::ranges::count_if(earlier, [&](const Attribute& one) { return find_assignment(assignments, one); });
  assignments.insert(assignments.begin() + position, {{attribute.name, change.value.place}, std::move(value)});
}

void adjust_side(Rulebook& book, const Adjustment& change) {
  using Kind = KnobSite::Kind;
  Side& side = book.sides[change.site.owner];
  if (change.site.kind == Kind::strength) {
    side.count = strength_from(change.value, side);
  } else if (change.site.kind == Kind::side_attribute) {
    put_assignment(side.attributes, book, change);
    const std::string& name = book.attributes[change.site.attribute].name;
    for (Army& army : side.armies) {
      if (army.attribute.value == name) make_army_uniform(army, change.value);
    }
    for (Figure& figure : side.figures) {
      std::erase_if(figure.attributes, [&](const Assignment& own) { return own.attribute.value == name; });
    }
  } else if (Figure& figure = side.figures[change.site.member]; change.site.kind == Kind::figure_attribute) {
    put_assignment(figure.attributes, book, change);
  } else {
    (change.site.kind == Kind::figure_x ? figure.x : figure.y) = coordinate_from(change.value);
  }
}

using ChangedTops = std::map<std::size_t, const Adjustment*>;  // by row

Diagnostic crossing_of(const Table& table, const ChangedTops& changed, const Rung& lower, const Rung& upper) {
  const Adjustment& blamed = *changed.at(changed.contains(upper.row) ? upper.row : lower.row);
  return {blamed.value.place,
          fmt::format("the bands of {} would cross: {} would end at {}, above the top of the next band, {}, at {}",
                      in_quotes(table.name), in_quotes(table.rows[lower.row].name), lower.top,
                      in_quotes(table.rows[upper.row].name), upper.top)};
}

// A band starts one above a top that has moved. Other starts stay, since some dice leave gaps between bands.
std::optional<Diagnostic> move_band_tops(Table& table, std::size_t column, const ChangedTops& changed) {
  Ladder ladder = ladder_of(table, column);
  for (Rung& rung : ladder.rungs) {
    if (!changed.contains(rung.row)) continue;
    const Text& value = changed.at(rung.row)->value;
    rung.top = whole_from(value);
    if (rung.top + 1 < ladder.low || rung.top > ladder.rungs.back().top) {
      return Diagnostic{value.place,
                        fmt::format("{} is outside the bands of {}, which hold {}", rung.top, in_quotes(table.name),
                                    band_words({ladder.low, ladder.rungs.back().top}))};
    }
  }
  for (std::size_t i = 0; i < ladder.rungs.size(); ++i) {
    const Rung& rung = ladder.rungs[i];
    const Rung* lower = i == 0 ? nullptr : &ladder.rungs[i - 1];
    if (lower != nullptr && lower->top > rung.top) return crossing_of(table, changed, *lower, rung);
    Band& band = table.rows[rung.row].bands[column];
    if (band.empty() || (lower != nullptr && changed.contains(lower->row)))
      band.low = lower == nullptr ? ladder.low : lower->top + 1;
    band.high = rung.top;
    if (changed.contains(rung.row)) band.place = changed.at(rung.row)->value.place;
  }
  return std::nullopt;
}

// Formula edges may leave a row empty; but where they are plain numbers, they are bands in all but name.
std::optional<Diagnostic> move_row_edges(Table& table, const ChangedTops& changed) {
  for (const auto& [row, change] : changed) table.rows[row].up_to = formula_from(change->value);
  for (std::size_t row = 1; row < table.rows.size(); ++row) {
    const std::optional<int> lower = literal_value(table.rows[row - 1].up_to);
    const std::optional<int> upper = literal_value(table.rows[row].up_to);
    const bool is_moved = changed.contains(row) || changed.contains(row - 1);
    if (is_moved && lower && upper && *lower > *upper && !table.rows[row - 1].condition) {
      return crossing_of(table, changed, {row - 1, *lower}, {row, *upper});
    }
  }
  return std::nullopt;
}

}  // namespace

Setting parse_setting(std::string_view name_equals_value) {
  const std::string_view text = name_equals_value;
  // A name may hold an =, and so may a formula; but there it is part of a comparison.
  for (std::size_t at = text.size(); at-- > 1;) {
    if (text[at] != '=' || text.substr(at - 1, 1).find_first_of("=<>!") == 0 || text.substr(at).starts_with("=="))
      continue;
    return {std::string(trimmed(text.substr(0, at))), std::string(trimmed(text.substr(at + 1)))};
  }
  throw BadInput(typed_text("--set", std::string(text)).place, "expected NAME=VALUE, with no space round the =");
}

// What a setting has altered is no longer as its source gives it.
void withdraw_basis(const Rulebook& book, Rulebook& changed, const Adjustment& change) {
  using Kind = KnobSite::Kind;
  const KnobSite& site = change.site;
  const auto withdraw = [](Entry& entry) { entry.basis = after_change(entry.basis); };
  const Knob was = find_knob(book, change.name);
  const std::optional<double> number = parse_number(change.value.value);
  if (number ? number == was.number : change.value.value == was.value) return;
  if (site.kind == Kind::param) return withdraw(changed.params[site.owner]);
  if (site.kind == Kind::stat || site.kind == Kind::list_item)
    return withdraw(changed.profiles[site.owner].rows[site.member].stats[site.attribute]);
  if (site.kind == Kind::game_attribute) return withdraw(changed.attributes[site.attribute]);
  if (site.kind == Kind::band_top || site.kind == Kind::row_edge || site.kind == Kind::result) {
    withdraw(changed.tables[site.owner].rows[site.member]);
    return withdraw(changed.tables[site.owner]);
  }
  Side& side = changed.sides[site.owner];
  withdraw(side);
  if (site.kind == Kind::side_attribute) {
    std::ranges::for_each(side.figures, withdraw);
  } else if (site.kind != Kind::strength && site.kind != Kind::army_count) {
    withdraw(side.figures[site.member]);
  }
}

Adjusted adjust(const Rulebook& book, const std::vector<Setting>& settings) {
  using Kind = KnobSite::Kind;
  const std::vector<Adjustment> changes = resolve_settings(book, settings);
  Rulebook changed = book;
  Faults faults;
  std::map<KnobSite, ChangedTops> columns;
  const auto make = [&](const Adjustment& change) {
    const KnobSite& site = change.site;
    if (site.kind == Kind::param) {
      Param& param = changed.params[site.owner];
      param.value = whole_from(change.value);
      check_bounds(param.value, change.value, param.name, param.min, param.max);
    } else if (site.kind == Kind::band_top || site.kind == Kind::row_edge) {
      columns[{site.kind, site.owner, 0, site.attribute}][site.member] = &change;
    } else if (site.kind == Kind::game_attribute) {
      changed.attributes[site.attribute].start = attribute_value(book.attributes[site.attribute], change.value);
    } else if (site.kind == Kind::result) {
      set_result_knob(changed, site, change.value);
    } else if (site.is_of_profiles()) {
      set_profile_knob(changed, site, change.value);
    } else {
      adjust_side(changed, change);
    }
  };
  for (const Adjustment& change : changes) faults.attempt([&] { make(change); });
  faults.throw_if_any();
  for (const auto& [site, tops] : columns) {
    Table& table = changed.tables[site.owner];
    std::optional<Diagnostic> crossing =
        site.kind == Kind::band_top ? move_band_tops(table, site.attribute, tops) : move_row_edges(table, tops);
    if (crossing) return {.crossing = std::move(crossing)};
  }
  for (const Adjustment& change : changes) withdraw_basis(book, changed, change);
  return {std::move(changed)};
}

Rulebook with_settings(const Rulebook& book, const std::vector<Setting>& settings) {
  Adjusted adjusted = adjust(book, settings);
  if (adjusted.crossing) throw BadInput(Diagnostics{*adjusted.crossing});
  return std::move(adjusted.book);
}

}  // namespace sandtable::rules
