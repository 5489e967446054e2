#include "analysis/writers/page.hpp"

#include <fmt/format.h>

#include "embedded/page_css.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::analysis {
namespace {

// The policy forbids every request, so a page that works here works offline.
constexpr std::string_view page_head = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data: blob:">
<link rel="icon" href="data:,">
)";

// In JSON a '<' can only be inside a string, where its escape means the same but cannot end the element.
std::string script_safe(std::string_view json) {
  std::string safe;
  for (const char byte : json) {
    if (byte == '<') {
      safe += "\\u003c";
    } else {
      safe += byte;
    }
  }
  return safe;
}

}  // namespace

std::string escape_html(std::string_view text) {
  std::string escaped;
  for (const char byte : rules::printable(text)) {
    switch (byte) {
      case '&':
        escaped += "&amp;";
        break;
      case '<':
        escaped += "&lt;";
        break;
      case '>':
        escaped += "&gt;";
        break;
      case '"':
        escaped += "&quot;";
        break;
      case '\'':
        escaped += "&#39;";
        break;
      default:
        escaped += byte;
    }
  }
  return escaped;
}

std::string page_html(const Page& page) {
  std::string html =
      fmt::format("{}<title>{}</title>\n<style>\n{}</style>\n", page_head, escape_html(page.title), embedded::page_css);
  for (const std::string_view style : page.styles) html += fmt::format("<style>\n{}</style>\n", style);
  html += fmt::format("</head>\n<body>\n<main>\n{}</main>\n", page.body);
  if (!page.data.empty()) {
    html += fmt::format("<script type=\"application/json\" id=\"data\">{}</script>\n", script_safe(page.data));
  }
  for (const std::string_view script : page.scripts) html += fmt::format("<script>\n{}\n</script>\n", script);
  return html + "</body>\n</html>\n";
}

}  // namespace sandtable::analysis
