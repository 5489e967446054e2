#include "analysis/experiments/sweep/points.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "analysis/experiments/sobol.hpp"

namespace sandtable::analysis {
namespace {

void take_value(const Varied& varied, std::size_t index, SweepPoint& point) {
  point.values.push_back(varied.values[index]);
  if (varied.kind == Varied::Kind::overlay) point.overlay = index;
  if (varied.kind == Varied::Kind::setting)
    point.settings.push_back({varied.name, varied.values[index], varied.option});
}

}  // namespace

SweepPoints::SweepPoints(const PointsRequest& request, const rules::Rulebook& book) {
  const auto add = [&](InStep group) {
    const std::size_t size = group.front().values.size();
    directions_.push_back({{std::move(group)}, size});
  };
  if (!request.overlays.empty()) add({{Varied::Kind::overlay, "overlay", request.overlays}});
  if (request.file) add(varied_in_file(*request.file, book, warnings_));
  std::vector<InStep> groups = varied_by_options(parse_varies(request.varies, book), request.together, book);
  if (request.sobol) {
    if (groups.empty()) throw rules::BadInput("--sobol picks from the values of each --vary, and there is none");
    directions_.push_back({std::move(groups), *request.sobol, true});
  } else {
    for (InStep& group : groups) add(std::move(group));
  }
  if (directions_.empty()) {
    throw rules::BadInput("there is nothing to sweep; give --vary NAME=LO:HI[:STEP], --overlays or --points");
  }
  check_size();
}

void SweepPoints::check_size() const {
  double points = 1;
  std::vector<std::string> sizes;
  for (const Direction& direction : directions_) {
    points *= static_cast<double>(direction.size);
    sizes.push_back(show_count(direction.size));
  }
  if (points <= static_cast<double>(max_points)) return;
  throw rules::BadInput(
      fmt::format("--vary: {} points are too many, as the limit is {}; take larger steps, or sample with --sobol N",
                  fmt::join(sizes, " x "), show_count(max_points)));
}

std::vector<SweepAxis> SweepPoints::axes() const {
  std::vector<SweepAxis> all;
  for (const Direction& direction : directions_) {
    SweepAxis& axis = all.emplace_back(SweepAxis{.size = direction.size, .scattered = direction.sobol});
    for (const InStep& group : direction.groups) {
      for (const Varied& varied : group) {
        axis.names.push_back(varied.name);
        if (direction.sobol && &varied != &group.front()) axis.in_step.push_back(varied.name);
        if (varied.takes_labels) axis.labelled.push_back(varied.name);
      }
    }
  }
  return all;
}

std::size_t SweepPoints::count() const {
  std::size_t points = 1;
  for (const Direction& direction : directions_) points *= direction.size;
  return points;
}

SweepPoint SweepPoints::at(std::size_t point) const {
  std::size_t stride = count();
  SweepPoint found;
  for (const Direction& direction : directions_) {
    stride /= direction.size;
    const std::size_t step = point / stride % direction.size;
    const std::vector<double> place =
        direction.sobol ? sobol_point(step, direction.groups.size()) : std::vector<double>{};
    for (std::size_t group = 0; group < direction.groups.size(); ++group) {
      for (const Varied& varied : direction.groups[group]) {
        const auto choices = static_cast<double>(varied.values.size());
        take_value(varied, direction.sobol ? static_cast<std::size_t>(place[group] * choices) : step, found);
      }
    }
  }
  return found;
}

std::vector<std::size_t> SweepPoints::samples() const {
  constexpr std::size_t first_few = 3;
  std::size_t stride = count();
  std::set<std::size_t> chosen{stride - 1};
  for (const Direction& direction : directions_) {
    stride /= direction.size;
    const bool overlays = direction.groups.front().front().kind == Varied::Kind::overlay;
    const std::size_t each = overlays ? direction.size : std::min(first_few, direction.size);
    for (std::size_t step = 0; step < each; ++step) chosen.insert(step * stride);
    chosen.insert(direction.size / 2 * stride);
    chosen.insert((direction.size - 1) * stride);
  }
  return {chosen.begin(), chosen.end()};
}

std::string SweepPoints::signature() const {
  std::string text;
  for (const Direction& direction : directions_) {
    text += fmt::format("{} {}\n", direction.sobol ? "sobol" : "grid", direction.size);
    for (const InStep& group : direction.groups) {
      for (const Varied& varied : group) text += fmt::format("{}={}\t", varied.name, fmt::join(varied.values, ","));
      text += '\n';
    }
  }
  return text;
}

}  // namespace sandtable::analysis
