// The report as JSON, for scripts. It is written row by row, so a table of any length needs no memory.
#pragma once

#include <string>
#include <string_view>

#include "analysis/writers/output_file.hpp"
#include "analysis/writers/report.hpp"

namespace sandtable::analysis {

inline constexpr int result_format = 1;

void write_json(const Report& report, OutputFile& file);

// A string, a number or null.
std::string json_value(const Datum& datum, int digits = 10);

// `to_json` gives the JSON of one item.
template <class Items, class ToJson>
std::string json_array(const Items& items, ToJson to_json) {
  std::string text = "[";
  for (const auto& item : items) {
    if (text.size() > 1) text += ", ";
    text += to_json(item);
  }
  return text + "]";
}

}  // namespace sandtable::analysis
