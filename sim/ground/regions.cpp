#include "sim/ground/regions.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace sandtable::sim {
namespace {

// A crossing's tiles have its index as their kind.
constexpr int water_kind = -2;
constexpr int land_kind = -1;

constexpr float infinity = std::numeric_limits<float>::infinity();

std::vector<float> grid_lines(const rules::Layout& layout, float Point::*axis) {
  const float length = layout.size.*axis;
  std::vector<float> edges;
  for (const auto* shapes : {&layout.water, &layout.crossings}) {
    for (const rules::Shape& shape : *shapes) edges.insert(edges.end(), {shape.low.*axis, shape.high.*axis});
  }
  std::ranges::sort(edges);
  std::vector<float> lines{-1, 0};
  for (const float edge : edges) {
    if (edge > lines.back() + 2 * slack && edge < length - 2 * slack) lines.push_back(edge);
  }
  lines.insert(lines.end(), {length, length + 1});
  return lines;
}

int count_up_to(const std::vector<float>& sorted, float at) {
  return static_cast<int>(std::ranges::upper_bound(sorted, at) - sorted.begin());
}

// The outermost tiles reach as far as need be.
int tile_index(const std::vector<float>& lines, float at) {
  return std::clamp(count_up_to(lines, at) - 1, 0, static_cast<int>(lines.size()) - 2);
}

// The first and last of the table's tiles whose middles lie from `low` to `high`.
std::pair<int, int> tiles_covered(const std::vector<float>& lines, float low, float high) {
  const auto middle = [&](int tile) { return lines[tile] + (lines[tile + 1] - lines[tile]) / 2; };
  int first = 1;
  int last = static_cast<int>(lines.size()) - 3;
  while (first <= last && middle(first) < low) ++first;
  while (first <= last && middle(last) > high) --last;
  return {first, last};
}

std::vector<float> cuts_beside(const std::vector<float>& lines) {
  std::vector<float> cuts;
  cuts.reserve(2 * lines.size());
  for (std::size_t line = 1; line + 1 < lines.size(); ++line)
    cuts.insert(cuts.end(), {lines[line] - slack, lines[line] + slack});
  std::ranges::sort(cuts);
  return cuts;
}

// For each column or row of cells, the first and last tiles that are within slack of it.
std::vector<std::pair<int, int>> tiles_near(const std::vector<float>& cuts, const std::vector<float>& lines) {
  std::vector<std::pair<int, int>> near;
  near.reserve(cuts.size() + 1);
  const auto add = [&](float at) { near.emplace_back(tile_index(lines, at - slack), tile_index(lines, at + slack)); };
  add(cuts.front() - 1);
  for (std::size_t cut = 1; cut < cuts.size(); ++cut) add((cuts[cut - 1] + cuts[cut]) / 2);
  add(cuts.back() + 1);
  return near;
}

float cut_or_infinity(const std::vector<float>& cuts, std::size_t index) {
  return index < cuts.size() ? cuts[index] : infinity;
}

}  // namespace

Regions::Regions(const rules::Layout& layout)
    : xs_(grid_lines(layout, &Point::x)),
      ys_(grid_lines(layout, &Point::y)),
      tiles_((xs_.size() - 1) * (ys_.size() - 1), impassable),
      bounds_(1),
      is_crossing_(1),
      x_cuts_(cuts_beside(xs_)),
      y_cuts_(cuts_beside(ys_)) {
  const std::vector<int> kinds = kinds_of_tiles(layout);
  for (int row = 0; row < rows(); ++row) {
    for (int column = 0; column < columns(); ++column) {
      if (kinds[row * columns() + column] != water_kind && tile(column, row) == impassable) flood(kinds, column, row);
    }
  }
  fill_cells(layout.size.x > 0 && layout.size.y > 0);
}

void Regions::fill_cells(bool has_ground) {
  const auto pair = [&](std::size_t index) {
    return Point{cut_or_infinity(x_cuts_, index), cut_or_infinity(y_cuts_, index)};
  };
  for (std::size_t next = 0; next < std::max(x_cuts_.size(), y_cuts_.size());) {
    for (TwoPoints& two : next == 0 ? first_cuts_ : more_cuts_.emplace_back()) {
      two = both(pair(next), pair(next + 1));
      next += 2;
    }
  }

  const std::vector<std::pair<int, int>> near_columns = tiles_near(x_cuts_, xs_);
  cell_columns_ = near_columns.size();
  cells_.reserve(cell_columns_ * (y_cuts_.size() + 1));
  for (const auto& [bottom, top] : tiles_near(y_cuts_, ys_)) {
    for (const auto& [left, right] : near_columns)
      cells_.push_back(has_ground ? foremost({left, right, bottom, top}) : tile(1, 1));
  }
}

Regions::Span Regions::span(const Box& box) const {
  return {tile_index(xs_, box.low.x), tile_index(xs_, box.high.x), tile_index(ys_, box.low.y),
          tile_index(ys_, box.high.y)};
}

template <class Test>
bool Regions::every_tile(const Span& span, Test test) const {
  for (int row = span.bottom; row <= span.top; ++row) {
    for (int column = span.left; column <= span.right; ++column) {
      if (!test(column, row)) return false;
    }
  }
  return true;
}

RegionId Regions::foremost(const Span& tiles) const {
  RegionId best = impassable;
  for (int row = tiles.bottom; row <= tiles.top; ++row) {
    for (int column = tiles.left; column <= tiles.right; ++column) {
      if (best == impassable || is_crossing(tile(column, row))) best = tile(column, row);
    }
  }
  return best;
}

// Whatever part of a crossing overhangs a bank is plain land.
std::vector<int> Regions::kinds_of_tiles(const rules::Layout& layout) const {
  std::vector<int> kinds(tiles_.size(), water_kind);
  const auto repaint = [&](Point low, Point high, int old_kind, int new_kind) {
    const auto [left, right] = tiles_covered(xs_, low.x, high.x);
    const auto [bottom, top] = tiles_covered(ys_, low.y, high.y);
    for (int row = bottom; row <= top; ++row) {
      const auto start = kinds.begin() + row * columns();
      std::replace(start + left, start + right + 1, old_kind, new_kind);
    }
  };
  repaint({}, layout.size, water_kind, land_kind);
  for (const rules::Shape& water : layout.water) repaint(water.low, water.high, land_kind, water_kind);
  int index = 0;
  for (const rules::Shape& crossing : layout.crossings) repaint(crossing.low, crossing.high, water_kind, index++);
  return kinds;
}

void Regions::flood(const std::vector<int>& kinds, int column, int row) {
  const int kind = kinds[row * columns() + column];
  const auto region = static_cast<RegionId>(count());
  Span bounds{column, column, row, row};
  std::vector<std::pair<int, int>> pending{{column, row}};
  while (!pending.empty()) {
    const auto [x, y] = pending.back();
    pending.pop_back();
    if (kinds[y * columns() + x] != kind || tile(x, y) == region) continue;
    tiles_[y * columns() + x] = region;
    bounds = {std::min(bounds.left, x), std::max(bounds.right, x), std::min(bounds.bottom, y), std::max(bounds.top, y)};
    pending.insert(pending.end(), {{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}});
  }
  bounds_.push_back(bounds);
  is_crossing_.push_back(static_cast<std::uint8_t>(kind != land_kind));
}

// One gate in the middle of each straight stretch of border between two regions.
void Regions::add_gates(std::vector<Waypoint>& found, bool along_x) const {
  const std::vector<float>& lines = along_x ? ys_ : xs_;
  const std::vector<float>& marks = along_x ? xs_ : ys_;
  for (int line = 1; line + 1 < static_cast<int>(lines.size()); ++line) {
    const auto sides = [&](int mark) {
      return along_x ? std::array{tile(mark, line - 1), tile(mark, line)}
                     : std::array{tile(line - 1, mark), tile(line, mark)};
    };
    int start = 0;
    for (int end = 1; end + 1 < static_cast<int>(marks.size()); ++end) {
      const std::array<RegionId, 2> pair = sides(start);
      if (sides(end) == pair) continue;
      if (pair[0] != pair[1] && pair[0] != impassable && pair[1] != impassable) {
        const float middle = (marks[start] + marks[end]) / 2;
        found.push_back({along_x ? Point{middle, lines[line]} : Point{lines[line], middle}, pair});
      }
      start = end;
    }
  }
}

std::vector<Waypoint> Regions::waypoints() const {
  std::vector<Waypoint> found;
  add_gates(found, false);
  add_gates(found, true);
  for (int row = 1; row < rows(); ++row) {
    for (int column = 1; column < columns(); ++column) {
      std::array round{tile(column - 1, row - 1), tile(column, row - 1), tile(column - 1, row), tile(column, row)};
      const RegionId most = round[0] == round[1] ? round[0] : round[2];
      if (most != impassable && std::count(round.begin(), round.end(), most) == 3) {
        found.push_back({{xs_[column], ys_[row]}, {most, most}});
      }
    }
  }
  return found;
}

template <class Test>
Regions::Span Regions::stretched(Span span, const Span& within, bool along_x, Test blocks) const {
  int Span::*const low = along_x ? &Span::left : &Span::bottom;
  int Span::*const high = along_x ? &Span::right : &Span::top;
  for (const auto& [end, step] : {std::pair{low, -1}, std::pair{high, 1}}) {
    for (Span next = span; span.*end != within.*end; span.*end += step) {
      next.*low = next.*high = span.*end + step;
      if (!every_tile(next, blocks)) break;
    }
  }
  return span;
}

template <class Test>
std::vector<Box> Regions::cover(const Span& within, Test blocks) const {
  const auto largest_from = [&](const Span& tile, bool along_x) {
    return stretched(stretched(tile, within, along_x, blocks), within, !along_x, blocks);
  };
  std::vector<Span> spans;
  std::vector<Box> boxes;
  for (int row = within.bottom + 1; row < within.top; ++row) {
    for (int column = within.left + 1; column < within.right; ++column) {
      if (!blocks(column, row)) continue;
      const Span one{column, column, row, row};
      if (column == within.left + 1 || !blocks(column - 1, row)) {
        spans.push_back(largest_from(one, true));
      }
      if (row == within.bottom + 1 || !blocks(column, row - 1)) {
        spans.push_back(largest_from(one, false));
      }
      // Two tiles that touch only at a corner leave no way between them.
      for (const int side : {-1, 1}) {
        if (!blocks(column + side, row + 1) || blocks(column + side, row) || blocks(column, row + 1)) continue;
        const Point corner{xs_[side < 0 ? column : column + 1], ys_[row + 1]};
        boxes.push_back(Box{corner, corner}.grown(10 * slack));
      }
    }
  }
  std::ranges::sort(spans);
  spans.erase(std::unique(spans.begin(), spans.end()), spans.end());
  for (const Span& span : spans) boxes.push_back(box(span));
  return boxes;
}

Box Regions::core(RegionId region) const {
  const Box inside = box(bounds_[region]).grown(-2 * slack);
  Span cells{.left = count_up_to(x_cuts_, inside.low.x), .bottom = count_up_to(y_cuts_, inside.low.y)};
  cells.right = std::max(cells.left, count_up_to(x_cuts_, inside.high.x));
  cells.top = std::max(cells.bottom, count_up_to(y_cuts_, inside.high.y));
  const auto is_in = [&](int column, int row) { return cell(column, row) == region; };
  if (!every_tile(cells, is_in)) return no_box;
  const Span all{0, static_cast<int>(x_cuts_.size()), 0, static_cast<int>(y_cuts_.size())};
  cells = stretched(stretched(cells, all, true, is_in), all, false, is_in);
  // A cut belongs to the cell that follows it.
  const auto start = [](const std::vector<float>& cuts, int index) { return index > 0 ? cuts[index - 1] : -infinity; };
  const auto end = [](const std::vector<float>& cuts, int index) {
    return std::nextafter(cut_or_infinity(cuts, index), -infinity);
  };
  return {{start(x_cuts_, cells.left), start(y_cuts_, cells.bottom)},
          {end(x_cuts_, cells.right), end(y_cuts_, cells.top)}};
}

std::vector<Box> Regions::obstacles(RegionId region) const {
  if (region == impassable) return {};
  const Span& bounds = bounds_[region];
  return cover({bounds.left - 1, bounds.right + 1, bounds.bottom - 1, bounds.top + 1},
               [&](int column, int row) { return tile(column, row) != region; });
}

std::vector<Box> Regions::shores() const {
  return cover({0, columns() - 1, 0, rows() - 1}, [&](int column, int row) { return tile(column, row) == impassable; });
}

}  // namespace sandtable::sim
