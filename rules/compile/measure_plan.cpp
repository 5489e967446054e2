#include "rules/compile/measure_plan.hpp"

#include <algorithm>
#include <charconv>
#include <limits>

namespace sandtable::rules {
namespace {

bool is_numbered(const Series& series) { return !series.axes.empty() && series.axes.back().kind == Axis::Kind::number; }

// How many combinations the axes other than a number have.
std::int64_t labelled_keys(const Series& series) {
  std::int64_t count = 1;
  for (const Axis& axis : series.axes) {
    if (axis.kind != Axis::Kind::number) count *= static_cast<std::int64_t>(axis.labels.size());
  }
  return count;
}

// Takes the index of one axis off the key. A number, being last, may be negative.
std::int32_t take_axis_index(const Axis& axis, std::int32_t& key) {
  if (axis.kind == Axis::Kind::number) return key;
  const auto size = static_cast<std::int32_t>(axis.labels.size());
  const std::int32_t index = (key % size + size) % size;
  key = (key - index) / size;
  return index;
}

Cell cell_at(const MeasurePlan& plan, std::size_t number, std::int32_t key) {
  const Series& series = plan.series[number];
  Cell cell{.name = plan.measures[series.measure].name,
            .series = static_cast<int>(number),
            .top = {series.top, key},
            .bottom = bottom_row(series, key)};
  for (const Axis& axis : series.axes) {
    const std::int32_t index = take_axis_index(axis, key);
    cell.labels.push_back(axis.kind == Axis::Kind::number ? std::to_string(index) : axis.labels[index]);
    if (axis.named_in_cells) cell.name += "." + axis.name;
    cell.name += "." + cell.labels.back();
  }
  return cell;
}

// The numbers met in the top or, if it is split by them too, the divisor.
std::vector<std::int32_t> numbers_seen(const Series& series, const std::vector<RowId>& seen) {
  std::vector<std::int32_t> numbers;
  const auto collect = [&](std::int32_t counter, bool divisor) {
    auto row = std::ranges::lower_bound(seen, RowId{counter, std::numeric_limits<std::int32_t>::min()});
    for (; row != seen.end() && row->counter == counter; ++row) {
      std::int32_t key = row->key;
      for (const Axis& axis : series.axes) {
        if (!divisor || axis.splits_divisor) take_axis_index(axis, key);
      }
      numbers.push_back(key);
    }
  };
  collect(series.top, false);
  if (series.axes.back().splits_divisor) collect(series.bottom, true);
  std::ranges::sort(numbers);
  numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
  return numbers;
}

bool fits_key(std::int64_t key) {
  return key >= std::numeric_limits<std::int32_t>::min() && key <= std::numeric_limits<std::int32_t>::max();
}

}  // namespace

RowId bottom_row(const Series& series, std::int32_t top_key) {
  std::int32_t key = 0;
  std::int32_t stride = 1;
  for (const Axis& axis : series.axes) {
    const std::int32_t index = take_axis_index(axis, top_key);
    if (!axis.splits_divisor) continue;
    key += stride * index;
    stride *= static_cast<std::int32_t>(axis.labels.size());
  }
  return {series.bottom, key};
}

std::vector<Cell> list_cells(const MeasurePlan& plan, const std::vector<RowId>& seen) {
  std::vector<Cell> cells;
  for (std::size_t index = 0; index < plan.series.size(); ++index) {
    const Series& series = plan.series[index];
    const std::int64_t count = labelled_keys(series);
    if (count == 0) continue;
    const auto numbers = is_numbered(series) ? numbers_seen(series, seen) : std::vector<std::int32_t>{0};
    for (const std::int32_t number : numbers) {
      for (std::int64_t key = number * count; key < (number + std::int64_t{1}) * count; ++key) {
        if (fits_key(key)) cells.push_back(cell_at(plan, index, static_cast<std::int32_t>(key)));
      }
    }
  }
  return cells;
}

std::optional<Cell> find_cell(const MeasurePlan& plan, std::string_view name) {
  const std::string_view tail = name.substr(name.rfind('.') + 1);
  std::int32_t number = 0;
  std::from_chars(tail.data(), tail.data() + tail.size(), number);
  for (std::size_t index = 0; index < plan.series.size(); ++index) {
    const Series& series = plan.series[index];
    if (!name.starts_with(plan.measures[series.measure].name)) continue;
    const std::int64_t count = labelled_keys(series);
    const std::int64_t first = is_numbered(series) ? number * count : 0;
    for (std::int64_t key = first; key < first + count && fits_key(key); ++key) {
      Cell cell = cell_at(plan, index, static_cast<std::int32_t>(key));
      if (cell.name == name) return cell;
    }
  }
  return std::nullopt;
}

}  // namespace sandtable::rules
