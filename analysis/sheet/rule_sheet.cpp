#include "analysis/sheet/rule_sheet.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "analysis/sheet/assumptions.hpp"
#include "analysis/sheet/choice_entries.hpp"
#include "analysis/sheet/table_entry.hpp"
#include "analysis/sheet/wording.hpp"
#include "rules/book/stats.hpp"
#include "rules/compile/muster.hpp"
#include "rules/text/numbers.hpp"

namespace sandtable::analysis {
namespace {

using Entries = std::vector<SheetEntry>;

Entries as_entries(DisplayTable table) {
  if (table.rows.empty()) return {};
  return {{.table = without_empty_columns(std::move(table))}};
}

Entries parameter_entries(const rules::Rulebook& book) {
  DisplayTable table{.columns = {"name", "value", "basis", "meaning"}};
  for (const rules::Param& param : book.params) {
    add_row(table, {param.name, std::int64_t{param.value}, written(param.basis), param.about}, param.basis);
  }
  return as_entries(std::move(table));
}

Entries profile_entries(const rules::Rulebook& book, bool decks) {
  Entries entries;
  for (const rules::ProfileSet& set : book.profiles) {
    if (set.is_deck != decks) continue;
    DisplayTable table{.columns = rules::names_of_entries(set.columns)};
    table.columns.insert(table.columns.begin(), set.name);
    table.columns.insert(table.columns.end(), {"basis", "note"});
    for (const rules::Profile& profile : set.rows) {
      DataRow row{profile.name};
      rules::Basis basis = profile.basis;
      for (std::size_t i = 0; i < set.columns.size(); ++i) {
        const std::string text = rules::stat_text(profile.stats[i], set.columns[i]);
        const std::optional<int> number = rules::parse_whole_number(text);
        row.push_back(number ? Datum(std::int64_t{*number}) : Datum(text.empty() ? "-" : text));
        if (profile.stats[i].basis != profile.basis) basis = profile.stats[i].basis;
      }
      row.insert(row.end(), {basis == set.basis ? "" : written(basis), profile.about});
      add_row(table, std::move(row), basis);
    }
    entries.emplace_back(entry_for(set)).table = without_empty_columns(std::move(table));
  }
  return entries;
}

Entries dice_entries(const rules::Rulebook& book) {
  DisplayTable table{.columns = {"name", "faces", "basis", "meaning"}};
  for (const rules::Die& die : book.dice) {
    Lines faces;
    for (const rules::DieFace& face : die.faces) {
      Lines marks = face.symbols;
      if (face.number || marks.empty()) marks.insert(marks.begin(), std::to_string(face.number.value_or(0)));
      faces.push_back(fmt::format("{}", fmt::join(marks, "+")));
    }
    add_row(table, {die.name, fmt::format("{}", fmt::join(faces, ", ")), written(die.basis), die.about}, die.basis);
  }
  return as_entries(std::move(table));
}

Entries test_entries(const rules::Rulebook& book) {
  Entries entries;
  for (const rules::Test& test : book.tests) {
    Lines& lines = entries.emplace_back(entry_for(test)).lines;
    lines.push_back(fmt::format("Throw {}; passes on at {} {}", written(test.dice), test.at_most ? "most" : "least",
                                written(test.target)));
    add_modifiers(lines, test.modifiers);
  }
  return entries;
}

Entries table_entries(const rules::Rulebook& book) {
  PlainThrows throws(book);
  Entries entries;
  for (const rules::Table& table : book.tables) entries.push_back(table_entry(book, table, throws));
  return entries;
}

Entries attribute_entries(const rules::Rulebook& book) {
  DisplayTable table{.columns = {"name", "of", "starts as", "basis", "meaning"}};
  for (const rules::Attribute& attribute : book.attributes) {
    std::string start = written(attribute.start);
    std::string about = attribute.about;
    if (start.empty()) start = attribute.one_of.empty() ? "0" : attribute.one_of.front();
    if (!attribute.one_of.empty()) {
      about += fmt::format("{}One of {}", about.empty() ? "" : ". ", fmt::join(attribute.one_of, ", "));
    }
    add_row(table, {attribute.name, written(attribute.of), start, written(attribute.basis), about}, attribute.basis);
  }
  for (const rules::Hand& hand : book.hands) {
    const std::string about =
        fmt::format("{}{}Holds cards of {}", hand.about, hand.about.empty() ? "" : ". ", hand.deck);
    add_row(table, {hand.name, written(hand.of), "no cards", written(hand.basis), about}, hand.basis);
  }
  return as_entries(std::move(table));
}

Entries value_entries(const rules::Rulebook& book) {
  Entries entries;
  for (const rules::Value& value : book.values) {
    Lines& lines = entries.emplace_back(entry_for(value)).lines;
    lines.push_back(written(value.is));
    add_modifiers(lines, value.modifiers);
  }
  return entries;
}

SheetEntry phase_entry(const rules::Phase& phase, const std::string& when) {
  SheetEntry entry = entry_for(phase);
  entry.title = fmt::format("{}: {}", when, phase.name);
  const std::string who = phase.each == rules::Owner::game ? "once" : "each " + written(phase.each);
  entry.lines.push_back(phase.order ? fmt::format("{}, in order: {}", who, written(phase.order)) : who + ":");
  add_steps(entry.lines, phase.steps, 1);
  return entry;
}

Entries turn_entries(const rules::Rulebook& book) {
  const rules::Turn& turn = book.turn;
  Entries entries;
  for (const rules::Phase& phase : turn.set_up) entries.push_back(phase_entry(phase, "At the start"));
  for (const rules::Phase& phase : turn.phases) entries.push_back(phase_entry(phase, "Every " + turn.name));
  SheetEntry ending{.title = "The end", .basis = written(book.victory.basis), .about = book.victory.about};
  const auto add = [&](const std::string& words, const rules::Formula& formula) {
    if (formula) ending.lines.push_back(words + written(formula));
  };
  add("A side wins if ", book.victory.wins);
  add("A side loses if ", book.victory.loses);
  add(fmt::format("The last {} is number ", turn.name), turn.limit);
  add("If nobody has won by then, the highest score does: ", book.victory.score);
  if (book.victory.wins || book.victory.loses || book.victory.score) ending.title = "Victory";
  if (!ending.lines.empty()) entries.push_back(std::move(ending));
  return entries;
}

Entries action_entries(const rules::Rulebook& book) {
  Entries entries;
  for (const rules::Action& action : book.actions)
    add_steps(entries.emplace_back(entry_for(action)).lines, action.steps);
  return entries;
}

Entries trigger_entries(const rules::Rulebook& book) {
  Entries entries;
  for (const rules::Trigger& trigger : book.triggers) {
    Lines& lines = entries.emplace_back(entry_for(trigger)).lines;
    lines.push_back(fmt::format("on {}{}{}:", trigger.on.value, trigger.who ? ", for " + written(trigger.who) : "",
                                trigger.condition ? ", if " + written(trigger.condition) : ""));
    add_steps(lines, trigger.steps, 1);
  }
  return entries;
}

std::string extent_of(const rules::Region& region) {
  if (region.centre) {
    return fmt::format("within {} of ({}, {})", written(region.radius), written((*region.centre)[0]),
                       written((*region.centre)[1]));
  }
  return fmt::format("x {} to {}, y {} to {}", written(region.x[0]), written(region.x[1]), written(region.y[0]),
                     written(region.y[1]));
}

Entries ground_entries(const rules::Rulebook& book) {
  if (!book.ground) return {};
  DisplayTable table{.columns = {"name", "kind", "where", "group", "basis", "about"}};
  const auto add = [&](const std::vector<rules::Region>& regions, const std::string& kind) {
    for (const rules::Region& region : regions) {
      Lines groups;
      for (const rules::Text& group : region.groups) groups.push_back(group.value);
      add_row(table,
              {region.name, kind, extent_of(region), fmt::format("{}", fmt::join(groups, ", ")), written(region.basis),
               region.about},
              region.basis);
    }
  };
  add(book.ground->areas, "area");
  add(book.ground->water, "water");
  add(book.ground->crossings, "crossing");
  return {{.title = "The table",
           .basis = written(book.ground->basis),
           .about = book.ground->about,
           .lines = {fmt::format("The table is {} from west to east (x) and {} from south to north (y)",
                                 written(book.ground->size[0]), written(book.ground->size[1]))},
           .table = without_empty_columns(std::move(table))}};
}

std::string assigned(const std::vector<rules::Assignment>& assignments, const std::string& attribute) {
  const auto found = std::find_if(assignments.begin(), assignments.end(),
                                  [&](const rules::Assignment& one) { return one.attribute.value == attribute; });
  return found == assignments.end() ? "" : written(found->value);
}

DisplayTable roster_of(const rules::Rulebook& book, const rules::Side& side) {
  DisplayTable table{.columns = {"figure", "x", "y"}};
  for (const rules::Attribute& attribute : book.attributes) table.columns.push_back(attribute.name);
  table.columns.insert(table.columns.end(), {"basis", "note"});
  for (const rules::Figure& figure : side.figures) {
    DataRow row{figure.name, figure.x ? written(*figure.x) : "", figure.y ? written(*figure.y) : ""};
    for (const rules::Attribute& attribute : book.attributes)
      row.emplace_back(assigned(figure.attributes, attribute.name));
    const bool is_fielded = static_cast<int>(table.rows.size()) < side.count;
    row.insert(row.end(), {written(figure.basis), is_fielded ? figure.about : "not fielded"});
    add_row(table, std::move(row), figure.basis);
  }
  return without_empty_columns(std::move(table));
}

std::string army_words(const rules::Side& side) {
  Lines counts;
  for (const rules::Army& army : side.armies) {
    for (const rules::Army::Count& count : army.counts) {
      const std::string figures = written(count.figures);
      if (figures.empty() || figures == "0") continue;
      counts.push_back((rules::parse_whole_number(figures) ? figures : '(' + figures + ')') + ' ' + count.label);
    }
  }
  return counts.empty() ? "Its army is empty" : fmt::format("Its army: {}", fmt::join(counts, ", "));
}

Entries side_entries(const rules::Rulebook& book) {
  const std::optional<rules::Rulebook> mustered = rules::mustered(book);
  constexpr std::array edges{"", "west", "east", "south", "north"};
  Entries entries;
  for (const rules::Side& side : book.sides) {
    const rules::Side& fielded = mustered ? mustered->sides[entries.size()] : side;
    SheetEntry& entry = entries.emplace_back(entry_for(side));
    if (!side.armies.empty()) entry.lines.push_back(army_words(side));
    Lines facts{fmt::format("{} fielded", fielded.count)};
    if (side.deploy) facts.push_back("deployed in " + side.deploy->value);
    if (side.home != rules::Edge::none)
      facts.push_back(fmt::format("home edge {}", edges.at(static_cast<std::size_t>(side.home))));
    for (const rules::Assignment& one : side.attributes)
      facts.push_back(one.attribute.value + " " + written(one.value));
    entry.lines.push_back(fmt::format("{}", fmt::join(facts, ", ")));
    if (!fielded.figures.empty()) entry.table = roster_of(book, fielded);
  }
  return entries;
}

Entries measure_entries(const rules::Rulebook& book) {
  DisplayTable table{.columns = {"name", "counts", "per", "split by"}};
  for (const rules::Measure& measure : book.measures) {
    std::string counts =
        measure.amount ? written(measure.amount) + " at each " + measure.count.value : measure.count.value;
    if (measure.condition) counts += " if " + written(measure.condition);
    std::string per = measure.per ? measure.per->value : "game";
    if (measure.per_amount) per = fmt::format("{} at each {}", written(measure.per_amount), per);
    if (measure.share_by) per = "share by " + written(measure.share_by);
    Lines splits;
    for (const rules::Formula& split : measure.by) splits.push_back(written(split));
    add_row(table, {measure.name, counts, per, fmt::format("{}", fmt::join(splits, "; "))}, measure.basis);
  }
  return as_entries(std::move(table));
}

}  // namespace

RuleSheet rule_sheet(const rules::Rulebook& book) {
  RuleSheet sheet{book.title,
                  book.about,
                  book.credits,
                  {assumption_section(book),
                   {"Parameters", parameter_entries(book)},
                   {"Profiles", profile_entries(book, false)},
                   {"Decks", profile_entries(book, true)},
                   {"Dice", dice_entries(book)},
                   {"Tests", test_entries(book)},
                   {"Tables", table_entries(book)},
                   {"Choices", choice_entries(book)},
                   {"Strategies", strategy_entries(book)},
                   {"Attributes", attribute_entries(book)},
                   {"Values", value_entries(book)},
                   {"Order of play", turn_entries(book)},
                   {"Actions", action_entries(book)},
                   {"Triggers", trigger_entries(book)},
                   {"Ground", ground_entries(book)},
                   {"Sides", side_entries(book)},
                   {"Measures", measure_entries(book)}}};
  std::erase_if(sheet.sections, [](const SheetSection& section) { return section.entries.empty(); });
  return sheet;
}

}  // namespace sandtable::analysis
