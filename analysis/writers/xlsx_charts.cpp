#include "analysis/writers/xlsx_charts.hpp"

#if SANDTABLE_XLSX

#include <algorithm>

#include "analysis/writers/cells.hpp"
#include "analysis/writers/chart_axes.hpp"
#include "rules/text/numbers.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::analysis {
namespace {

using Kind = Chart::Kind;

constexpr std::size_t most_xlsx_series = 60;

// One column of the block of numbers behind a chart.
struct NumberColumn {
  enum class Role : std::uint8_t { listed, drawn, bound, near_part, interval_part };
  std::string heading;
  std::vector<double> values;
  Role role = Role::listed;
  std::size_t series = 0;
};

using Role = NumberColumn::Role;

template <class Value>
std::vector<double> for_labels(const Chart& chart, std::size_t series, Value value) {
  std::vector<double> values;
  values.reserve(chart.labels.size());
  for (std::size_t label = 0; label < chart.labels.size(); ++label) {
    values.push_back(value(amount_at(chart.series[series], label)));
  }
  return values;
}

// The library's error bars have one length for a whole series. A difference is judged by its own interval, so it
// is stacked from a pale bar that reaches the interval and dark ones that span it, below and above zero.
void add_interval_parts(const Chart& chart, std::vector<NumberColumn>& columns) {
  const auto part = [&](const char* heading, Role role, auto length) {
    const auto value = [&](const Amount& amount) {
      if (!amount.has_value()) return no_value;
      return amount.has_interval() ? length(amount.low, amount.high) : length(amount.value, amount.value);
    };
    columns.push_back({heading, for_labels(chart, 0, value), role});
  };
  part("At least", Role::near_part, [](double low, double high) { return std::max(low, std::min(high, 0.0)); });
  part("95% interval", Role::interval_part,
       [](double low, double high) { return std::max(high, 0.0) - std::max(low, 0.0); });
  part("95% interval below 0", Role::interval_part,
       [](double low, double high) { return std::min(low, 0.0) - std::min(high, 0.0); });
}

std::vector<NumberColumn> number_columns(const Chart& chart) {
  std::vector<NumberColumn> columns;
  const Role role = chart.kind == Kind::differences ? Role::listed : Role::drawn;
  const Role bound_role = chart.kind == Kind::curves && chart.series.size() <= 3 ? Role::bound : Role::listed;
  for (std::size_t series = 0; series < std::min(chart.series.size(), most_xlsx_series); ++series) {
    const std::vector<Amount>& amounts = chart.series[series].values;
    const std::string name = series_heading(chart, series);
    columns.push_back({name, for_labels(chart, series, [](const Amount& a) { return a.value; }), role, series});
    if (std::none_of(amounts.begin(), amounts.end(), [](const Amount& a) { return a.has_interval(); })) continue;
    columns.push_back(
        {name + " low", for_labels(chart, series, [](const Amount& a) { return a.low; }), bound_role, series});
    columns.push_back(
        {name + " high", for_labels(chart, series, [](const Amount& a) { return a.high; }), bound_role, series});
  }
  if (chart.kind == Kind::differences) add_interval_parts(chart, columns);
  return columns;
}

// Enough decimals for about three digits of the chart's range.
int scale_decimals(const Chart& chart, int digits) {
  Extent extent = extent_of(chart);
  if (chart.kind != Kind::curves && chart.kind != Kind::heat_map) extent.include(chart.reference.value_or(0));
  const double span = (extent.high - extent.low) * (in_hundredths(unit_of(chart)) ? 100 : 1);
  const int decimals = span > 0 ? digits - 1 - static_cast<int>(std::floor(std::log10(span))) : 1;
  return std::clamp(decimals, 0, 8);
}

// Returns the row of the headings.
lxw_row_t write_number_block(const Chart& chart, const std::vector<NumberColumn>& columns, Worksheet& sheet) {
  sheet.put(0, chart.title, {Look::heading});
  sheet.next_row();
  const lxw_row_t top = sheet.row();
  sheet.put(0, chart.label_title, {Look::column});
  for (std::size_t column = 0; column < columns.size(); ++column) {
    sheet.put(column + 1, rules::printable(columns[column].heading), {Look::column, CellStyle::Align::right, true});
  }
  const int decimals = scale_decimals(chart, 4);
  const Unit unit = unit_of(chart);
  const bool positioned = has_positions(chart);
  for (std::size_t label = 0; label < chart.labels.size(); ++label) {
    sheet.next_row();
    sheet.put(0, positioned ? Datum(chart.positions[label]) : Datum(rules::printable(chart.labels[label])));
    for (std::size_t column = 0; column < columns.size(); ++column) {
      const double value = columns[column].values[label];
      sheet.put_number(column + 1, value, amount_format({.value = value, .unit = unit}, decimals));
    }
  }
  sheet.next_row(2);
  return top;
}

// Names go down the left, where they have room; numbers go along the bottom.
bool lies_flat(const Chart& chart) {
  if (chart.kind == Kind::curves || chart.kind == Kind::histogram) return false;
  return chart.kind != Kind::bars || std::any_of(chart.labels.begin(), chart.labels.end(),
                                                 [](const std::string& label) { return !rules::parse_number(label); });
}

std::uint8_t native_type(const Chart& chart) {
  if (chart.kind == Kind::curves)
    return has_positions(chart) ? LXW_CHART_SCATTER_STRAIGHT_WITH_MARKERS : LXW_CHART_LINE;
  if (chart.kind == Kind::shares || chart.kind == Kind::differences) return LXW_CHART_BAR_STACKED;
  return lies_flat(chart) ? LXW_CHART_BAR : LXW_CHART_COLUMN;
}

// One length must do for all the bars, so it is the widest margin, and is left out if it would mislead.
void add_error_bars(const ChartSeries& series, double longest_bar, lxw_series_error_bars* bars) {
  std::optional<Extent> margins;
  for (const Amount& amount : series.values) {
    if (!amount.has_interval()) continue;
    const double margin = std::max(amount.high - amount.value, amount.value - amount.low);
    if (!margins) margins = Extent{margin, margin};
    margins->include(margin);
  }
  if (margins && margins->high > 0 && margins->high <= std::max(2 * margins->low, longest_bar / 25)) {
    chart_series_set_error_bars(bars, LXW_CHART_ERROR_BAR_TYPE_FIXED, margins->high);
  }
}

void fade_unmarked(const Chart& chart, Role role, lxw_chart_series* native) {
  lxw_chart_fill grey{};
  grey.color = role == Role::near_part ? 0xE4E6E8 : 0xA4AAB0;
  std::vector<lxw_chart_point> points(chart.labels.size());
  std::vector<lxw_chart_point*> list;
  for (std::size_t label = 0; label < points.size(); ++label) {
    if (is_faded(chart, label)) points[label].fill = &grey;
    list.push_back(&points[label]);
  }
  list.push_back(nullptr);
  chart_series_set_points(native, list.data());
}

void style_series(const Chart& chart, const NumberColumn& column, lxw_chart_series* native) {
  constexpr std::array markers{LXW_CHART_MARKER_CIRCLE, LXW_CHART_MARKER_SQUARE, LXW_CHART_MARKER_TRIANGLE,
                               LXW_CHART_MARKER_DIAMOND};
  lxw_chart_fill fill{};
  fill.color = column.role == Role::near_part ? 0xB3D5E8 : series_colours.at(column.series % series_colours.size());
  if (chart.kind != Kind::curves) {
    chart_series_set_fill(native, &fill);
    if (!chart.marked.empty() && chart.series.size() == 1) fade_unmarked(chart, column.role, native);
    if (column.role == Role::drawn && chart.kind != Kind::shares) {
      add_error_bars(chart.series[column.series], extent_of(chart).high,
                     lies_flat(chart) ? native->x_error_bars : native->y_error_bars);
    }
    return;
  }
  const bool bound = column.role == Role::bound;
  lxw_chart_line line{};
  line.color = fill.color;
  line.width = bound ? 0.5F : 2.0F;
  line.dash_type = bound ? LXW_CHART_LINE_DASH_DASH : LXW_CHART_LINE_DASH_SOLID;
  chart_series_set_line(native, &line);
  const bool marked = !bound && chart.labels.size() <= 40;
  chart_series_set_marker_type(native, marked ? markers.at(column.series % markers.size()) : LXW_CHART_MARKER_NONE);
  if (marked) chart_series_set_marker_fill(native, &fill);
}

// The library takes a title that starts with '=' for a formula.
std::string native_title(std::string_view text) {
  return (text.starts_with('=') ? " " : "") + xml_text(rules::printable(text));
}

void name_axis(lxw_chart_axis* axis, const std::string& title) {
  if (title.empty()) return;
  lxw_chart_font font{};
  font.bold = LXW_EXPLICIT_FALSE;
  chart_axis_set_name(axis, native_title(title).c_str());
  chart_axis_set_name_font(axis, &font);
}

void style_axes(const Chart& chart, lxw_chart* native) {
  lxw_chart_axis* labels = lies_flat(chart) ? native->y_axis : native->x_axis;
  lxw_chart_axis* values = lies_flat(chart) ? native->x_axis : native->y_axis;
  name_axis(labels, chart.label_title);
  name_axis(values, chart.value_title + (chart.kind == Kind::differences ? " (dark: the 95% interval)" : ""));
  chart_axis_set_num_format(values, number_format(unit_of(chart), scale_decimals(chart, 2)).c_str());
  lxw_chart_line grid{};
  grid.color = 0xE0E0E0;
  chart_axis_major_gridlines_set_line(values, &grid);
  chart_axis_set_label_position(labels, LXW_CHART_AXIS_LABEL_POSITION_LOW);
  if (lies_flat(chart)) {
    chart_axis_set_reverse(labels);
    chart_axis_set_interval_unit(labels, 1);
    chart_axis_set_crossing_max(labels);  // keeps the values at the bottom
  }
  if (chart.kind == Kind::tornado) chart_axis_set_crossing(values, chart.reference.value_or(0));
  if (chart.kind == Kind::shares && unit_of(chart) == Unit::percent) chart_axis_set_max(values, 1);
  if (chart.kind != Kind::curves && chart.kind != Kind::tornado && chart.kind != Kind::differences &&
      extent_of(chart).low >= 0) {
    chart_axis_set_min(values, 0);
  }
  if (has_positions(chart) && chart.positions.size() > 1) {
    const auto [least, most] = std::minmax_element(chart.positions.begin(), chart.positions.end());
    chart_axis_set_min(labels, *least);
    chart_axis_set_max(labels, *most);
    chart_axis_set_label_position(values, LXW_CHART_AXIS_LABEL_POSITION_LOW);
  }
}

void style_legend(const Chart& chart, const std::vector<Role>& roles, lxw_chart* native) {
  chart_legend_set_position(
      native, chart.series.size() > 1 || !chart.series_title.empty() ? LXW_CHART_LEGEND_BOTTOM : LXW_CHART_LEGEND_NONE);
  std::vector<std::int16_t> unlisted;
  for (std::size_t index = 0; index < roles.size(); ++index) {
    if (roles[index] == Role::bound) unlisted.push_back(static_cast<std::int16_t>(index));
  }
  if (unlisted.empty()) return;
  unlisted.push_back(-1);
  chart_legend_delete_series(native, unlisted.data());
}

void add_native_chart(const Chart& chart, Worksheet& numbers, Worksheet& summary) {
  const std::vector<NumberColumn> columns = number_columns(chart);
  const lxw_row_t top = write_number_block(chart, columns, numbers);
  const lxw_row_t bottom = top + static_cast<lxw_row_t>(chart.labels.size());
  lxw_chart* native = workbook_add_chart(summary.book().handle(), native_type(chart));
  std::vector<Role> roles;
  for (std::size_t index = 0; index < columns.size(); ++index) {
    if (columns[index].role == Role::listed) continue;
    const auto column = static_cast<lxw_col_t>(index + 1);
    lxw_chart_series* series = chart_add_series(native, nullptr, nullptr);
    chart_series_set_categories(series, numbers.name(), top + 1, 0, bottom, 0);
    chart_series_set_values(series, numbers.name(), top + 1, column, bottom, column);
    chart_series_set_name_range(series, numbers.name(), top, column);
    style_series(chart, columns[index], series);
    roles.push_back(columns[index].role);
  }
  lxw_chart_font title_font{};
  title_font.size = 12;
  chart_title_set_name(native, native_title(chart.title).c_str());
  chart_title_set_name_font(native, &title_font);
  if (chart.kind != Kind::curves) chart_set_series_gap(native, chart.kind == Kind::histogram ? 10 : 50);
  style_axes(chart, native);
  style_legend(chart, roles, native);

  constexpr double row_pixels = 20;
  constexpr double default_height = 288;
  lxw_chart_options size{};
  size.x_scale = 1.5;
  size.y_scale = xlsx_chart_rows(chart) * row_pixels / default_height;
  worksheet_insert_chart_opt(summary.handle(), summary.row(), 0, native, &size);
  summary.next_row(xlsx_chart_rows(chart));
}

void colour_cells(const Chart& chart, lxw_row_t top, Worksheet& sheet) {
  const Extent extent = extent_of(chart);
  lxw_conditional_format scale{};
  scale.type = LXW_CONDITIONAL_2_COLOR_SCALE;
  scale.min_color = 0xF7F7F4;
  scale.max_color = 0x56A0D3;
  if (chart.reference && extent.low < *chart.reference && *chart.reference < extent.high) {
    scale.type = LXW_CONDITIONAL_3_COLOR_SCALE;
    scale.mid_rule_type = LXW_CONDITIONAL_RULE_TYPE_NUMBER;
    scale.mid_value = *chart.reference;
    scale.mid_color = scale.min_color;
    scale.min_color = 0xE69F00;
    const double reach = std::max(extent.high - *chart.reference, *chart.reference - extent.low);
    scale.min_rule_type = scale.max_rule_type = LXW_CONDITIONAL_RULE_TYPE_NUMBER;
    scale.min_value = *chart.reference - reach;
    scale.max_value = *chart.reference + reach;
  }
  worksheet_conditional_format_range(sheet.handle(), top, 1, sheet.row() - 1,
                                     static_cast<lxw_col_t>(chart.labels.size()), &scale);
}

// Spreadsheets have no such chart, so the cells themselves are coloured.
void add_coloured_grid(const Chart& chart, Worksheet& sheet) {
  sheet.put(0, chart.title, {Look::heading});
  sheet.next_row();
  sheet.put(1, chart.label_title, {Look::small});
  sheet.next_row();
  sheet.put(0, chart.series_title, {Look::column, CellStyle::Align::right, true});
  const std::size_t columns = std::min<std::size_t>(chart.labels.size(), LXW_COL_MAX - 1);
  for (std::size_t label = 0; label < columns; ++label)
    sheet.put(label + 1, chart.labels[label], {Look::column, CellStyle::Align::right, true});
  sheet.next_row();
  const lxw_row_t top = sheet.row();
  const int decimals = scale_decimals(chart, 3);
  for (std::size_t series = chart.series.size(); series-- > 0; sheet.next_row()) {
    sheet.put(0, chart.series[series].name, {Look::column, CellStyle::Align::right});
    for (std::size_t label = 0; label < columns; ++label) {
      const Amount amount = amount_at(chart.series[series], label);
      sheet.put_number(label + 1, amount.value, amount_format(amount, decimals));
    }
  }
  colour_cells(chart, top, sheet);
}

// A grid is also charted: over two numbers as curves for a few of its rows, and otherwise as bars if they are few.
std::optional<Chart> chart_of_grid(const Chart& grid) {
  constexpr std::size_t most_bars = 40;
  const bool numbered = has_numbered_axes(grid);
  if (!numbered && grid.labels.size() * grid.series.size() > most_bars) return std::nullopt;
  Chart chart = grid;
  chart.kind = numbered ? Kind::curves : Kind::bars;
  if (!numbered) {
    std::ranges::reverse(chart.series);
    return chart;
  }
  chart.positions.clear();
  for (const std::string& label : grid.labels) chart.positions.push_back(rules::parse_number(label).value_or(no_value));
  chart.series.clear();
  for (const std::size_t row : evenly_picked(grid.series.size(), 6)) chart.series.push_back(grid.series[row]);
  return chart;
}

}  // namespace

lxw_row_t xlsx_chart_rows(const Chart& chart) {
  constexpr lxw_row_t usual = 17;
  if (chart.kind == Kind::heat_map) {
    const std::optional<Chart> companion = chart_of_grid(chart);
    return static_cast<lxw_row_t>(chart.series.size() + 3) + (companion ? xlsx_chart_rows(*companion) + 1 : 0);
  }
  if (!lies_flat(chart)) return usual;
  const std::size_t bars = chart.labels.size() * (chart.kind == Kind::bars ? chart.series.size() : 1);
  return static_cast<lxw_row_t>(std::clamp<std::size_t>(7 + bars * 5 / 4, 10, 200));
}

void add_xlsx_chart(const Chart& chart, Worksheet& numbers, Worksheet& summary) {
  if (chart.kind == Kind::heat_map) {
    add_coloured_grid(chart, summary);
    if (const std::optional<Chart> companion = chart_of_grid(chart)) {
      summary.next_row();
      add_native_chart(*companion, numbers, summary);
    }
  } else {
    add_native_chart(chart, numbers, summary);
  }
}

}  // namespace sandtable::analysis

#endif
