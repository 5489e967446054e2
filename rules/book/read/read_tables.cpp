#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <span>

#include "rules/book/band.hpp"
#include "rules/book/read/parts.hpp"
#include "rules/book/read/values.hpp"
#include "rules/text/cell.hpp"
#include "rules/text/limits.hpp"
#include "rules/text/numbers.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::rules {
namespace {

std::vector<Column> columns_of(const Json& json) {
  if (!json.is(Json::Kind::list) || json.items.empty()) throw BadInput(json.text.place, "expected a list of headings");
  if (json.items.size() > limits::table_columns) {
    throw BadInput(json.text.place,
                   fmt::format("the table has more than the limit of {} columns", limits::table_columns));
  }
  std::vector<Column> columns;
  std::set<std::string> names;
  for (const Json& item : json.items) {
    const Text name = text_of(item);
    if (item.from_sheet) refuse_changed_cell(name);
    if (!names.insert(name.value).second) throw BadInput(name.place, "two columns are headed " + in_quotes(name.value));
    columns.push_back({name, parse_band(name.value)});
  }
  const bool are_bands = std::ranges::all_of(columns, [](const Column& one) { return one.band && !one.band->empty(); });
  for (Column& column : columns) {
    if (!are_bands) column.band.reset();
    if (column.band) column.band->place = column.name.place;
  }
  return columns;
}

// The cells of a printed results table are often words and marks: "No effect", "1/2 DE", "-".
class CellReader {
 public:
  CellReader(const std::set<std::string>& declared, Table& table, Faults& faults)
      : declared_(declared), table_(table), faults_(faults) {}

  void read(const std::vector<Fields>& rows) {
    for (const Fields& row : rows) {
      for (const Json& cell : cells_of(row)) has_words_ = has_words_ || is_word(cell.text);
    }
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const Json* gives = rows[i].json("gives");
      if (gives == nullptr) continue;
      const bool is_printed = parse_band(rows[i].draft().name()) || !gives->key.place.source;
      rows[i].faults().attempt([&] { check_cell_count(*gives, table_); });
      for (const Json& cell : cells_of(rows[i])) {
        rows[i].faults().attempt(
            [&] { table_.rows[i].gives.push_back(is_printed ? printed(cell) : formula_of(cell)); });
      }
    }
  }

 private:
  static std::span<const Json> cells_of(const Fields& row) {
    const Json* gives = row.json("gives");
    if (gives == nullptr) return {};
    return gives->is(Json::Kind::list) ? std::span(gives->items) : std::span(gives, 1);
  }

  static bool is_dash(std::string_view cell) { return cell == "-" || cell == "\u2013" || cell == "\u2014"; }

  [[nodiscard]] bool is_word(const Text& cell) const {
    if (cell.value.empty() || is_dash(cell.value) || parse_number(cell.value)) return false;
    if (is_pair_of_numbers(cell.value)) return true;
    if (is_usable_name(cell.value)) {
      return !declared_.contains(cell.value) && std::ranges::count(table_.arguments, cell.value) == 0;
    }
    return !is_formula(cell.value);
  }

  Formula printed(const Json& json) {
    const Text& cell = json.text;
    if (json.is(Json::Kind::null) || (json.is(Json::Kind::string) && cell.value.empty())) {
      throw BadInput(cell.place, "this cell is blank; write - if it gives nothing");
    }
    if (!json.is(Json::Kind::string)) return formula_of(json);
    if (json.from_sheet) refuse_changed_cell(cell);
    refuse_bracketed_number(cell);
    if (is_dash(cell.value)) return has_words_ ? label("-", cell.place) : parse_formula({"0", cell.place});
    // Among "AE" and "DR", "D2" is a result and not a die, and so is "D2!".
    const bool is_code = has_words_ && (cell.value.ends_with('!') ||
                                        (cell.value.starts_with('D') && parse_number(cell.value.substr(1))));
    return is_code || is_word(cell) ? label(cell.value, cell.place) : formula_of(json);
  }

  Formula label(const std::string& word, const Place& place) {
    if (results_.empty()) results_.insert(table_.results.begin(), table_.results.end());
    if (!results_.contains(word)) {
      if (lists_results_ && is_usable_name(word)) return parse_formula({word, place});  // the compiler judges it
      results_.insert(word);
      table_.results.push_back(word);
      warn_of_twin(word, place);
    }
    return label_formula(word, place);
  }

  // "DE" and "de" may be two results, but one is more often a slip.
  void warn_of_twin(const std::string& word, const Place& place) {
    std::string key = form_folded(word);
    if (key.ends_with('.')) key.pop_back();
    const auto [twin, is_new] = spellings_.emplace(std::move(key), word);
    if (is_new) return;
    faults_.warn(place,
                 fmt::format("{} and {} are read as two results; spell them alike, or list both under \"results\"",
                             in_quotes(word), in_quotes(twin->second)));
  }

  const std::set<std::string>& declared_;
  Table& table_;
  Faults& faults_;
  bool lists_results_ = !table_.results.empty();
  bool has_words_ = false;
  std::set<std::string> results_;
  std::map<std::string, std::string> spellings_;
};

// Where the first row that fits is taken, a row that a later file puts last is most often a misspelt one.
void check_added_rows(const std::vector<Fields>& rows, const Table& table) {
  const auto is_edged = [](const Fields& row) { return row.has("up_to") || row.has("if"); };
  if (table.rows.empty() || !table.rows[0].bands.empty() || std::ranges::none_of(rows, is_edged)) return;
  const auto catch_all = std::ranges::find_if_not(rows, is_edged);
  if (catch_all == rows.end()) return;
  for (auto row = catch_all + 1; row != rows.end(); ++row) {
    if (row->draft().layer <= catch_all->draft().layer || row->has("before") || row->has("after")) continue;
    row->refuse_as_incomplete(
        fmt::format(R"("before", since {} takes every throw that is left)", in_quotes(catch_all->draft().name())));
  }
}

void read_table(const Fields& fields, Table& table, const std::set<std::string>& declared) {
  const std::vector<Fields> rows = fields.entries("rows");
  const bool only_changes = !fields.earlier_names().empty() && !fields.has("throw") && !fields.has("on") &&
                            std::ranges::none_of(rows, [](const Fields& row) { return row.has("if"); });
  if (rows.empty() || only_changes)
    return fields.refuse_as_incomplete(only_changes ? R"("throw" or "on")" : R"("rows" or "file")");
  table.dice = fields.formula("throw");
  table.on = fields.formula("on");
  table.by = fields.formula("by");
  table.results = fields.words("results");
  table.modifiers = read_modifiers(fields);
  table.say = fields.phrase("say", parse_narration);
  table.quiet = fields.flag("quiet");
  std::optional<std::vector<Column>> columns = fields.get("columns", columns_of);
  if (fields.has("columns") && !columns) return;
  if (columns) table.columns = std::move(*columns);
  if (columns) fields.needs({{"by"}});
  if (fields.has("by")) fields.needs({{"columns"}});
  const auto rounding_of = [](const Json& json) {
    return choice_of(json, {"down", "up"}) == 0 ? Rounding::down : Rounding::up;
  };
  table.round = fields.get("round", rounding_of).value_or(Rounding::unstated);
  settle_column_bands(table, fields.faults());
  for (const Fields& entry : rows) {
    Row& row = table.rows.emplace_back();
    entry.introduce(row);
    row.up_to = entry.formula("up_to");
    row.condition = entry.formula("if");
    row.steps = entry.steps("do");
  }
  read_bands(fields, rows, table);
  CellReader(declared, table, fields.faults()).read(rows);
  check_added_rows(rows, table);
}

}  // namespace

void check_cell_count(const Json& cells, const Table& table) {
  const std::size_t count = cells.is(Json::Kind::list) ? cells.items.size() : 1;
  if (count == 1 && (table.columns.size() < 2 || !cells.is(Json::Kind::list) || cells.from_sheet)) return;
  if (count == table.columns.size() && count > 0) return;
  throw BadInput(cells.text.place,
                 table.columns.empty()
                     ? fmt::format("this row has {} cells, but the table has no \"columns\"", count)
                     : fmt::format("this row has {} cells, but the table has {} columns", count, table.columns.size()));
}

void read_tables(const Fields& file, Rulebook& book) {
  std::set<std::string> declared = {"turn", "side", "position", "home"};
  for (const char* section : {"params", "attributes", "values", "sides"}) {
    for (std::string& name : file.words(section)) declared.insert(std::move(name));
  }
  book.tables =
      file.each<Table>("tables", [&](const Fields& fields, Table& table) { read_table(fields, table, declared); });
}

}  // namespace sandtable::rules
