#include "rules/book/figures.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "rules/text/limits.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::rules {
namespace {

Coordinate spaced_out(Coordinate start, const Coordinate& step, int steps) {
  if (step.formula || (start.formula && step.number != 0)) {
    throw BadInput(step.place, R"(with "spacing", the places must be plain numbers)");
  }
  start.number += step.number * steps;
  return start;
}

}  // namespace

void FigureLimit::admit(const Figure& figure, int copies) {
  figures_ += static_cast<std::size_t>(copies);
  values_ += static_cast<std::size_t>(copies) * figure.attributes.size();
  if (figures_ > limits::figures) {
    throw BadInput(figure.place, fmt::format("this makes {} figures, over the limit of {}", figures_, limits::figures));
  }
  if (figures_ * attributes_ > limits::figure_attributes) {
    throw BadInput(figure.place, fmt::format("{} figures with {} attributes each are over the limit of {} in all",
                                             figures_, attributes_, limits::figure_attributes));
  }
  if (values_ <= limits::json_values) return;
  throw BadInput(figure.place, fmt::format("with these copies the figures have more than the limit of {} values; "
                                           "set what they share on their side",
                                           limits::json_values));
}

void add_copies(std::vector<Figure>& figures, Figure figure, int count, const std::array<Coordinate, 2>& spacing) {
  for (int i = 0; i < count; ++i) {
    Figure& copy = figures.emplace_back(figure);
    copy.name = fmt::format("{} {}", figure.name, i + 1);
    figure.about.clear();
    if (!figure.x || !figure.y) continue;
    copy.x = spaced_out(*figure.x, spacing[0], i);
    copy.y = spaced_out(*figure.y, spacing[1], i);
  }
}

std::optional<std::string_view> copied_name(std::string_view name) {
  const std::size_t space = name.find_last_not_of("0123456789");
  if (space == std::string_view::npos || space + 1 == name.size() || name[space] != ' ' || name[space + 1] == '0')
    return std::nullopt;
  return name.substr(0, space);
}

bool has_variable_copies(const Side& side) {
  return std::ranges::any_of(side.figures, [](const Figure& figure) { return figure.copies.has_value(); });
}

std::optional<Diagnostic> claim_figure_name(std::unordered_map<std::string, Place>& taken, const Figure& figure) {
  const auto [other, is_new] = taken.emplace(figure.name, figure.place);
  if (is_new) return std::nullopt;
  return Diagnostic{figure.place,
                    fmt::format("the name {} is used at {} too; every figure and side needs a name of its own",
                                in_quotes(figure.name), location(other->second))};
}

}  // namespace sandtable::rules
