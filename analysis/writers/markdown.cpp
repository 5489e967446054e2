#include "analysis/writers/markdown.hpp"

#include <fmt/format.h>

#include <cctype>

#include "analysis/writers/cells.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::analysis {
namespace {

// An underscore within a word is no emphasis, and names are full of them.
std::string escape_markdown(std::string_view raw) {
  const std::string text = rules::printable(raw);
  const auto in_word = [&text](std::size_t at) {
    return at < text.size() && std::isalnum(static_cast<unsigned char>(text[at])) != 0;
  };
  std::string escaped;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool special = std::string_view("\\`*[]<>|&~#$").find(text[at]) != std::string_view::npos;
    if (special || (text[at] == '_' && !(in_word(at - 1) && in_word(at + 1)))) escaped += '\\';
    escaped += text[at];
  }
  return escaped;
}

// At the start of a line, "- ", "1. " or an indent would begin a list or a block of code.
std::string markdown_paragraph(std::string_view raw) {
  std::string text = escape_markdown(rules::trimmed(raw));
  if (text.empty()) return "";
  const std::size_t mark = text.find_first_not_of("0123456789");
  if (mark != std::string::npos && text.find_first_of(mark == 0 ? "-+=" : ".)") == mark) text.insert(mark, "\\");
  return text + "\n\n";
}

std::string markdown_table(const DisplayTable& table) {
  if (table.rows.empty()) return "";
  const std::size_t columns = count_columns(table);
  std::string text = markdown_paragraph(table.title) + "|";
  std::string ruling = "\n|";
  for (std::size_t column = 0; column < columns; ++column) {
    text += fmt::format(" {} |", column < table.columns.size() ? escape_markdown(table.columns[column]) : "");
    ruling += holds_numbers(table, column) ? "--:|" : "---|";
  }
  text += ruling;
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    text += "\n|";
    for (std::size_t column = 0; column < columns; ++column) {
      const auto [value, margin] = shown_cell(cell_at(table.rows[row], column));
      const bool strong = column == 0 && is_marked(table.marked, row) && !value.empty();
      text += fmt::format(" {0}{1}{2}{3}{0} |", strong ? "**" : "", escape_markdown(value), margin.empty() ? "" : " ",
                          margin);
    }
  }
  return text + "\n\n" + markdown_paragraph(table.caption);
}

std::string markdown_entry(const SheetEntry& entry) {
  std::string text;
  if (!entry.title.empty()) {
    text = "### " + escape_markdown(entry.title);
    if (!entry.basis.empty()) text += fmt::format(" ({0}{1}{0})", is_assumed(entry) ? "**" : "", entry.basis);
    text += "\n\n";
  }
  text += markdown_paragraph(entry.about);
  // Indented and not fenced, since no text can end an indented block.
  for (const std::string& line : entry.lines) text += "    " + rules::printable(line) + "\n";
  if (!entry.lines.empty()) text += "\n";
  return text + markdown_table(entry.table);
}

}  // namespace

std::string markdown_text(const RuleSheet& sheet) {
  std::string text = "# " + escape_markdown(sheet.title) + "\n\n" + markdown_paragraph(sheet.about);
  for (const std::string& credit : sheet.credits) text += markdown_paragraph(credit);
  for (const SheetSection& section : sheet.sections) {
    text += "## " + escape_markdown(section.title) + "\n\n";
    for (const SheetEntry& entry : section.entries) text += markdown_entry(entry);
  }
  text.pop_back();
  return text;
}

}  // namespace sandtable::analysis
