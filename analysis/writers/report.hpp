// What a command found, apart from how it is written. A report holds nothing that varies between equal runs (no
// time, thread count or output path). All its text is plain UTF-8; each writer does its own escaping.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "analysis/writers/amount.hpp"

namespace sandtable::analysis {

// One cell. Text stays text and numbers stay numbers in every format.
using Datum = std::variant<std::monostate, std::string, std::int64_t, double, Amount>;
using DataRow = std::vector<Datum>;

using RowSink = std::function<void(const DataRow&)>;

// Hands every row to the sink, in order. Writers may call it several times, and keep no rows.
using RowSource = std::function<void(const RowSink&)>;

RowSource rows_from(std::vector<DataRow> rows);

// A value as it was typed: a number if it reads as one.
Datum typed_datum(const std::string& value);

// A label stays as typed, so it is a number only where no format could write that otherwise: 7, but not 007 or 1.1.
Datum label_datum(const std::string& label);

// The result in full, for programs and spreadsheets: the CSV, the JSON's "rows" and a sheet of the workbook.
// Of an Amount only the value is written here; its unit gives the spreadsheet's cell a percent format.
struct DataTable {
  std::vector<std::string> columns;
  RowSource rows;
  int digits = 10;  // significant
};

enum class Shown : std::uint8_t { everywhere, terminal_only, files_only };

// A small table for people. An Amount is shown with its interval. Columns of numbers align on the right.
struct DisplayTable {
  std::string title, caption;
  std::vector<std::string> columns;  // headings; may be left empty
  std::vector<DataRow> rows;
  std::vector<bool> marked;  // rows that stand out, such as assumptions; may be left empty
  Shown shown = Shown::everywhere;
  std::vector<std::string> to_copy;  // lines that come last, and are never broken
};

struct ChartSeries {
  std::string name;
  std::vector<Amount> values;  // one for each of the chart's labels
};

// All the amounts of one chart have one unit.
struct Chart {
  enum class Kind : std::uint8_t {
    bars,         // a bar with its interval for each label; several series stand side by side
    shares,       // a bar for each label, stacked from the series
    histogram,    // one series; the labels are the bins, in order
    curves,       // a line with an interval band for each series
    heat_map,     // the labels are the columns and the series are the rows, from the bottom up
    differences,  // one series: a dot with its interval for each label, against a line at 0
    tornado       // two series, the result at each label's low and high end, as bars from the reference
  };
  Kind kind = Kind::bars;
  std::string title, caption;
  std::string label_title;   // what the labels are: "range"
  std::string value_title;   // what the amounts are: "Hit rate"
  std::string series_title;  // what the series' names are: a heat map's second axis
  std::vector<std::string> labels;
  std::vector<double> positions;  // curves: each label's place on a number line; if empty, they are spaced evenly
  std::vector<ChartSeries> series;
  std::optional<double> reference;  // a line or contour at this value, such as 0.5; a tornado's centre (else 0)
  std::vector<bool> marked;         // labels that stand out (real differences); the rest fade. May be left empty
  Shown shown = Shown::files_only;
};

using Block = std::variant<DisplayTable, Chart>;

// One rule, or one list of small ones, as a rulebook would print it. Any part may be empty.
struct SheetEntry {
  std::string title;
  std::string basis;  // "stated", "inferred" or "assumed"; the last is highlighted
  std::string about;
  std::vector<std::string> lines;  // formulas and steps; leading spaces are kept
  DisplayTable table;              // its marked rows are assumptions
};

struct SheetSection {
  std::string title;
  std::vector<SheetEntry> entries;
};

struct RuleSheet {
  std::string title, about;
  std::vector<std::string> credits;
  std::vector<SheetSection> sections;
};

// Enough to make the report again.
struct Provenance {
  std::string command;       // "run"
  std::string command_line;  // "sandtable run mine.json --trials 1000", without outputs or threads
  std::string version;
  std::string rules_hash;
  std::optional<std::uint64_t> seed, trials;  // absent where no dice were thrown
};

// A further key at the top of the JSON, and a line of the workbook's last sheet.
struct Fact {
  std::string key;
  Datum value;
};

// A further key of the JSON, with an object for each row: for programs, what a DisplayTable tells people.
struct FactTable {
  std::string key;
  DataTable table;
};

struct Report {
  std::string title;                  // the scenario's
  std::string subtitle;               // "1,000,000 games, seed 1"
  std::vector<std::string> findings;  // the answer, in a sentence or two
  std::vector<Block> blocks;          // in reading order
  std::vector<std::string> notes;     // small print, shown last
  std::vector<std::string> warnings;  // kept in the files; in a terminal the command puts them on standard error
  Provenance provenance;
  std::vector<Fact> facts;
  DataTable data;
  RuleSheet rules;  // only HTML and xlsx show it
  std::vector<FactTable> fact_tables;
};

}  // namespace sandtable::analysis
