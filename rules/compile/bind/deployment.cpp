#include "rules/compile/bind/deployment.hpp"

#include <fmt/format.h>

#include "rules/compile/bind/areas.hpp"
#include "rules/compile/bind/bind.hpp"
#include "rules/compile/bind/profiles.hpp"
#include "rules/compile/muster.hpp"
#include "rules/text/limits.hpp"

namespace sandtable::rules {
namespace {

float bind_coordinate(Context& context, const Coordinate& coordinate) {
  if (!coordinate.formula) return static_cast<float>(coordinate.number);
  const Ref value = context.attempt(
      [&] { return context.build.constant(bind_setting(context, coordinate.formula, -100'000, 100'000)); });
  return value != nullptr ? static_cast<float>(value->value()) : 0;
}

Shape bind_shape(Context& context, const Region& region) {
  const auto at = [&](const Coordinate& coordinate) { return bind_coordinate(context, coordinate); };
  Shape shape{.name = region.name, .round = region.centre.has_value()};
  if (region.centre) {
    const Point centre{at((*region.centre)[0]), at((*region.centre)[1])};
    const float radius = at(region.radius);
    shape.low = {centre.x - radius, centre.y - radius};
    shape.high = {centre.x + radius, centre.y + radius};
  } else {
    shape.low = {at(region.x[0]), at(region.y[0])};
    shape.high = {at(region.x[1]), at(region.y[1])};
  }
  if (shape.low.x > shape.high.x || shape.low.y > shape.high.y) {
    context.report(
        {{region.place, fmt::format("'{}' ends before it begins; write the lower edge first", region.name)}});
  }
  return shape;
}

std::string value_text(const Context& context, const Program& program, Ref value) {
  const Entities& entities = context.code.entities;
  const int number = value->value();
  if (value->type == Type::flag) return number != 0 ? "true" : "false";
  if (value->type == Type::label) return context.names.labels.names()[number];
  if (value->type == Type::number) return std::to_string(number);
  if (value->type == Type::area) return program.layout.area_name(number);
  if (number == entities.nobody()) return "nobody";
  return value->type == Type::side ? program.sides[number - entities.side(0)].name : program.figures[number].name;
}

// An attribute's type is that of its starting value, which may use the attributes before it.
void allocate_attributes(Context& context, Program& program) {
  Scope earlier;
  for (const Attribute& attribute : context.book.attributes) {
    Labels ids;
    for (const std::string& label : attribute.one_of) ids.push_back(context.names.labels.declared(label));
    const ProfileSet* set = context.names.profiles.use(attribute.profiles);
    Ref start = ids.empty() ? context.build.constant(0) : profile_label(context, ids[0], set);
    if (attribute.start && ids.empty()) {
      const Syntax& written = tree(attribute.start);
      const Ref own = context.attempt([&] {
        const Ref value = bind_constant(context, earlier, written);
        if (value->type == Type::label)
          refuse(written, "an attribute that holds a label needs \"one_of\", listing all that it can be");
        if (value->type > Type::side && value->type != Type::area)
          refuse(written, fmt::format("an attribute cannot hold {}", type_name(value->type)));
        return value;
      });
      if (own != nullptr) start = own;
    }
    context.attributes.push_back(
        context.allocate(attribute.of, start->type, ids.empty() ? nullptr : profile_labels(context, ids, set)));
    earlier.names.push_back({attribute.name, start});
    program.attributes.push_back({.name = attribute.name,
                                  .of = attribute.of,
                                  .track = attribute.track,
                                  .quiet = attribute.quiet,
                                  .gone = attribute.gone});
  }
}

Ref bind_start(Context& context, Scope& earlier, const Attribute& attribute, const Formula& formula) {
  const Slot& slot = context.attributes[context.names.attributes.index(attribute)];
  if (!formula) return slot.labels != nullptr ? context.build.label(slot.labels->front()) : context.build.constant(0);
  const Syntax& written = tree(formula);
  const Ref value = fit_attribute(
      context, attribute,
      bind_constant(context, earlier, written, slot.labels != nullptr ? Want::label : Want::anything), written);
  if (attribute.min && value->value() < *attribute.min) {
    refuse(written, fmt::format("'{}' must be at least {}, not {}", attribute.name, *attribute.min, value->value()));
  }
  if (attribute.max && value->value() > *attribute.max) {
    refuse(written, fmt::format("'{}' must be at most {}, not {}", attribute.name, *attribute.max, value->value()));
  }
  return value;
}

// For one figure, one side, or the game. A negative index is a figure that is not fielded, and only checked.
// Returns `earlier` with these values added.
Scope start_attributes(Context& context, Program& program, Owner of, int index, Scope earlier,
                       const std::vector<const std::vector<Assignment>*>& layers) {
  for (const Attribute& attribute : context.book.attributes) {
    if (attribute.of != of) continue;
    const Formula* formula = &attribute.start;
    for (const auto* layer : layers) {
      for (const Assignment& one : *layer) formula = one.attribute.value == attribute.name ? &one.value : formula;
    }
    const Ref value = context.attempt([&] { return bind_start(context, earlier, attribute, *formula); });
    const ProfileSet* set = value == nullptr ? nullptr : context.names.profiles.find(attribute.profiles);
    earlier.names.push_back({attribute.name, set == nullptr ? value : profile_label(context, value->value(), set)});
    if (value == nullptr || index < 0) continue;
    const int number = context.names.attributes.index(attribute);
    context.code.memory[context.attributes[number].offset + index] = value->value();
    program.attributes[number].start.push_back(value_text(context, program, value));
  }
  return earlier;
}

void list_cast(Context& context, Program& program) {
  for (const Side& side : context.book.sides) {
    for (int place = 0; place < std::ssize(side.figures); ++place) {
      const Figure& figure = side.figures[place];
      const Point start = figure.x && figure.y
                              ? Point{bind_coordinate(context, *figure.x), bind_coordinate(context, *figure.y)}
                              : Point{};
      if (place >= side.count) continue;
      const Place& written = figure.x && figure.x->place.source ? figure.x->place : figure.place;
      program.figures.push_back({figure.name, static_cast<int>(program.sides.size()), start, written});
    }
    program.sides.push_back({side.name, side.home});
  }
}

}  // namespace

Layout bind_layout(Context& context, const Ground& ground) {
  Layout layout{.size = {bind_coordinate(context, ground.size[0]), bind_coordinate(context, ground.size[1])}};
  if (layout.size.x <= 0 || layout.size.y <= 0)
    context.report({{ground.size[0].place, "the table's size must be above 0"}});
  for (const Region& region : ground.areas) layout.areas.push_back(bind_shape(context, region));
  for (const Region& region : ground.water) layout.water.push_back(bind_shape(context, region));
  for (const Region& region : ground.crossings) layout.crossings.push_back(bind_shape(context, region));
  return layout;
}

// The first words of memory hold the side of each figure and side.
void number_entities(Context& context) {
  Code& code = context.code;
  const std::vector<Side>& sides = context.book.sides;
  for (const Side& side : sides) code.entities.figures += side.count;
  code.entities.sides = static_cast<int>(sides.size());
  code.memory.assign(code.entities.size(), code.entities.nobody());
  auto next = code.memory.begin();
  for (int side = 0; side < code.entities.sides; ++side) {
    next = std::fill_n(next, sides[side].count, code.entities.side(side));
    code.memory[code.entities.side(side)] = code.entities.side(side);
  }
}

void note_numbered_figures(Context& context, const Rulebook& written) {
  for (const Side& side : written.sides) {
    for (const Figure& figure : side.figures) {
      if (figure.copies) context.names.numbered.insert(figure.name);
    }
    for (const Army& army : side.armies) {
      for (const Army::Count& count : army.counts) context.names.numbered.insert(army_figure_name(side, count.label));
    }
  }
}

void use_figure_counts(Context& context, const Rulebook& written) {
  for (const Side& side : written.sides) {
    if (side.deploy) context.names.areas.use(side.deploy->value);
    for (const Figure& figure : side.figures) {
      if (figure.copies) bind_figure_count(context, figure.copies->count);
    }
    for (const Army& army : side.armies) {
      context.names.attributes.use(army.attribute.value);
      for (const Army::Count& count : army.counts) {
        if (count.figures) bind_figure_count(context, count.figures);
      }
    }
  }
}

int bind_figure_count(Context& context, const Formula& formula) {
  return bind_setting(context, formula, 0, static_cast<int>(limits::figures));
}

int bind_setting(Context& context, const Formula& formula, int low, int high) {
  Scope none;
  const Syntax& written = tree(formula);
  const int value = converted(context, bind_constant(context, none, written), Type::number, written)->value();
  if (value < low || value > high)
    refuse(written, fmt::format("this is {}, but must be from {} to {}", value, low, high));
  return value;
}

void deploy(Context& context, Program& program) {
  Code& code = context.code;
  number_entities(context);
  list_cast(context, program);
  if (context.book.ground) program.layout = bind_layout(context, *context.book.ground);
  check_area_group_names(context);
  code.words = {context.allocate(Owner::game).offset, context.allocate(Owner::game).offset,
                context.allocate(Owner::game).offset};
  code.memory[code.words.winner] = code.entities.nobody();
  context.beaten = context.allocate(Owner::side, Type::flag);
  allocate_attributes(context, program);

  const Scope of_game = start_attributes(context, program, Owner::game, 0, {}, {});
  int number = 0;
  for (const Side& side : context.book.sides) {
    const Scope of_side =
        start_attributes(context, program, Owner::side, code.entities.side(number++), of_game, {&side.attributes});
    for (const Figure& figure : side.figures) {
      start_attributes(context, program, Owner::figure, context.names.figures.at(figure.name), of_side,
                       {&side.attributes, &figure.attributes});
    }
  }
}

}  // namespace sandtable::rules
