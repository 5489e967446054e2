// The report as a workbook: the main table, a summary with native charts, the charts' numbers, and the rules.
#pragma once

#include "analysis/writers/output_file.hpp"
#include "analysis/writers/report.hpp"

namespace sandtable::analysis {

// False in a build without SANDTABLE_XLSX.
bool can_write_xlsx();

void write_xlsx(const Report& report, OutputFile& file);

}  // namespace sandtable::analysis
