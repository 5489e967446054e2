#include "rules/text/sheet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "rules/text/limits.hpp"
#include "rules/text/numbers.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::rules {
namespace {

constexpr std::size_t no_offset = std::string_view::npos;

// Where a cell stands in the text, without its quotes.
struct CellSpan {
  std::size_t begin = 0, end = 0;
  std::size_t next = 0;  // of the separator or line end after it
  bool quoted = false, closed = true;
};

std::size_t closing_quote(std::string_view text, std::size_t from) {
  std::size_t at = text.find('"', from);
  while (at != no_offset && text.substr(at).starts_with("\"\"")) at = text.find('"', at + 2);
  return at;
}

CellSpan scan_cell(std::string_view text, std::size_t from, char separator) {
  const auto end_from = [&](std::size_t at) {
    while (at < text.size() && text[at] != separator && text[at] != '\n') ++at;
    return at;
  };
  const std::size_t first = std::min(text.find_first_not_of(' ', from), text.size());
  if (text.substr(first).starts_with('"')) {
    const std::size_t close = closing_quote(text, first + 1);
    if (close == no_offset) return {first, text.size(), text.size(), true, false};
    const std::size_t next = end_from(close + 1);
    if (trimmed(text.substr(close + 1, next - close - 1)).empty()) return {first + 1, close, next, true};
  }
  const std::size_t next = end_from(from);
  return {from, next, next};
}

std::size_t most_common(const std::map<std::size_t, std::size_t>& counts) {
  const auto fewer = [](const auto& a, const auto& b) { return a.second < b.second; };
  return counts.empty() ? 0 : std::max_element(counts.rbegin(), counts.rend(), fewer)->first;
}

// How many of the first lines this separator parts into the same number of cells.
std::size_t evenly_parted_lines(std::string_view text, char separator) {
  constexpr std::size_t sample = 65'536;
  text = text.substr(0, sample);
  std::map<std::size_t, std::size_t> lines_by_cells;
  std::size_t cells = 0;
  for (std::size_t at = 0; at <= text.size(); ++at) {
    at = scan_cell(text, at, separator).next;
    ++cells;
    if (at < text.size() && text[at] == separator) continue;
    if (cells > 1) ++lines_by_cells[cells];
    cells = 0;
  }
  const std::size_t usual = most_common(lines_by_cells);
  return lines_by_cells[usual];
}

char likely_separator(std::string_view text) {
  char best = ',';
  std::size_t most = 0;
  for (const char separator : {'\t', ';', ',', '|'}) {
    if (const std::size_t lines = evenly_parted_lines(text, separator); lines > most) {
      most = lines;
      best = separator;
    }
  }
  return best;
}

Text cell_at(const std::shared_ptr<const Source>& source, const CellSpan& span) {
  if (!span.closed) throw BadInput({source, span.begin, 1}, "this quote is never closed");
  const std::string_view untrimmed = std::string_view(source->text).substr(span.begin, span.end - span.begin);
  const std::string_view written = trimmed(untrimmed);
  std::string value;
  for (std::size_t i = 0; i < written.size(); i += span.quoted && written[i] == '"' ? 2 : 1) value += written[i];
  const std::size_t lead = written.empty() ? 0 : static_cast<std::size_t>(written.data() - untrimmed.data());
  return {composed(with_plain_spaces_and_digits(unguarded(value))), {source, span.begin + lead, written.size()}};
}

std::size_t filled_cells(const SheetRow& row) {
  return static_cast<std::size_t>(
      std::count_if(row.begin(), row.end(), [](const Text& cell) { return !cell.value.empty(); }));
}

void refuse_too_many_cells(std::size_t cells, const Place& place) {
  if (cells <= limits::sheet_cells) return;
  throw BadInput(place, fmt::format("the sheet has more than the limit of {} cells", limits::sheet_cells));
}

// A comment, or what Markdown puts round a table and under its headings.
bool is_decoration(const SheetRow& row, bool at_top) {
  const std::string& first = row.front().value;
  const bool is_marked = first.starts_with("# ") || first.starts_with("//") || first.starts_with("```");
  const auto is_rule = [](const Text& cell) {
    return cell.value.empty() || (cell.value.size() > 2 && cell.value.find_first_not_of("-:") == std::string::npos);
  };
  return (is_marked && (at_top || row.size() == 1)) || std::all_of(row.begin(), row.end(), is_rule);
}

// The rows that hold anything, each ending at its last filled cell.
std::vector<SheetRow> split_rows(const std::shared_ptr<const Source>& source, std::size_t from, char separator) {
  const std::string_view text = source->text;
  std::vector<SheetRow> rows;
  SheetRow row;
  std::size_t cells = 0;
  for (std::size_t at = from; at <= text.size(); ++at) {
    const CellSpan span = scan_cell(text, at, separator);
    row.push_back(cell_at(source, span));
    refuse_too_many_cells(cells + row.size(), row.back().place);
    at = span.next;
    if (at < text.size() && text[at] == separator) continue;
    while (!row.empty() && row.back().value.empty()) row.pop_back();
    cells += row.size();
    if (!row.empty() && !is_decoration(row, rows.empty())) rows.emplace_back(row.begin(), row.end());
    row.clear();
  }
  return rows;
}

// The headings are the first row that is as wide and as full as most are, but for a blank corner.
void drop_titles(std::vector<SheetRow>& rows) {
  std::map<std::size_t, std::size_t> rows_by_length;
  std::map<std::size_t, std::size_t> rows_by_filled;
  for (const SheetRow& row : rows) {
    if (filled_cells(row) < 2) continue;
    ++rows_by_length[row.size()];
    ++rows_by_filled[filled_cells(row)];
  }
  const std::size_t length = most_common(rows_by_length);
  const std::size_t filled = most_common(rows_by_filled);
  const auto headings = std::find_if(rows.begin(), rows.end(), [&](const SheetRow& row) {
    return row.size() >= length && filled_cells(row) + 1 >= filled;
  });
  if (headings != rows.end()) rows.erase(rows.begin(), headings);
}

void square_off(std::vector<SheetRow>& rows) {
  std::vector<bool> used;
  for (const SheetRow& row : rows) {
    used.resize(std::max(used.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) used[i] = used[i] || !row[i].value.empty();
  }
  refuse_too_many_cells(used.size() * rows.size(), rows.front().front().place);
  for (SheetRow& row : rows) {
    const Place last = row.back().place;
    row.resize(used.size(), Text{"", {last.source, last.offset + last.length, 0}});
    SheetRow kept;
    for (std::size_t i = 0; i < row.size(); ++i) {
      if (used[i]) kept.push_back(std::move(row[i]));
    }
    row = std::move(kept);
  }
}

void note_decimal_marks(Sheet& sheet) {
  for (const SheetRow& row : sheet.rows) {
    for (const Text& cell : row) {
      const std::size_t mark = cell.value.find_first_of(",.");
      if (mark == no_offset || without_thousands_marks(cell.value) || !sheet.number(cell)) continue;
      (cell.value[mark] == ',' ? sheet.has_decimal_commas : sheet.has_decimal_points) = true;
    }
  }
}

}  // namespace

Sheet parse_sheet(const std::shared_ptr<const Source>& source) {
  const std::string_view text = source->text;
  constexpr std::string_view hint = "sep=";  // a first line that Excel takes as naming the separator
  const bool hinted = text.starts_with(hint) && text.find('\n') == hint.size() + 1;
  Sheet sheet;
  sheet.separator = hinted ? text[hint.size()] : likely_separator(text);
  sheet.rows = split_rows(source, hinted ? hint.size() + 2 : 0, sheet.separator);
  if (sheet.rows.empty()) throw BadInput({source}, "the sheet is empty");
  drop_titles(sheet.rows);
  square_off(sheet.rows);
  note_decimal_marks(sheet);
  return sheet;
}

}  // namespace sandtable::rules
