#include "analysis/writers/terminal.hpp"

#include <algorithm>
#include <cstdlib>

#include "analysis/writers/cells.hpp"
#include "analysis/writers/text_layout.hpp"
#include "platform/platform.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::analysis {
namespace {

void add_after_gap(std::string& text, const std::string& part) {
  if (!text.empty() && !part.empty()) text += '\n';
  text += part;
}

// What does not fit goes on further in than the step's first line.
std::string step_text(std::string_view line, const TerminalStyle& style) {
  const std::size_t spaces = std::min(line.find_first_not_of(' '), line.size());
  const int indent = std::min(2 + static_cast<int>(spaces), style.width / 2);
  line.remove_prefix(spaces);
  const bool fits = indent + width_of(rules::printable(line)) <= style.width;
  std::string text;
  for (const std::string& part : wrapped(line, style.width - indent - (fits ? 0 : 4))) {
    text += finished_line(repeated(" ", text.empty() ? indent : indent + 4) + part);
  }
  return text;
}

std::string entry_text(const SheetEntry& entry, const TerminalStyle& style) {
  const std::string title = entry.basis.empty() ? entry.title : entry.title + " (" + entry.basis + ")";
  std::string text = paragraph(title, style, is_assumed(entry) ? Ink::notice : Ink::bold);
  text += paragraph(entry.about, style, Ink::dim, 2);
  for (const std::string& line : entry.lines) text += step_text(line, style);
  return text + terminal_text(entry.table, style);
}

}  // namespace

TerminalStyle standard_output_style() {
  const char* no_colour = std::getenv("NO_COLOR");  // NOLINT(concurrency-mt-unsafe): nothing sets the environment
  return {.colour = platform::is_terminal(stdout) && (no_colour == nullptr || *no_colour == '\0')};
}

std::string terminal_text(const Report& report, const TerminalStyle& style) {
  std::string text = paragraph(report.title, style, Ink::bold) + paragraph(report.subtitle, style, Ink::dim);
  std::string findings;
  for (const std::string& finding : report.findings) findings += paragraph(finding, style);
  add_after_gap(text, findings);
  for (const Block& block : report.blocks) {
    if (where_shown(block) == Shown::files_only) continue;
    add_after_gap(text, std::visit([&style](const auto& part) { return terminal_text(part, style); }, block));
  }
  std::string notes;
  for (const std::string& note : report.notes) notes += paragraph(note, style, Ink::dim);
  add_after_gap(text, notes);
  return text;
}

std::string terminal_text(const RuleSheet& sheet, const TerminalStyle& style) {
  std::string text = paragraph(sheet.title, style, Ink::bold) + paragraph(sheet.about, style);
  for (const std::string& credit : sheet.credits) text += paragraph(credit, style, Ink::dim);
  for (const SheetSection& section : sheet.sections) {
    const std::string title = fitted(section.title, style.width - 4);
    const std::string ruling = repeated("─", style.width - width_of(title) - 4);
    add_after_gap(text, finished_line("── " + inked(title, Ink::bold, style) + " " + ruling));
    for (const SheetEntry& entry : section.entries) add_after_gap(text, entry_text(entry, style));
  }
  return text;
}

}  // namespace sandtable::analysis
