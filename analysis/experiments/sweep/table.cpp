#include "analysis/experiments/sweep/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "analysis/estimates/quantity.hpp"
#include "analysis/experiments/run/run_report.hpp"

namespace sandtable::analysis {
namespace {

// The point's values along the first few axes.
DataRow varied_cells(const PointResult& result, std::span<const SweepAxis> axes) {
  DataRow row;
  for (const SweepAxis& axis : axes) {
    for (const std::string& name : axis.names) {
      const std::string& value = result.values[row.size()];
      row.push_back(std::ranges::count(axis.labelled, name) > 0 ? label_datum(value) : typed_datum(value));
    }
  }
  return row;
}

void append_estimate(DataRow& row, const Estimate& estimate, const SweepColumn& column) {
  for (const double number : {estimate.value, estimate.low, estimate.high}) {
    row.emplace_back(amount_of(certain(number), column.percent));
  }
}

}  // namespace

void check_layout(const Job& job) {
  constexpr std::size_t most_pivot_columns = 1000;
  if (job.layout != SweepLayout::pivot) return;
  if (job.axes.size() != 2) {
    throw rules::BadInput(
        fmt::format("--pivot needs two things varied, one down and one across, not {}", job.axes.size()));
  }
  if (job.axes.back().size > most_pivot_columns) {
    throw rules::BadInput(fmt::format("--pivot: at most {} values can go across", show_count(most_pivot_columns)));
  }
  if (job.columns.size() != 1) {
    throw rules::BadInput(
        fmt::format("--pivot shows one measure; name it, as in --measure {}", job.columns.front().name));
  }
}

std::vector<std::string> SweepTable::columns() const {
  if (job_->layout == SweepLayout::pivot) {
    std::vector<std::string> names = job_->axes.front().names;
    names.insert(names.end(), pivot_headings_.begin(), pivot_headings_.end());
    return names;
  }
  std::vector<std::string> names = job_->varied_names();
  if (job_->layout == SweepLayout::long_form) {
    names.insert(names.end(), {"measure", "value", "low", "high"});
  } else {
    for (const SweepColumn& column : job_->columns) {
      names.insert(names.end(), {column.name, column.name + ".low", column.name + ".high"});
    }
  }
  if (!job_->precision.empty()) names.emplace_back("trials");
  if (!job_->best_play.empty()) names.emplace_back("method");
  return names;
}

int SweepTable::digits() const { return job_->exact ? exact_digits : DataTable{}.digits; }

void SweepTable::add(const PointResult& result, const RowSink& sink) {
  if (job_->layout == SweepLayout::pivot) return add_to_pivot(result, sink);
  if (!result.left_out.empty()) return;
  DataRow row = varied_cells(result, job_->axes);
  for (std::size_t column = 0; column < job_->columns.size(); ++column) {
    const bool is_long = job_->layout == SweepLayout::long_form;
    if (is_long) row.emplace_back(job_->columns[column].name);
    append_estimate(row, result.estimates[column], job_->columns[column]);
    if (!is_long && column + 1 < job_->columns.size()) continue;
    if (!job_->precision.empty()) row.emplace_back(static_cast<std::int64_t>(result.met.games));
    if (!job_->best_play.empty()) row.emplace_back(result.method);
    sink(row);
    row.resize(result.values.size());
  }
}

void SweepTable::add_to_pivot(const PointResult& result, const RowSink& sink) {
  const std::size_t names_down = job_->axes.front().names.size();
  const SweepAxis& across = job_->axes.back();
  if (result.point < across.size) {
    pivot_headings_.push_back(describe_point({.provenance = Provenance{}, .axes = {across}},
                                             {result.values.begin() + names_down, result.values.end()}));
  }
  if (pivot_row_.empty()) pivot_row_ = varied_cells(result, std::span(job_->axes).first(1));
  const double value = result.left_out.empty() ? result.estimates.front().value : no_value;
  pivot_row_.emplace_back(amount_of(certain(value), job_->columns.front().percent));
  if (pivot_row_.size() < names_down + across.size) return;
  sink(pivot_row_);
  pivot_row_.clear();
}

}  // namespace sandtable::analysis
