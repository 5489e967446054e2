#include "analysis/writers/html.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/writers/cells.hpp"
#include "analysis/writers/chart_axes.hpp"
#include "analysis/writers/html_data.hpp"
#include "analysis/writers/page.hpp"
#include "analysis/writers/sheet_marks.hpp"
#include "embedded/chart_marks_js.hpp"
#include "embedded/charts_js.hpp"
#include "embedded/heat_map_js.hpp"
#include "embedded/pictures_js.hpp"
#include "embedded/report_css.hpp"
#include "embedded/report_js.hpp"
#include "embedded/svg_canvas_js.hpp"
#include "embedded/tables_js.hpp"

#if SANDTABLE_HTML
#include "embedded/chart_js.hpp"
#endif

namespace sandtable::analysis {
namespace {

std::string_view chart_library() {
#if SANDTABLE_HTML
  return embedded::chart_js;
#else
  return {};
#endif
}

// Nothing for no text.
std::string text_element(std::string_view tag, std::string_view text, std::string_view css_class = "") {
  if (text.empty()) return "";
  return fmt::format("<{0}{1}>{2}</{0}>\n", tag, css_class.empty() ? "" : fmt::format(" class=\"{}\"", css_class),
                     escape_html(text));
}

std::string cell_html(const Datum& cell, std::string_view alignment) {
  const auto [value, margin] = shown_cell(cell);
  return fmt::format("<td{}>{}{}</td>", alignment, escape_html(value),
                     margin.empty() ? "" : " <small>" + margin + "</small>");
}

std::string table_html(const DisplayTable& table) {
  if (table.rows.empty()) return "";
  std::vector<std::string_view> alignments(count_columns(table));
  for (std::size_t column = 0; column < alignments.size(); ++column) {
    if (holds_numbers(table, column)) alignments[column] = " class=\"number\"";
  }
  std::string html = "<div class=\"scrolls\"><table>\n";
  if (!table.columns.empty()) {
    html += "<thead><tr>";
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
      html += fmt::format("<th{}>{}</th>", alignments[column], escape_html(table.columns[column]));
    }
    html += "</tr></thead>\n";
  }
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    html += is_marked(table.marked, row) ? "<tr class=\"marked\">" : "<tr>";
    for (std::size_t column = 0; column < alignments.size(); ++column) {
      html += cell_html(cell_at(table.rows[row], column), alignments[column]);
    }
    html += "</tr>\n";
  }
  return html + "</table></div>\n";
}

std::string lines_html(const std::vector<std::string>& lines) {
  if (lines.empty()) return "";
  std::string html = "<pre>";
  for (const std::string& line : lines) html += escape_html(line) + "\n";
  return html + "</pre>\n";
}

std::string table_card(const DisplayTable& table) {
  const bool is_wide = count_columns(table) > 4 || !table.to_copy.empty();
  return fmt::format("<section class=\"card{}\">\n{}{}{}{}</section>\n", is_wide ? " wide" : "",
                     text_element("h2", table.title), table_html(table), text_element("p", table.caption, "caption"),
                     lines_html(table.to_copy));
}

bool needs_full_width(const Chart& chart) {
  return chart.kind == Chart::Kind::tornado || chart.kind == Chart::Kind::differences ||
         (chart.kind == Chart::Kind::heat_map && chart.labels.size() > 30);
}

std::string chart_card(const Chart& chart) {
  constexpr std::size_t most_listed = 2500;
  std::string html = fmt::format("<figure class=\"card{}\">\n{}", needs_full_width(chart) ? " wide" : "",
                                 text_element("h2", chart.title));
  if (!has_values(chart)) return html + text_element("p", no_values_text, "caption") + "</figure>\n";
  html += fmt::format("<div class=\"plot\"><canvas role=\"img\" aria-label=\"{}\"></canvas></div>\n",
                      escape_html(chart.title));
  html += text_element("p", chart.caption, "caption");
  html +=
      "<div class=\"tools\"><button data-save=\"png\">Save PNG</button> <button data-save=\"svg\">Save "
      "SVG</button></div>\n";
  if (chart.labels.size() * chart.series.size() <= most_listed) {
    html += "<details><summary>Numbers</summary>\n" + table_html(numbers_of(chart)) + "</details>\n";
  }
  return html + "</figure>\n";
}

std::string entry_html(const SheetEntry& entry) {
  std::string html = fmt::format("<article{}>\n", is_assumed(entry) ? " class=\"assumed\"" : "");
  if (!entry.title.empty()) {
    html += fmt::format("<h4>{} {}</h4>\n", escape_html(entry.title), text_element("span", entry.basis, "basis"));
  }
  html += text_element("p", entry.about);
  html += lines_html(entry.lines);
  return html + text_element("p", entry.table.title) + table_html(entry.table) +
         text_element("p", entry.table.caption, "caption") + "</article>\n";
}

std::string rules_html(const RuleSheet& sheet) {
  if (sheet.sections.empty()) return "";
  std::string html =
      "<section id=\"rules\" class=\"card\">\n<h2>The rules in force</h2>\n" + text_element("p", sheet.about);
  for (const std::string& credit : sheet.credits) html += text_element("p", credit, "caption");
  for (const SheetSection& section : sheet.sections) {
    html +=
        fmt::format("<details open{}><summary>{}</summary>\n",
                    section.title == assumptions_title ? " id=\"assumptions\"" : "", text_element("h3", section.title));
    for (const SheetEntry& entry : section.entries) html += entry_html(entry);
    html += "</details>\n";
  }
  return html + "</section>\n";
}

std::string opening_html(const Report& report) {
  std::string html = "<header>\n" + text_element("h1", report.title) + text_element("p", report.subtitle, "caption");
  for (const std::string& finding : report.findings) html += text_element("p", finding, "finding");
  for (const std::string& warning : report.warnings) html += text_element("p", warning, "warning");
  if (lists_assumptions(report.rules))
    html += fmt::format("<p><a href=\"#assumptions\">{}</a></p>\n", assumptions_link);
  return html + "</header>\n";
}

std::string provenance_html(const Provenance& provenance) {
  std::string html = "<footer><dl>\n";
  for (const auto& [caption, text] : provenance_lines(provenance)) {
    html += fmt::format("<dt>{}</dt><dd>{}</dd>\n", caption, escape_html(text));
  }
  return html + "</dl></footer>\n";
}

}  // namespace

bool can_write_html() { return !chart_library().empty(); }

std::string report_html(const Report& report) {
  std::vector<const Chart*> charts;
  std::string body = opening_html(report) + "<div class=\"cards\">\n";
  for (const Block& block : report.blocks) {
    if (where_shown(block) == Shown::terminal_only) continue;
    if (const auto* chart = std::get_if<Chart>(&block)) {
      body += chart_card(*chart);
      if (has_values(*chart)) charts.push_back(chart);
    } else {
      body += table_card(std::get<DisplayTable>(block));
    }
  }
  body += "</div>\n";
  for (const std::string& note : report.notes) body += text_element("p", note, "caption");
  body += rules_html(report.rules) + provenance_html(report.provenance);
  return page_html(
      {.title = report.title,
       .body = std::move(body),
       .data = charts_json(charts),
       .styles = {embedded::report_css},
       .scripts = {chart_library(), embedded::svg_canvas_js, embedded::chart_marks_js, embedded::charts_js,
                   embedded::heat_map_js, embedded::pictures_js, embedded::tables_js, embedded::report_js}});
}

}  // namespace sandtable::analysis
