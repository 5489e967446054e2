#include "rules/compile/measure_plan.hpp"

#include <algorithm>
#include <charconv>
#include <limits>

namespace sandtable::rules {
namespace {

bool is_number_split(const Axis& axis) { return axis.kind == Axis::Kind::number; }

// How many combinations the axes other than a number have.
std::int64_t labelled_keys(const Series& series) {
  std::int64_t count = 1;
  for (const Axis& axis : series.axes) {
    if (axis.kind != Axis::Kind::number) count *= static_cast<std::int64_t>(axis.labels.size());
  }
  return count;
}

// The axes of a counter, which turn an index for each into a key, and back.
class KeyFormat {
 public:
  KeyFormat(const Series& series, bool of_divisor) {
    for (const Axis& axis : series.axes) {
      if (of_divisor && !axis.splits_divisor) continue;
      axes_.push_back(&axis);
      numbers_ += static_cast<int>(is_number_split(axis));
    }
  }

  [[nodiscard]] int numbers() const { return numbers_; }

  [[nodiscard]] std::vector<std::int32_t> indices(std::int64_t key) const {
    std::vector<std::int32_t> all;
    for (const Axis* axis : axes_) {
      const bool is_number = is_number_split(*axis);
      const std::int64_t size = span(*axis);
      const std::int64_t least = is_number ? -largest_inner_number(numbers_) : 0;
      const std::int64_t index = is_number && axis == axes_.back() ? key : ((key - least) % size + size) % size + least;
      all.push_back(static_cast<std::int32_t>(index));
      key = (key - index) / size;
    }
    return all;
  }

  [[nodiscard]] std::int64_t key(const std::vector<std::int32_t>& indices) const {
    std::int64_t key = 0;
    for (std::size_t at = axes_.size(); at-- > 0;) key = key * span(*axes_[at]) + indices[at];
    return key;
  }

 private:
  [[nodiscard]] std::int64_t span(const Axis& axis) const {
    return is_number_split(axis) ? inner_number_span(numbers_) : std::ssize(axis.labels);
  }

  std::vector<const Axis*> axes_;
  int numbers_ = 0;
};

Cell cell_at(const MeasurePlan& plan, std::size_t number, std::int32_t key) {
  const Series& series = plan.series[number];
  Cell cell{.name = plan.measures[series.measure].name,
            .series = static_cast<int>(number),
            .top = {series.top, key},
            .bottom = bottom_row(series, key)};
  for (const std::int32_t index : KeyFormat(series, false).indices(key)) {
    const Axis& axis = series.axes[cell.labels.size()];
    cell.labels.push_back(is_number_split(axis) ? std::to_string(index) : axis.labels[index]);
    if (axis.named_in_cells) cell.name += "." + axis.name;
    cell.name += "." + cell.labels.back();
  }
  return cell;
}

// The first key for each combination of numbers met in the top or, if it is split by them all too, the divisor.
std::vector<std::int64_t> first_keys_seen(const Series& series, const std::vector<RowId>& seen) {
  const KeyFormat top(series, false);
  const KeyFormat bottom(series, true);
  if (top.numbers() == 0) return {0};
  std::vector<std::int64_t> keys;
  const auto collect = [&](std::int32_t counter, const KeyFormat& format) {
    auto row = std::ranges::lower_bound(seen, RowId{counter, std::numeric_limits<std::int32_t>::min()});
    for (; row != seen.end() && row->counter == counter; ++row) {
      const std::vector<std::int32_t> met = format.indices(row->key);
      std::vector<std::int32_t> first(series.axes.size());
      std::copy(met.end() - top.numbers(), met.end(), first.end() - top.numbers());
      keys.push_back(top.key(first));
    }
  };
  collect(series.top, top);
  if (bottom.numbers() == top.numbers()) collect(series.bottom, bottom);
  std::ranges::sort(keys);
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
  return keys;
}

// The first key for the numbers that a cell's name ends with.
std::int64_t first_key_named(const Series& series, std::string_view name) {
  const auto take_last_word = [&] {
    const std::string_view word = name.substr(name.rfind('.') + 1);
    name.remove_suffix(std::min(name.size(), word.size() + 1));
    return word;
  };
  std::vector<std::int32_t> indices(series.axes.size());
  for (std::size_t at = indices.size(); at-- > 0 && is_number_split(series.axes[at]);) {
    const std::string_view word = take_last_word();
    std::from_chars(word.data(), word.data() + word.size(), indices[at]);
    if (series.axes[at].named_in_cells) take_last_word();
  }
  return KeyFormat(series, false).key(indices);
}

bool fits_key(std::int64_t key) {
  return key >= std::numeric_limits<std::int32_t>::min() && key <= std::numeric_limits<std::int32_t>::max();
}

}  // namespace

RowId bottom_row(const Series& series, std::int32_t top_key) {
  const std::vector<std::int32_t> all = KeyFormat(series, false).indices(top_key);
  std::vector<std::int32_t> kept;
  for (std::size_t at = 0; at < all.size(); ++at) {
    if (series.axes[at].splits_divisor) kept.push_back(all[at]);
  }
  return {series.bottom, static_cast<std::int32_t>(KeyFormat(series, true).key(kept))};
}

std::vector<Cell> list_cells(const MeasurePlan& plan, const std::vector<RowId>& seen) {
  std::vector<Cell> cells;
  for (std::size_t index = 0; index < plan.series.size(); ++index) {
    const Series& series = plan.series[index];
    const std::int64_t count = labelled_keys(series);
    if (count == 0) continue;
    for (const std::int64_t first : first_keys_seen(series, seen)) {
      for (std::int64_t key = first; key < first + count; ++key) {
        if (fits_key(key)) cells.push_back(cell_at(plan, index, static_cast<std::int32_t>(key)));
      }
    }
  }
  return cells;
}

std::optional<Cell> find_cell(const MeasurePlan& plan, std::string_view name) {
  for (std::size_t index = 0; index < plan.series.size(); ++index) {
    const Series& series = plan.series[index];
    if (!name.starts_with(plan.measures[series.measure].name)) continue;
    const std::int64_t count = labelled_keys(series);
    const std::int64_t first = first_key_named(series, name);
    for (std::int64_t key = first; key < first + count && fits_key(key); ++key) {
      Cell cell = cell_at(plan, index, static_cast<std::int32_t>(key));
      if (cell.name == name) return cell;
    }
  }
  return std::nullopt;
}

}  // namespace sandtable::rules
