#include "sim/regions.hpp"

#include <bit>
#include <limits>
#include <set>
#include <utility>

namespace sandtable::sim {
namespace {

// A crossing's tiles have its index as their kind.
constexpr int water_kind = -2;
constexpr int land_kind = -1;

std::vector<float> grid_lines(const rules::Layout& layout, float Point::*axis) {
  const float length = layout.size.*axis;
  std::set<float> edges;
  for (const auto* shapes : {&layout.water, &layout.crossings}) {
    for (const rules::Shape& shape : *shapes) edges.insert({shape.low.*axis, shape.high.*axis});
  }
  std::vector<float> lines{-1, 0};
  for (const float edge : edges) {
    if (edge > lines.back() + 2 * slack && edge < length - 2 * slack) lines.push_back(edge);
  }
  lines.insert(lines.end(), {length, length + 1});
  return lines;
}

// The outermost tiles reach as far as need be. Lines are few, and counting them mispredicts no branch.
int tile_index(const std::vector<float>& lines, float at) {
  return static_cast<int>(std::count_if(lines.begin() + 1, lines.end() - 1, [at](float line) { return line <= at; }));
}

}  // namespace

Strips::Strips(const std::vector<float>& lines) {
  std::vector<float> cuts;
  for (std::size_t line = 1; line + 1 < lines.size(); ++line)
    cuts.insert(cuts.end(), {lines[line] - slack, lines[line] + slack});
  std::sort(cuts.begin(), cuts.end());
  count_ = cuts.size() + 1;
  cuts.resize((cuts.size() + 7) / 8 * 8, std::numeric_limits<float>::infinity());
  rest_.resize(cuts.size() / 8 - 1);
  for (std::size_t index = 0; index < cuts.size(); ++index)
    (index < 8 ? first_ : rest_[index / 8 - 1])[index / 4 % 2][index % 4] = cuts[index];
}

float Strips::middle(std::size_t strip) const {
  const auto cut = [&](std::size_t index) {
    return (index < 8 ? first_ : rest_[index / 8 - 1])[index / 4 % 2][index % 4];
  };
  if (strip == 0) return cut(0) - 1;
  return strip + 1 == count_ ? cut(strip - 1) + 1 : (cut(strip - 1) + cut(strip)) / 2;
}

Regions::Regions(const rules::Layout& layout)
    : xs_(grid_lines(layout, &Point::x)),
      ys_(grid_lines(layout, &Point::y)),
      tiles_((xs_.size() - 1) * (ys_.size() - 1), impassable),
      bounds_(1),
      is_crossing_(1) {
  const std::vector<int> kinds = kinds_of_tiles(layout);
  for (int row = 0; row < rows(); ++row) {
    for (int column = 0; column < columns(); ++column) {
      if (kinds[row * columns() + column] != water_kind && tile(column, row) == impassable) flood(kinds, column, row);
    }
  }
  along_x_ = Strips(xs_);
  along_y_ = Strips(ys_);
  const bool has_ground = layout.size.x > 0 && layout.size.y > 0;
  row_bits_ = static_cast<int>(std::bit_width(along_x_.count()));
  for (std::size_t row = 0; row < along_y_.count(); ++row) {
    by_strips_.resize(row << row_bits_);
    for (std::size_t column = 0; column < along_x_.count(); ++column) {
      by_strips_.push_back(has_ground ? search({along_x_.middle(column), along_y_.middle(row)}) : tile(1, 1));
    }
  }
}

Box Regions::box(const Span& span) const {
  return {{xs_[span.left], ys_[span.bottom]}, {xs_[span.right + 1], ys_[span.top + 1]}};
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

RegionId Regions::search(Point point) const {
  const Span near = span(Box{point, point}.grown(slack));
  RegionId best = impassable;
  for (int row = near.bottom; row <= near.top; ++row) {
    for (int column = near.left; column <= near.right; ++column) {
      if (best == impassable || is_crossing(tile(column, row))) best = tile(column, row);
    }
  }
  return best;
}

// Whatever part of a crossing overhangs a bank is plain land.
std::vector<int> Regions::kinds_of_tiles(const rules::Layout& layout) const {
  std::vector<int> kinds(tiles_.size(), water_kind);
  for (int row = 1; row < rows() - 1; ++row) {
    for (int column = 1; column < columns() - 1; ++column) {
      const Point centre = box({column, column, row, row}).centre();
      const auto covers = [&](const rules::Shape& shape) { return Box{shape.low, shape.high}.holds(centre); };
      const auto crossing = std::find_if(layout.crossings.begin(), layout.crossings.end(), covers);
      int& kind = kinds[row * columns() + column];
      if (std::none_of(layout.water.begin(), layout.water.end(), covers)) {
        kind = land_kind;
      } else if (crossing != layout.crossings.end()) {
        kind = static_cast<int>(crossing - layout.crossings.begin());
      }
    }
  }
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

std::vector<Tile> Regions::dry_tiles() const {
  std::vector<Tile> found;
  for (int row = 0; row < rows(); ++row) {
    for (int column = 0; column < columns(); ++column) {
      if (tile(column, row) != impassable) found.push_back({box({column, column, row, row}), tile(column, row)});
    }
  }
  return found;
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
  std::set<Span> spans;
  std::vector<Box> boxes;
  for (int row = within.bottom + 1; row < within.top; ++row) {
    for (int column = within.left + 1; column < within.right; ++column) {
      if (!blocks(column, row)) continue;
      const Span one{column, column, row, row};
      if (column == within.left + 1 || !blocks(column - 1, row)) {
        spans.insert(largest_from(one, true));
      }
      if (row == within.bottom + 1 || !blocks(column, row - 1)) {
        spans.insert(largest_from(one, false));
      }
      // Two tiles that touch only at a corner leave no way between them.
      for (const int side : {-1, 1}) {
        if (!blocks(column + side, row + 1) || blocks(column + side, row) || blocks(column, row + 1)) continue;
        const Point corner{xs_[side < 0 ? column : column + 1], ys_[row + 1]};
        boxes.push_back(Box{corner, corner}.grown(10 * slack));
      }
    }
  }
  for (const Span& span : spans) boxes.push_back(box(span));
  return boxes;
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
