#include "rules/compile/bind/areas.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace sandtable::rules {
namespace {

int area_count(const Context& context) { return static_cast<int>(context.names.areas.items().size()); }

bool is_built_in_group(std::string_view word) {
  return word == "everyone" || word == "enemies" || word == "friends" || word == "members" || word == "sides" ||
         word == "side" || word == "winner" || word == "areas";
}

}  // namespace

Ref no_area(Context& context) { return context.build.constant(area_count(context), Type::area); }

AreaNumbers possible_areas(const Context& context, Ref area) {
  AreaNumbers numbers;
  for (int number = std::max(area->low, 0); number <= std::min(area->high, area_count(context) - 1); ++number)
    numbers.push_back(number);
  return numbers;
}

Ref with_area(Context& context, Ref area, const Syntax& written, const AreaMaker& make) {
  Builder& build = context.build;
  if (area->is_constant() && area->value() < area_count(context)) return make(area->value());
  const AreaNumbers numbers = possible_areas(context, area);
  if (numbers.empty()) refuse(written, fmt::format("'{}' is no area here, so it has no place", written.spelling()));
  Refs steps;
  area = build.hold(area, steps);
  if (area->high >= area_count(context))
    steps.push_back(build.query(op::require_area{.areas = area_count(context)}, Type::nothing, {area}, &written));
  Refs results;
  for (const int number : numbers) results.push_back(make(number));
  return build.after(std::move(steps), build.cases(build.plus(area, -numbers.front()), std::move(results)));
}

std::optional<AreaNumbers> named_areas(Context& context, Scope& scope, const Syntax& name) {
  Names& names = context.names;
  if (!name.is_bare_name() || scope.find(name.word) != nullptr || names.has(name.word) ||
      names.profiles.find(name.word) != nullptr)
    return std::nullopt;
  AreaNumbers numbers;
  for (const Region& area : names.areas.items()) {
    if (name.word == "areas" || std::ranges::count(area.groups, name.word, &Text::value) > 0)
      numbers.push_back(names.areas.index(*names.areas.use(area.name)));
  }
  return numbers.empty() ? std::nullopt : std::optional(std::move(numbers));
}

Ref ask_of_areas(Context& context, Scope& scope, const Syntax& written, const AreaMaker& question) {
  const std::optional<AreaNumbers> areas = named_areas(context, scope, written);
  if (!areas) return with_area(context, bind_as(context, scope, written, Type::area), written, question);
  Refs branches;
  for (const int area : *areas) branches.insert(branches.end(), {question(area), context.build.flag(true)});
  branches.push_back(context.build.flag(false));
  return context.build.choose(std::move(branches));
}

Ref bind_in_areas(Context& context, Scope& scope, const Syntax& syntax) {
  Builder& build = context.build;
  const Syntax& written = syntax.parts[0];
  Refs steps;
  const Ref left = build.hold(bind(context, scope, written), steps);
  const Ref answer = ask_of_areas(context, scope, syntax.parts[1], [&](int area) {
    if (left->type == Type::area) return build.equal(left, build.constant(area));
    return build.query(op::if_inside{.area = area}, Type::flag, {as_place(context, left, nullptr, written)}, &written);
  });
  return build.after(std::move(steps), answer);
}

Ref bind_area_name(Context& context, Scope& scope, const Syntax& name) {
  if (!name.is_bare_name() || area_count(context) == 0 || context.names.labels.declared(name.word) != 0) return nullptr;
  if (name.word == "no_area") return no_area(context);
  if (!named_areas(context, scope, name)) return nullptr;
  refuse(name,
         fmt::format("'{0}' is a group of areas; use it as in nearest({0}), count({0} where ...) or 'self in {0}'",
                     name.word));
}

std::vector<std::string> area_group_names(const Context& context) {
  std::vector<std::string> names;
  for (const Region& area : context.names.areas.items()) {
    for (const Text& group : area.groups) {
      if (std::ranges::count(names, group.value) == 0) names.push_back(group.value);
    }
  }
  return names;
}

void check_area_group_names(Context& context) {
  const Names& names = context.names;
  for (const Region& area : names.areas.items()) {
    for (const Text& group : area.groups) {
      const std::string& word = group.value;
      if (!is_usable_name(word)) {
        context.report({{group.place,
                         "formulas could not name this group; use one word of letters, digits and _, "
                         R"(or a list of them, as in ["objectives", "cover"])"}});
      } else if (names.has(word) || names.profiles.find(word) != nullptr || is_built_in_group(word)) {
        context.report({{group.place, fmt::format("'{}' already means something else; rename this group", word)}});
      }
    }
  }
}

}  // namespace sandtable::rules
