#include <fmt/format.h>

#include "rules/compile/bind/bind.hpp"
#include "rules/compile/bind/cards.hpp"
#include "rules/compile/bind/choices.hpp"
#include "rules/compile/bind/pools.hpp"

namespace sandtable::rules {
namespace {

constexpr std::size_t most_nodes = 1'000'000;
constexpr std::size_t most_effort = 2 * most_nodes;
constexpr int deepest_binding = 300;

// Values are written out where they are used, so a few lines can ask for any amount of work.
class DepthGuard {
 public:
  DepthGuard(Context& context, const Syntax& syntax) : depth_(&context.depth) {
    const std::size_t for_starts = 4 * context.code.memory.size();  // each figure's starting values are formulas too
    if (++context.effort > most_effort + for_starts || context.build.size() > most_nodes + for_starts) {
      if (!context.errors.empty()) throw BadInput(Diagnostics{});
      throw BadInput(
          fmt::format("the rules are too large: with every value, test and table written out where it is "
                      "used, they are past the limit of {} parts",
                      most_nodes));
    }
    if (*depth_ >= deepest_binding) {
      refuse(syntax, fmt::format("with the values that it uses, this is past the limit of {} levels", deepest_binding));
    }
    ++*depth_;
  }
  DepthGuard(const DepthGuard&) = delete;
  DepthGuard& operator=(const DepthGuard&) = delete;
  ~DepthGuard() { --*depth_; }

 private:
  int* depth_;
};

Ref bind_quoted(Context& context, const Syntax& syntax, Want want) {
  Names& names = context.names;
  if (want == Want::compared_label) return context.build.label(names.labels.compare(syntax));
  if (want != Want::label) {
    if (const auto figure = names.figures.find(syntax.word); figure != names.figures.end()) {
      return figure->second < 0 ? nobody(context) : context.build.member(figure->second, Type::figure);
    }
    if (names.could_be_fielded(syntax.word)) return nobody(context);
    if (const Side* side = names.sides.find(syntax.word)) {
      return context.build.member(context.code.entities.side(names.sides.index(*side)), Type::side);
    }
  }
  return context.build.label(names.labels.produce(syntax.word));
}

// With the sides swapped, so that the left must be evaluated first by hand.
Ref at_least(Builder& build, Ref left, Ref right) {
  Refs steps;
  if (!right->is_constant() && !(left->pure && right->pure)) left = build.hold(left, steps);
  return build.after(std::move(steps), build.at_most(right, left));
}

Ref bind_binary(Context& context, Scope& scope, const Syntax& syntax) {
  using Kind = Node::Kind;
  Builder& build = context.build;
  const std::string& sign = syntax.word;
  if (sign == "is") return bind_is(context, scope, bind(context, scope, syntax.parts[0]), syntax.parts[1]);
  if (sign == "in") return bind_in(context, scope, syntax);
  const Type type = sign == "and" || sign == "or" ? Type::flag : Type::number;
  const Ref left = bind_as(context, scope, syntax.parts[0], type);
  const Ref right = bind_as(context, scope, syntax.parts[1], type);
  if (sign == "and") return build.both(left, right);
  if (sign == "or") return build.either(left, right);
  if (sign == "<=") return build.at_most(left, right);
  if (sign == ">") return build.negation(build.at_most(left, right));
  if (sign == ">=") return at_least(build, left, right);
  if (sign == "<") return build.negation(at_least(build, left, right));
  constexpr std::array<Kind, 5> kinds{Kind::add, Kind::subtract, Kind::multiply, Kind::divide, Kind::remainder};
  return build.arithmetic(kinds.at(std::string_view("+-*/%").find(sign)), left, right, &syntax);
}

Ref bind_conditional(Context& context, Scope& scope, const Syntax& syntax, Want want) {
  const Ref condition = bind_as(context, scope, syntax.parts[0], Type::flag);
  Refs results{bind(context, scope, syntax.parts[1], want), bind(context, scope, syntax.parts[2], want)};
  unify(context, results, {&syntax.parts[1], &syntax.parts[2]});
  return context.build.choose({condition, results[0], results[1]});
}

Ref bind_one_of(Context& context, Scope& scope, const Syntax& syntax) {
  Refs steps;
  const Ref left = context.build.hold(bind(context, scope, syntax.parts[0]), steps);
  Ref result = context.build.flag(false);
  for (std::size_t index = 1; index < syntax.parts.size(); ++index) {
    result = context.build.either(result, bind_is(context, scope, left, syntax.parts[index]));
  }
  return context.build.after(std::move(steps), result);
}

Ref apply_modifier(Context& context, Scope& scope, Ref value, const Modifier& modifier) {
  using Kind = Node::Kind;
  Builder& build = context.build;
  const Syntax& written = tree(modifier.amount);
  const Ref condition = bind_condition(context, scope, modifier.condition);
  if (modifier.change == Change::becomes) {
    const Ref other = value->type == Type::label ? bind(context, scope, written, Want::label)
                                                 : bind_as(context, scope, written, value->type);
    return build.choose({condition, converted(context, other, value->type, written), value});
  }
  const bool logical = modifier.change == Change::either || modifier.change == Change::both;
  if (value->type != (logical ? Type::flag : Type::number)) {
    throw BadInput(modifier.place, fmt::format("this kind of modifier cannot change {}; use {}", type_name(value->type),
                                               logical ? "add, times, floor, cap or becomes" : "and, or or becomes"));
  }
  const Ref amount = bind_as(context, scope, written, value->type);
  const auto with = [&](Kind kind, int neutral) {
    return build.arithmetic(kind, value, build.choose({condition, amount, build.constant(neutral)}), &written);
  };
  switch (modifier.change) {
    case Change::add:
      return with(Kind::add, 0);
    case Change::times:
      return with(Kind::multiply, 1);
    case Change::floor:
      return with(Kind::maximum, -largest_number);
    case Change::cap:
      return with(Kind::minimum, largest_number);
    case Change::either:
      return build.either(value, build.both(condition, amount));
    default:
      return build.both(value, build.either(build.negation(condition), amount));
  }
}

}  // namespace

Ref bind(Context& context, Scope& scope, const Syntax& syntax, Want want) {
  using Kind = Syntax::Kind;
  const DepthGuard guard(context, syntax);
  const Builder::Attribution attribution(context.build, syntax);
  switch (syntax.kind) {
    case Kind::number:
      return context.build.constant(static_cast<int>(syntax.number));
    case Kind::fraction:
      refuse(syntax, "only a position may have a fraction; use whole numbers, as in 'x * 3 / 2' for 1.5 times x");
    case Kind::quoted:
      return bind_quoted(context, syntax, want);
    case Kind::name:
      return bind_name(context, scope, syntax, want);
    case Kind::indexed:
      return read_indexed(context, scope, syntax);
    case Kind::dice:
      return bind_dice(context, scope, syntax);
    case Kind::pool:
      return bind_pool(context, scope, syntax);
    case Kind::cards:
      return bind_drawn_card(context, scope, syntax);
    case Kind::test:
      return bind_test(context, scope, syntax);
    case Kind::table:
      return bind_table(context, scope, syntax, TableAnswer::result);
    case Kind::choice:
      return bind_choice(context, scope, syntax);
    case Kind::negation:
      return context.build.negation(bind_as(context, scope, syntax.parts[0], Type::flag));
    case Kind::binary:
      return bind_binary(context, scope, syntax);
    case Kind::one_of:
      return bind_one_of(context, scope, syntax);
    case Kind::conditional:
      return bind_conditional(context, scope, syntax, want);
    default:
      refuse(syntax, "expected a formula here");
  }
}

Ref bind_as(Context& context, Scope& scope, const Syntax& syntax, Type type) {
  return converted(context, bind(context, scope, syntax, type == Type::flag ? Want::condition : Want::anything), type,
                   syntax);
}

Ref bind_condition(Context& context, Scope& scope, const Formula& condition) {
  return condition ? bind_as(context, scope, tree(condition), Type::flag) : context.build.flag(true);
}

Ref bind_constant(Context& context, Scope& scope, const Syntax& syntax, Want want) {
  const Ref value = bind(context, scope, syntax, want);
  if (!value->is_constant()) {
    refuse(syntax, "this cannot be worked out before play: it divides by 0, is too large, or depends on the game");
  }
  return value;
}

Ref modified(Context& context, Scope& scope, Ref value, const std::vector<Modifier>& modifiers) {
  std::vector<const Modifier*> ordered;
  ordered.reserve(modifiers.size());
  for (const Modifier& modifier : modifiers) ordered.push_back(&modifier);
  std::ranges::stable_sort(ordered, {}, &Modifier::change);
  if (ordered.size() > deepest_binding) {
    throw BadInput(ordered.back()->place, fmt::format("one rule may have at most {} modifiers", deepest_binding));
  }
  for (const Modifier* modifier : ordered) {
    const Ref changed = context.attempt([&] { return apply_modifier(context, scope, value, *modifier); });
    if (changed != nullptr) value = changed;
  }
  return value;
}

}  // namespace sandtable::rules
