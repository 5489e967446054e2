// A table's sheet has a column that names the rows, perhaps columns headed with a row's keys ("up_to", "gives"),
// and then the table's own columns.
#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <span>

#include "rules/book/band.hpp"
#include "rules/book/merge/sheets.hpp"
#include "rules/book/merge/short_rows.hpp"
#include "rules/book/odds.hpp"
#include "rules/text/limits.hpp"
#include "rules/text/numbers.hpp"
#include "rules/text/spelling.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::rules {
namespace {

std::string row_key_headed(std::string_view heading) {
  std::string word = loosely_spelt(heading);
  return word == "band" || word == "up_to" || word == "if" || word == "gives" ? word : note_key(heading);
}

Text with_plain_band(Text name) {
  if (const std::optional<Band> band = parse_band(name.value); band && !band->empty()) name.value = band_text(*band);
  return name;
}

// A number, dice or a sum: what a row gives, and not its name.
bool looks_like_amount(std::string_view cell) {
  return cell.find_first_not_of("0123456789dD-+*/ ") == std::string_view::npos &&
         cell.find_first_of("0123456789") != std::string_view::npos;
}

class TableSheetReader {
 public:
  TableSheetReader(Sheet sheet, const Draft& table) : sheet_(std::move(sheet)), rows_(sheet_.rows), table_(table) {}

  Json read(const Json& written_rows) {
    drop_footers();
    find_headings();
    join_band_ends();
    bring_throws_first();
    drop_totals_under_throws();
    sheet_.join_notes();
    bring_names_first(written_rows);
    sort_columns();
    Json patch = sheet_object({}, rows_.front().front().place);
    if (const Draft* old = table_.find("columns"); old == nullptr || !follow_old_columns(old->json)) add_columns(patch);
    patch.items.push_back(read_rows());
    return patch;
  }

 private:
  [[nodiscard]] std::size_t width() const { return rows_.front().size(); }

  [[nodiscard]] bool is_mostly_bands(std::size_t column) const {
    const auto body = std::span(rows_).subspan(1);
    const auto count = [&](auto is) {
      return std::count_if(body.begin(), body.end(), [&](const SheetRow& row) { return is(row[column].value); });
    };
    return 2 * count(holds_throws) > count([](const std::string& cell) { return !cell.empty() && cell != "-"; });
  }

  void drop_footers() {
    const auto is_footer = [](const SheetRow& row) {
      const std::string first = loosely_spelt(row.front().value);
      const auto all_others = [&](auto is) { return std::all_of(row.begin() + 1, row.end(), is); };
      if (says_total(row.front().value)) {
        return all_others([](const Text& cell) { return cell.value.starts_with("100") || cell.value == "1"; });
      }
      return std::count(first.begin(), first.end(), '_') >= 2 && !holds_throws(row.front().value) &&
             all_others([](const Text& cell) { return cell.value.empty(); });
    };
    while (rows_.size() > 1 && is_footer(rows_.back())) rows_.pop_back();
  }

  // With two columns, a title can look like headings, and the headings may be left out.
  void find_headings() {
    if (width() < 2)
      throw BadInput(rows_[0][0].place, "a table needs two columns or more, parted by commas, semicolons or tabs");
    const auto has_band = [](const SheetRow& row) { return holds_throws(row[0].value) || holds_throws(row[1].value); };
    const auto is_heading = [&](const SheetRow& row) {
      return !has_band(row) && row[1].value.find_first_of("0123456789") != 0;
    };
    const bool has_title = width() == 2 && rows_.size() > 2 && is_heading(rows_[0]) && is_heading(rows_[1]) &&
                           has_band(rows_[2]) && !parse_band(rows_[1][1].value) && !parse_number(rows_[2][1].value);
    if (has_title) rows_.erase(rows_.begin());
    if (width() == 2 && has_band(rows_[0])) rows_.insert(rows_.begin(), SheetRow(2, {"", rows_[0][0].place}));
    if (rows_.size() < 2) throw BadInput(rows_[0][0].place, "the sheet has headings, but no row below them");
    if (rows_.size() > limits::table_rows + 1) {
      throw BadInput(rows_.back()[0].place,
                     fmt::format("the table has more than the limit of {} rows", limits::table_rows));
    }
    if (width() > 2 * limits::table_columns) {
      throw BadInput(rows_[0].back().place,
                     fmt::format("the table has more than the limit of {} columns", limits::table_columns));
    }
  }

  // "from" and "to" side by side are one band.
  void join_band_ends() {
    for (std::size_t i = 0; i + 1 < width(); ++i) {
      const std::string pair = loosely_spelt(rows_[0][i].value) + ' ' + loosely_spelt(rows_[0][i + 1].value);
      if (pair != "from to" && pair != "min max") continue;
      for (SheetRow& row : rows_) {
        if (!row[i + 1].value.empty()) row[i].value += " to " + row[i + 1].value;
        row.erase(row.begin() + static_cast<std::ptrdiff_t>(i) + 1);
      }
      rows_[0][i].value = "band";
    }
  }

  // In a results table whose headings are bands or odds, the one heading that is not stands over the throws.
  void bring_throws_first() {
    const auto heads_a_band = [](const Text& heading) {
      return holds_throws(heading.value) || parse_odds(heading.value).has_value();
    };
    const auto other = std::ranges::find_if_not(rows_[0], heads_a_band);
    if (width() < 3 || other == rows_[0].end() || !std::all_of(other + 1, rows_[0].end(), heads_a_band)) return;
    bring_first(static_cast<std::size_t>(other - rows_[0].begin()));
  }

  // Among bands, "Total" can be no row's name, whatever stands beside it.
  void drop_totals_under_throws() {
    if (rows_.size() > 2 && says_total(rows_.back()[0].value) && is_mostly_bands(0)) rows_.pop_back();
  }

  void bring_first(std::size_t column) {
    const auto at = static_cast<std::ptrdiff_t>(column);
    for (SheetRow& row : rows_) std::rotate(row.begin(), row.begin() + at, row.begin() + at + 1);
  }

  // Many charts print the throw first and the name of the result last.
  void bring_names_first(const Json& written_rows) {
    std::size_t last = 0;
    while (last < width() && is_mostly_bands(last)) ++last;
    if (last == 0 || last == width() || !row_key_headed(rows_[0][last].value).empty()) return;
    for (std::size_t i = last + 1; i < width(); ++i) {
      if (note_key(rows_[0][i].value).empty()) return;
    }
    std::set<std::string> names;
    for (const SheetRow& row : std::span(rows_).subspan(1)) {
      if (row[last].value.empty() || looks_like_amount(row[last].value) ||
          !names.insert(loosely_spelt(row[last].value)).second)
        return;
    }
    const Draft* old = table_.find("rows");
    const bool named_by_bands = (old != nullptr && !old->members.empty() && holds_throws(old->members[0].name())) ||
                                (!written_rows.items.empty() && holds_throws(written_rows.items[0].key.value));
    if (named_by_bands || (last > 1 && !has_spans(1))) return;
    bring_first(last);
  }

  [[nodiscard]] bool has_spans(std::size_t column) const {
    return std::any_of(rows_.begin() + 1, rows_.end(), [&](const SheetRow& row) {
      return holds_throws(row[column].value) && !parse_number(row[column].value);
    });
  }

  void sort_columns() {
    std::set<std::string> seen;
    for (std::size_t i = 1; i < width(); ++i) {
      const Text& heading = rows_[0][i];
      const std::string key = row_key_headed(heading.value);
      if (!seen.insert(key.empty() ? loose_row_name(heading.value) : key).second && !heading.value.empty()) {
        throw BadInput(heading.place,
                       fmt::format("two columns are headed {}{}", in_quotes(heading.value),
                                   holds_throws(heading.value) ? "; is the row of headings missing?" : ""));
      }
      if (key.empty()) {
        own_columns_.push_back(i);
      } else {
        key_columns_.emplace_back(i, Text{key, heading.place});
      }
    }
  }

  // If the sheet has the table's columns in another order, lists that stay in the rule file must still line up.
  bool follow_old_columns(const Json& old) {
    std::vector<std::size_t> order;
    for (const Json& name : old.items) {
      const auto found = std::find_if(own_columns_.begin(), own_columns_.end(), [&](std::size_t i) {
        return loose_row_name(rows_[0][i].value) == loose_row_name(name.text.value);
      });
      if (found == own_columns_.end()) return false;
      order.push_back(*found);
    }
    if (!std::is_permutation(order.begin(), order.end(), own_columns_.begin(), own_columns_.end())) return false;
    own_columns_ = order;
    return true;
  }

  void add_columns(Json& patch) const {
    if (own_columns_.size() < 2) return;
    Json columns{Json::Kind::list, Text{"", rows_[0][own_columns_[0]].place}, Text{"columns"}, {}, true};
    for (const std::size_t i : own_columns_) {
      if (rows_[0][i].value.empty()) refuse_unheaded(i);
      columns.items.push_back(cell_json(sheet_, with_plain_band(rows_[0][i]), {}));
    }
    patch.items.push_back(std::move(columns));
  }

  void refuse_unheaded(std::size_t column) const {
    for (const SheetRow& row : rows_) {
      if (row[column].value.empty()) continue;
      throw BadInput(row[column].place, "this cell has no heading above it; is there a stray separator in its row?");
    }
  }

  [[nodiscard]] Json own_cells(const SheetRow& row) const {
    Json cells{Json::Kind::list, Text{"", row[0].place}, with_plain_band(row[0]), {}, true};
    for (const std::size_t i : own_columns_) cells.items.push_back(cell_json(sheet_, row[i], {}));
    return cells;
  }

  [[nodiscard]] bool has_key_column(std::string_view key) const {
    return std::any_of(key_columns_.begin(), key_columns_.end(),
                       [&](const auto& column) { return column.second.value == key; });
  }

  [[nodiscard]] Json read_rows() const {
    Json rows = sheet_object({"rows"}, rows_[0][0].place);
    for (const SheetRow& row : std::span(rows_).subspan(1)) rows.items.push_back(own_cells(row));
    const bool edged = has_key_column("band") || has_key_column("up_to") || has_key_column("if");
    std::string_view meaning = has_key_column("gives") ? "band" : meaning_of_cells(rows, table_);
    if (edged) meaning = "gives";
    if (meaning == "gives" && has_key_column("gives") && !own_columns_.empty()) {
      throw BadInput(rows_[0][own_columns_[0]].place,
                     "beside \"gives\", the headings can be band, up_to, if and about");
    }
    for (std::size_t i = 0; i < rows.items.size(); ++i) {
      rows.items[i] = long_row(std::move(rows.items[i]), meaning, rows_[i + 1]);
    }
    return rows;
  }

  [[nodiscard]] Json long_row(Json cells, std::string_view meaning, const SheetRow& written) const {
    const auto is_blank = [](const Json& cell) { return cell.is(Json::Kind::null); };
    const bool is_bare = !own_columns_.empty() && std::all_of(cells.items.begin(), cells.items.end(), is_blank);
    if (is_bare && meaning == "band")
      throw BadInput(written[0].place, "this row has no band; write - if it is never thrown");
    if (is_bare) cells.kind = Json::Kind::null;
    Json row = wrapped(std::move(cells), meaning);
    if (own_columns_.empty()) row.items.clear();
    for (const auto& [column, key] : key_columns_) {
      Json& cell = row.items.emplace_back(cell_json(sheet_, written[column], key));
      if (key.value == "band") cell.kind = Json::Kind::string;
    }
    for (const char* key : {"before", "after"}) row.items.push_back({Json::Kind::null, row.text, {key}, {}, true});
    return row;
  }

  Sheet sheet_;
  std::vector<SheetRow>& rows_;
  const Draft& table_;
  std::vector<std::size_t> own_columns_;
  std::vector<std::pair<std::size_t, Text>> key_columns_;
};

}  // namespace

Json table_patch(Sheet sheet, const Draft& table, const Json& written_rows) {
  return TableSheetReader(std::move(sheet), table).read(written_rows);
}

}  // namespace sandtable::rules
