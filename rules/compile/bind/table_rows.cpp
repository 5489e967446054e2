#include "rules/compile/bind/table_rows.hpp"

#include <fmt/format.h>

#include "rules/book/odds.hpp"
#include "rules/book/stats.hpp"
#include "rules/compile/bind/bands.hpp"
#include "rules/compile/bind/bind.hpp"
#include "rules/compile/bind/headings.hpp"
#include "rules/compile/evaluate.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::rules {
namespace {

bool only_dice_and_numbers(Ref node) {
  if (node->is(Op::roll_dice)) return node->k[0] != 0;
  if (node->is(Op::roll_pool)) return node->parts[1]->is_constant() && node->parts[2]->is_constant();
  const bool arithmetic = node->kind >= Node::Kind::add && node->kind <= Node::Kind::maximum;
  return node->is_constant() || node->is(Op::roll) ||
         (arithmetic && std::ranges::all_of(node->parts, only_dice_and_numbers));
}

bool table_reads_roll(const Table& table) {
  return mentions(table.say, "roll") || std::ranges::any_of(table.rows, [](const Row& row) {
           return mentions(row.condition, "roll") || mentions(row.up_to, "roll") || mentions(row.steps, "roll") ||
                  std::ranges::any_of(row.gives, [](const Formula& gives) { return mentions(gives, "roll"); });
         });
}

// The position of a label, or a side, among headings; spreadsheets may have changed their case.
Ref index_by_name(Context& context, Ref value, const std::vector<std::string>& headings, const Syntax& syntax,
                  std::string_view what) {
  const auto position = [&](const std::string& name) {
    auto found = std::ranges::find(headings, name);
    if (found == headings.end()) {
      found =
          std::ranges::find_if(headings, [&](const std::string& one) { return case_folded(one) == case_folded(name); });
    }
    if (found == headings.end() && name == no_label && !context.cards.decks.empty())
      refuse(syntax, fmt::format("this is 'none' when there is no card to be had; give the table a {} 'none'", what));
    if (found == headings.end()) {
      refuse(syntax,
             fmt::format("this can be '{}', but the table has no such {}{}", name, what, suggestion(name, headings)));
    }
    return static_cast<int>(found - headings.begin());
  };
  if (value->type == Type::label) {
    return context.build.by_label(value, [&](int id) { return position(context.names.labels.names()[id]); });
  }
  std::vector<int> positions;
  if (value->type == Type::flag) return context.build.lookup({position("no"), position("yes")}, 0, value);
  if (value->type != Type::side) {
    const char* hint = value->type == Type::number ? "; head them with numbers or bands, such as 1, 2-3 and 4+" : "";
    refuse(syntax, fmt::format("the table's {}s are names, but '{}' is {}{}", what, syntax.spelling(),
                               type_name(value->type), hint));
  }
  if (value->is_constant() && !value->somebody) refuse(syntax, "this is no side");
  for (const Side& side : context.book.sides) positions.push_back(position(side.name));
  return context.build.lookup(positions, context.code.entities.side(0), somebody(context, value, syntax));
}

Ref bind_column(Context& context, const Table& table, Scope& scope, Refs& steps) {
  Builder& build = context.build;
  if (!table.by || table.columns.empty()) return build.constant(0);
  const Syntax& by = tree(table.by);
  const Ref key = bind(context, scope, by);
  std::vector<Text> names;
  for (const Column& column : table.columns) names.push_back(column.name);
  if (const Ref index = index_by_odds(context, key, names, table.round, by)) return build.hold(index, steps);
  const Ref value = build.hold(key, steps);
  if (value->type == Type::number && table.columns[0].band) {
    BandList bands;
    for (const Column& column : table.columns) bands.push_back(&*column.band);
    warn_of_gaps(context, bands, key, "column", false);
    return build.hold(band_index(build, value, nullptr, {bands}), steps);
  }
  std::vector<std::string> headings;
  for (const Column& column : table.columns) headings.push_back(column.name.value);
  return build.hold(index_by_name(context, value, headings, by, "column"), steps);
}

std::vector<BandList> band_columns(const Table& table) {
  std::size_t count = 1;
  for (const Row& row : table.rows) count = std::max(count, row.bands.size());
  std::vector<BandList> columns(count);
  for (std::size_t column = 0; column < count; ++column) {
    for (const Row& row : table.rows) columns[column].push_back(&row.bands[std::min(column, row.bands.size() - 1)]);
  }
  return columns;
}

void remark_unreachable(Context& context, const Row& row) {
  context.report({{row.place, fmt::format("no throw can reach the row '{}'", row.name), Severity::warning}});
}

void choose_by_band(Context& context, const Table& table, Ref dice, Ref key, RowChoice& choice) {
  Builder& build = context.build;
  const auto columns = band_columns(table);
  for (const BandList& bands : columns) {
    if (dice == nullptr || !only_dice_and_numbers(dice)) break;
    context.attempt([&] {
      check_cover(bands, dice, table.dice, table.modifiers.empty());
      return dice;
    });
  }
  const Ref looked_up = dice != nullptr && table.modifiers.empty() ? dice : key;
  for (const BandList& bands : columns) warn_of_gaps(context, bands, looked_up, "row", dice != nullptr);
  choice.index = band_index(build, choice.number, choice.column, columns);
  for (const Row& row : table.rows) {
    if (std::ranges::all_of(row.bands, &Band::empty)) remark_unreachable(context, row);
    if (!context.narrate) continue;
    std::vector<int> tops;
    for (const Band& band : row.bands)
      tops.push_back(band.empty() || band.high == Band::open_high ? no_number : band.high);
    choice.tops.push_back(tops.size() == 1 ? build.constant(tops[0]) : build.lookup(tops, 0, choice.column));
  }
}

Ref bind_top(Context& context, const Row& row, Scope& scope, Ref number) {
  if (!row.up_to) return context.build.constant(no_number);
  if (number == nullptr)
    refuse(tree(row.up_to), "\"up_to\" needs the table to have a \"throw\", or to be \"on\" a number");
  const Observing observing(context);
  const Ref top = bind_as(context, scope, tree(row.up_to), Type::number);
  if (!top->pure) refuse(tree(row.up_to), "the top of a row cannot throw dice");
  return top;
}

void bind_row_conditions(Context& context, const Table& table, Scope& scope, RowChoice& choice) {
  Builder& build = context.build;
  const Row* catch_all = nullptr;
  bool sound = true;
  for (const Row& row : table.rows) {
    sound = context.attempt([&] {
      if (catch_all != nullptr) {
        throw BadInput(row.place, fmt::format("no throw can reach the row '{0}', because '{1}' takes all that is left; "
                                              "give it \"before\": \"{1}\"",
                                              row.name, catch_all->name));
      }
      if (!row.up_to && !row.condition) catch_all = &row;
      choice.tops.push_back(bind_top(context, row, scope, choice.number));
      const Ref under = row.up_to ? build.at_most(choice.number, choice.tops.back()) : build.flag(true);
      return choice.conditions.emplace_back(build.both(under, bind_condition(context, scope, row.condition)));
    }) != nullptr &&
            sound;
  }
  if (!sound) throw BadInput(Diagnostics{});
}

// Rows that depend on the throw alone become one look-up.
Ref tabulated_index(Context& context, const Table& table, Ref dice, const RowChoice& choice) {
  Builder& build = context.build;
  if (choice.number == nullptr) return nullptr;
  Refs parts;
  for (const Ref condition : choice.conditions)
    parts.insert(parts.end(), {condition, build.constant(static_cast<int>(parts.size() / 2))});
  parts.push_back(build.constant(-1));
  const auto indices = tabulate(build.choose(std::move(parts)), choice.number);
  if (!indices) return nullptr;
  const bool every_throw = dice != nullptr && only_dice_and_numbers(dice) && table.modifiers.empty() &&
                           dice->low == choice.number->low && dice->high == choice.number->high;
  if (const auto gap = std::ranges::find(*indices, -1); gap != indices->end()) {
    if (!every_throw || !table.arguments.empty() || table.rows.back().condition) return nullptr;
    throw BadInput(table.rows.back().place,
                   fmt::format("a gap: no row takes a throw of {}; leave out the last row's \"up_to\"",
                               choice.number->low + (gap - indices->begin())));
  }
  for (std::size_t row = 0; every_throw && table.arguments.size() <= (table.on ? 1U : 0U) && row < table.rows.size();
       ++row) {
    if (std::ranges::find(*indices, static_cast<int>(row)) == indices->end())
      remark_unreachable(context, table.rows[row]);
  }
  return build.lookup(*indices, choice.number->low, choice.number);
}

// One instruction throws and picks the row, so that `exact` branches by row and not by face.
Ref roll_on_edges(Context& context, const Table& table, Ref roll, const RowChoice& choice) {
  const bool plain = std::ranges::none_of(table.rows, [](const Row& row) { return static_cast<bool>(row.condition); });
  if (!plain || table.rows.back().up_to || table.rows.size() > 100) return nullptr;
  Node node = *roll;
  const auto dice = roll->instruction.as<op::roll>();
  node.instruction = op::roll_on_edges{.stream = dice.stream, .dice = dice.dice, .faces = dice.faces};
  node.low = 0;
  node.high = static_cast<int>(table.rows.size()) - 1;
  node.parts.insert(node.parts.end(), choice.tops.begin(), choice.tops.end() - 1);
  return context.build.make(std::move(node));
}

// Null if the key is a number that the rows' own formulas are to judge.
Ref row_by_heading(Context& context, const Table& table, Scope& scope, Ref key) {
  const bool has_formulas = std::ranges::any_of(table.rows, [](const Row& row) { return row.up_to || row.condition; });
  if (key->type == Type::number && has_formulas) return nullptr;
  std::vector<Text> headings;
  std::vector<std::string> names;
  for (const Row& row : table.rows) {
    headings.push_back({row.name, row.place});
    names.push_back(row.name);
  }
  if (key->type != Type::number && key->type != Type::odds)
    return index_by_name(context, key, names, tree(table.on), "row");
  if (key->type == Type::number && odds_bands(headings).empty()) return nullptr;
  return index_by_odds(context, modified(context, scope, key, table.modifiers), headings, table.round, tree(table.on));
}

}  // namespace

RowChoice choose_row(Context& context, const Table& table, const std::string& event, Scope& scope) {
  RowChoice choice;
  if (table.rows.empty()) throw BadInput(table.place, "a table needs at least one row");
  choice.column = bind_column(context, table, scope, choice.steps);
  const Ref dice = table.dice ? bind_throw(context, scope, table.dice) : nullptr;
  Ref key = table.on ? bind(context, scope, tree(table.on)) : dice;
  const bool banded = !table.rows[0].bands.empty();
  if (table.on && !banded) choice.index = row_by_heading(context, table, scope, key);
  if (choice.index != nullptr) return choice;
  if (key == nullptr && banded)
    throw BadInput(table.place, "a table of bands needs a \"throw\", or to be \"on\" a number");
  const std::size_t before_throw = choice.steps.size();
  const bool roll_is_read = context.narrate || table_reads_roll(table) || context.events.reads_roll(event);
  if (key != nullptr) {
    key = modified(context, scope, table.on ? converted(context, key, Type::number, tree(table.on)) : key,
                   table.modifiers);
    choice.number = banded && !roll_is_read && key->is(Op::roll) && is_tabulated(key, table.columns.size())
                        ? key
                        : context.build.hold(key, choice.steps);
    if (roll_is_read) scope.names.insert(scope.names.begin(), {"roll", choice.number});
  }
  if (banded) {
    choose_by_band(context, table, dice, key, choice);
    return choice;
  }
  bind_row_conditions(context, table, scope, choice);
  choice.index = tabulated_index(context, table, dice, choice);
  if (choice.index == nullptr && key != nullptr && key->is(Op::roll) && !roll_is_read) {
    choice.index = roll_on_edges(context, table, key, choice);
    if (choice.index != nullptr) choice.steps.resize(before_throw);
  }
  return choice;
}

}  // namespace sandtable::rules
