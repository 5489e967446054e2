// Native charts, which stay editable and follow their cells.
#pragma once

#if SANDTABLE_XLSX

#include "analysis/writers/report.hpp"
#include "analysis/writers/xlsx_sheet.hpp"

namespace sandtable::analysis {

// How many rows of the summary add_xlsx_chart() takes.
lxw_row_t xlsx_chart_rows(const Chart& chart);

// Writes the chart's numbers on one sheet and draws it on the other. The chart has at least one value.
void add_xlsx_chart(const Chart& chart, Worksheet& numbers, Worksheet& summary);

}  // namespace sandtable::analysis

#endif
