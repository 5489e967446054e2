#include "analysis/replay/story_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "analysis/replay/phrases.hpp"
#include "analysis/writers/text_layout.hpp"
#include "rules/text/numbers.hpp"

namespace sandtable::analysis {
namespace {

using Note = rules::NoteKind;

Ink ink_of_line(StoryLine::Kind kind) {
  using Kind = StoryLine::Kind;
  if (kind == Kind::heading || kind == Kind::ending) return Ink::bold;
  return kind == Kind::effect || kind == Kind::chain_end ? Ink::dim : Ink::plain;
}

constexpr int hanging = 4;

std::vector<std::string> rows_of_line(const StoryLine& line, int room) {
  if (width_of(line.text) <= room) return wrapped(line.text, room);
  if (line.best_break == 0) return wrapped(line.text, room - hanging);
  std::vector<std::string> rows = wrapped(line.text.substr(0, line.best_break), room - hanging);
  for (std::string& row : wrapped(line.text.substr(line.best_break), room - hanging)) rows.push_back(std::move(row));
  return rows;
}

std::string story_line_text(const StoryLine& line, const TerminalStyle& style) {
  const bool at_margin = line.kind == StoryLine::Kind::heading || line.kind == StoryLine::Kind::ending;
  const int indent = at_margin ? 0 : 2 + 2 * std::min(line.depth, deepest_indent) + (line.depth > 0 ? 2 : 0);
  const std::string number = line.link > 0 ? fmt::format("{}. ", line.link) : "";
  std::string text;
  for (const std::string& part : rows_of_line(line, style.width - indent)) {
    const std::string margin =
        text.empty() ? inked(right_aligned(number, indent), Ink::orange, style) : repeated(" ", indent + hanging);
    text += finished_line(margin + inked(part, ink_of_line(line.kind), style));
  }
  return text;
}

Datum value_datum(const std::string& value) {
  if (const std::optional<int> number = rules::parse_whole_number(value)) return std::int64_t{*number};
  return value.empty() ? Datum() : Datum(value);
}

std::string standing_text(const rules::Program& program, const sim::Trace& trace, const TerminalStyle& style) {
  std::map<std::pair<std::string, int>, std::string> latest;
  for (const sim::Moment& moment : trace.moments) {
    if (moment.kind == Note::change) latest[{moment.name, moment.who}] = moment.after;
  }
  std::string text;
  for (const rules::Owner owner : {rules::Owner::figure, rules::Owner::side, rules::Owner::game}) {
    const std::size_t count =
        std::array{program.figures.size(), program.sides.size(), std::size_t{1}}.at(static_cast<std::size_t>(owner));
    DisplayTable table{.columns = {""}};
    for (int who = 0; who < static_cast<int>(count); ++who)
      table.rows.push_back({subject_of(program, {.owner = owner, .who = who})});
    for (const rules::AttributeInfo& attribute : program.attributes) {
      const auto changed = latest.lower_bound({attribute.name, 0});
      if (attribute.of != owner || attribute.quiet || changed == latest.end() || changed->first.first != attribute.name)
        continue;
      table.columns.push_back(attribute.name);
      for (std::size_t who = 0; who < count; ++who) {
        const auto found = latest.find({attribute.name, static_cast<int>(who)});
        table.rows[who].push_back(value_datum(found == latest.end() ? attribute.start.at(who) : found->second));
      }
    }
    if (table.columns.size() > 1) text += "\n" + terminal_text(table, style);
  }
  return text;
}

const char* note_name(Note kind) {
  constexpr std::array names{"turn",         "activation",    "say",   "roll",  "test",    "table", "result",
                             "change",       "move",          "event", "enter", "trigger", "leave", "episode_open",
                             "episode_link", "episode_close", "draw",  "cards", "option",  "choice"};
  static_assert(names.size() == static_cast<std::size_t>(Note::choice) + 1);
  return names.at(static_cast<std::size_t>(kind));
}

// From "kind" to "y".
DataRow moment_cells(const rules::Program& program, const sim::Moment& moment) {
  const bool is_test = moment.kind == Note::test;
  const auto place = [&](double coordinate) {
    return moment.kind == Note::move ? Datum(std::round(coordinate * 1000) / 1000) : Datum();
  };
  return {
      note_name(moment.kind),
      value_datum(moment.name),
      moment.owner == rules::Owner::game ? Datum() : Datum(subject_of(program, moment)),
      value_datum(moment.dice),
      value_datum(moment.shown.empty() ? fmt::format("{}", fmt::join(moment.faces, " and ")) : moment.shown),
      moment.number ? Datum(std::int64_t{*moment.number}) : Datum(),
      is_test ? Datum(std::int64_t{moment.target}) : Datum(),
      is_test ? Datum(std::int64_t{moment.passed ? 1 : 0}) : Datum(),
      value_datum(moment.row),
      value_datum(moment.column),
      value_datum(moment.kind == Note::choice ? fmt::format("{}", fmt::join(moment.declined, " or ")) : moment.before),
      value_datum(moment.after),
      place(moment.to.x),
      place(moment.to.y)};
}

}  // namespace

std::string story_text(const Story& story, const rules::Program& program, const sim::Trace& trace,
                       const TerminalStyle& style) {
  std::string text = paragraph(story.title, style, Ink::bold) + paragraph(story.subtitle, style, Ink::dim);
  bool after_heading = false;
  for (const StoryLine& line : story.lines) {
    if (line.opens_paragraph && !after_heading) text += '\n';
    after_heading = line.kind == StoryLine::Kind::heading;
    text += story_line_text(line, style);
  }
  return text + standing_text(program, trace, style);
}

DataTable moment_table(const Story& story, const rules::Program& program, const sim::Trace& trace) {
  const auto rows = [&story, &program, &trace](const RowSink& sink) {
    std::int64_t turn = 0;
    auto line = story.lines.begin();
    for (std::size_t i = 0; i < trace.moments.size(); ++i) {
      const sim::Moment& moment = trace.moments[i];
      if (moment.kind == Note::turn) turn = moment.number.value_or(0);
      while (line->moment < i) ++line;
      DataRow row = moment_cells(program, moment);
      row.insert(row.begin(), {static_cast<std::int64_t>(i + 1), turn});
      row.push_back(line->moment == i ? Datum(line->text) : Datum());
      sink(row);
    }
  };
  return {{"moment", "turn", "kind", "name", "who", "dice", "faces", "number", "target", "passed", "row", "column",
           "before", "after", "x", "y", "text"},
          rows};
}

std::string ending_name(sim::Trace::Ending ending) {
  constexpr std::array names{"won", "drawn", "unfinished", "over", "step_limit", "out_of_dice", "fault"};
  static_assert(names.size() == static_cast<std::size_t>(sim::Trace::Ending::fault) + 1);
  return names.at(static_cast<std::size_t>(ending));
}

}  // namespace sandtable::analysis
