#include "analysis/writers/report.hpp"

#include <utility>

namespace sandtable::analysis {

RowSource rows_from(std::vector<DataRow> rows) {
  return [rows = std::move(rows)](const RowSink& sink) {
    for (const DataRow& row : rows) sink(row);
  };
}

}  // namespace sandtable::analysis
