// The shell of every HTML page: one offline file, with the shared style sheet (web/page.css).
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace sandtable::analysis {

struct Page {
  std::string title;  // plain text
  std::string body;   // HTML, placed inside <main>
  std::string data;   // JSON, for scripts: JSON.parse(document.getElementById("data").textContent)
  std::vector<std::string_view> styles, scripts;
};

std::string page_html(const Page& page);

// Plain text made safe for an element or a quoted attribute.
std::string escape_html(std::string_view text);

}  // namespace sandtable::analysis
