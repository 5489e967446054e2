// A choice's script, the words that only a script has, and the names of what is seen.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "rules/compile/bind/areas.hpp"
#include "rules/compile/bind/choices.hpp"
#include "rules/compile/bind/profiles.hpp"

namespace sandtable::rules {
namespace {

// Gives a field of the context another value for as long as it lasts.
template <typename Value>
class ForNow {
 public:
  ForNow(Value& field, Value value) : field_(&field), before_(std::exchange(field, value)) {}
  ForNow(const ForNow&) = delete;
  ForNow& operator=(const ForNow&) = delete;
  ~ForNow() { *field_ = before_; }

 private:
  Value* field_;
  Value before_;
};

// What `work` gives, or what `blank` makes of that if it asked about nobody.
Ref unless_nobody(Context& context, const std::function<Ref()>& work, const MemberMaker& blank) {
  Builder& build = context.build;
  StandIn stand_in{.flag = build.local(Type::flag)};
  const ForNow<StandIn*> lenient(context.choices.stand_in, &stand_in);
  const Ref value = work();
  if (!stand_in.is_used) return value;
  Refs steps{build.declare(stand_in.flag, build.flag(false))};
  const Ref held = build.hold(value, steps);
  Ref result = build.choose({stand_in.flag, blank(held), held});
  if (result->type == Type::label)
    result = build.retyped(result, Type::label,
                           profile_labels(context, *result->labels, context.profiles.origin(held->labels)));
  return build.after(std::move(steps), result);
}

Ref blank_like(Context& context, Ref value) {
  if (value->type == Type::label) return context.build.label(blank_label(context));
  if (value->type == Type::area) return no_area(context);
  if (value->type == Type::figure || value->type == Type::side) return nobody(context, value->type);
  return context.build.constant(0, value->type);
}

// Whether it uses one of the names, other than as the candidate of a group of its own.
bool uses_freely(const Syntax& syntax, std::vector<std::string_view> names) {
  if (syntax.is_bare_name()) return std::ranges::count(names, syntax.word) > 0;
  const auto in_part = [&](const Syntax& part) { return uses_freely(part, names); };
  if (std::ranges::any_of(syntax.who, in_part)) return true;
  if (syntax.parts.empty()) return false;
  if (in_part(syntax.parts[0])) return true;
  const bool folds = syntax.word == "total" || syntax.word == "lowest" || syntax.word == "highest";
  if (syntax.kind == Syntax::Kind::group) std::erase(names, syntax.word);
  if (folds && syntax.parts[0].kind == Syntax::Kind::group) std::erase(names, syntax.parts[0].word);
  return std::any_of(syntax.parts.begin() + 1, syntax.parts.end(), in_part);
}

Ref bind_sight_name(Context& context, Scope& scope, const Syntax& name, Want want) {
  const ChoiceView& view = *scope.choice;
  if (view.sights == 0) return nullptr;
  const std::vector<Choice::Sight>& sights = *view.choice->sees;
  const auto sight =
      static_cast<std::size_t>(std::ranges::find(sights, name.word, &Choice::Sight::name) - sights.begin());
  const bool is_label =
      (want == Want::label || want == Want::compared_label) && context.names.labels.declared(name.word) != 0;
  const Binding* nearer = scope.find(name.word);
  const bool is_hidden = nearer != nullptr && nearer >= scope.names.data() + view.plain.names.size();
  if (sight >= view.sights || is_label || is_hidden) return nullptr;
  const Binding* it = scope.find("it");
  if (it == nullptr && asks_about_option(*view.choice, sight)) {
    refuse(name, fmt::format("'{0}' is seen of each option; use it as in 'option_with_least({0})' or "
                             "'any_option({0} > 0)'",
                             name.word));
  }
  return bind_sight(context, view, sight, it != nullptr ? it->value : nullptr);
}

Ref ask_of_option(Context& context, Scope& scope, Ref option, const Syntax& formula, Type type) {
  return with_name(scope, "it", option, [&] { return bind_as(context, scope, formula, type); });
}

Ref any_option_where(Context& context, Scope& scope, const Syntax& condition) {
  Builder& build = context.build;
  const Ref found = build.local(Type::flag);
  const Ref loop = scope.choice->options->each([&](Ref /*code*/, Ref option) {
    return build.when(ask_of_option(context, scope, option, condition, Type::flag),
                      build.assign(found, build.flag(true)));
  });
  return build.after({build.declare(found, build.flag(false)), loop}, found);
}

// The first among equals. A condition that no option meets is ignored.
Ref option_with_most(Context& context, Scope& scope, const Syntax& call, int sign) {
  Builder& build = context.build;
  const OpenOptions& options = *scope.choice->options;
  const bool is_sifted = call.parts.size() > 1;
  Refs steps;
  const Ref sifts = is_sifted ? build.hold(any_option_where(context, scope, call.parts[1]), steps) : nullptr;
  const Ref found = build.local(Type::flag);
  const Ref best = build.local(Type::number);
  const Ref record = build.local(Type::number);
  steps.insert(steps.end(), {build.declare(found, build.flag(false)), build.declare(best, build.constant(0)),
                             build.declare(record, build.constant(0))});
  steps.push_back(options.each([&](Ref code, Ref option) {
    Refs body;
    const Ref amount = ask_of_option(context, scope, option, call.parts[0], Type::number);
    const Ref score = build.hold(build.arithmetic(Node::Kind::multiply, amount, build.constant(sign), &call), body);
    body.push_back(build.when(build.negation(build.both(found, build.at_most(score, record))),
                              build.sequence({build.assign(best, code), build.assign(record, score),
                                              build.assign(found, build.flag(true))})));
    const Ref fits = is_sifted ? build.either(build.negation(sifts),
                                              ask_of_option(context, scope, option, call.parts[1], Type::flag))
                               : build.flag(true);
    return build.when(fits, build.sequence(std::move(body)));
  }));
  return build.after(std::move(steps), options.value_of(best));
}

Ref bind_script_word(Context& context, Scope& scope, const Syntax& call) {
  const ChoiceView& view = *scope.choice;
  const std::string& word = call.word;
  if (word == "random_option" && call.parts.empty()) {
    Refs steps;
    const Ref code = context.build.hold(view.options->at_random(view.plain.self, view.setting->stream), steps);
    return context.build.after(std::move(steps), view.options->value_of(code));
  }
  if (call.parts.empty()) return nullptr;
  if (word == "can") {
    check_arguments(call, 1, 1, "can(option)");
    return view.options->has(view.options->code_of(scope, call.parts[0], true));
  }
  if (word == "any_option") {
    check_arguments(call, 1, 1, "any_option(condition), where 'it' is each option");
    return any_option_where(context, scope, call.parts[0]);
  }
  if (word != "option_with_least" && word != "option_with_most") return nullptr;
  check_arguments(call, 1, 2, fmt::format("{0}(formula) or {0}(formula, condition), where 'it' is each option", word));
  return option_with_most(context, scope, call, word == "option_with_most" ? 1 : -1);
}

// Each branch is checked by itself, so that an error points at it.
Ref scripted_code(Context& context, Scope& scope, const Syntax& syntax) {
  if (syntax.kind != Syntax::Kind::conditional) return scope.choice->options->code_of(scope, syntax, true);
  const Ref condition = bind_as(context, scope, syntax.parts[0], Type::flag);
  return context.build.choose(
      {condition, scripted_code(context, scope, syntax.parts[1]), scripted_code(context, scope, syntax.parts[2])});
}

}  // namespace

Ref with_stand_in(Context& context, Ref member) {
  StandIn* stand_in = context.choices.stand_in;
  const Entities& entities = context.code.entities;
  const bool is_side = member->type == Type::side;
  if (stand_in == nullptr || member->somebody || (!is_side && (member->type != Type::figure || entities.figures == 0)))
    return member;
  Builder& build = context.build;
  stand_in->is_used = true;
  const Ref held = build.local(member->type, nullptr, true);
  const Ref replace = build.sequence({build.assign(stand_in->flag, build.flag(true)),
                                      build.assign(held, build.member(is_side ? entities.side(0) : 0, member->type))});
  return build.after({build.declare(held, member), build.when(build.equal(held, nobody(context)), replace)}, held);
}

Ref bind_seen(Context& context, Scope scope, const Syntax& formula) {
  const Observing observing(context);
  const Ref value = unless_nobody(
      context,
      [&] {
        const bool is_condition = formula.is_bare_name() && scope.find(formula.word) == nullptr &&
                                  !context.names.has(formula.word) && context.names.labels.declared(formula.word) != 0;
        const Ref plain = bind(context, scope, formula, is_condition ? Want::condition : Want::anything);
        if ((plain->type < Type::number || plain->type > Type::side) && plain->type != Type::area) {
          refuse(formula,
                 fmt::format("a player sees numbers, conditions, labels, figures, sides and areas, but this is {}",
                             type_name(plain->type)));
        }
        return plain;
      },
      [&](Ref held) { return blank_like(context, held); });
  if (!value->pure) {
    refuse(formula,
           "what a player sees cannot throw dice or change the game; do that before the choice, and keep the "
           "result in an attribute");
  }
  return value;
}

bool asks_about_option(const Choice& choice, std::size_t sight) {
  std::vector<std::string_view> names{"it"};
  for (std::size_t earlier = 0; earlier < sight; ++earlier) {
    const Choice::Sight& other = (*choice.sees)[earlier];
    if (uses_freely(tree(other.is), names)) names.emplace_back(other.name);
  }
  return uses_freely(tree((*choice.sees)[sight].is), names);
}

Ref bind_sight(Context& context, const ChoiceView& view, std::size_t sight, Ref it) {
  const ChoiceView earlier{.choice = view.choice, .setting = view.setting, .plain = view.plain, .sights = sight};
  Scope scope = view.plain;
  scope.choice = &earlier;
  if (it != nullptr) scope.names.push_back({"it", it});
  return bind_seen(context, std::move(scope), tree((*view.choice->sees)[sight].is));
}

Ref bind_choice_word(Context& context, Scope& scope, const Syntax& name, Want want) {
  if (scope.choice == nullptr || !name.who.empty()) return nullptr;
  if (name.parts.empty()) {
    if (const Ref sight = bind_sight_name(context, scope, name, want)) return sight;
  }
  const Names& names = context.names;
  const bool is_taken =
      names.has(name.word) || names.actions.find(name.word) != nullptr ||
      (name.parts.empty() && (scope.find(name.word) != nullptr || names.labels.declared(name.word) != 0));
  return scope.choice->options == nullptr || is_taken ? nullptr : bind_script_word(context, scope, name);
}

std::vector<std::string> choice_words(const ChoiceView& view) {
  std::vector<std::string> words;
  if (view.options != nullptr) words = {"can", "any_option", "option_with_least", "option_with_most", "random_option"};
  for (std::size_t sight = 0; sight < view.sights; ++sight) words.push_back((*view.choice->sees)[sight].name);
  return words;
}

Ref bind_script(Context& context, const ChoiceView& view, const Formula& script, bool lenient) {
  const ForNow<bool> in_script(context.choices.in_script, true);
  Scope scope = view.plain;
  scope.choice = &view;
  const auto code = [&] { return scripted_code(context, scope, tree(script)); };
  const auto none = [&](Ref /*code*/) { return context.build.constant(-largest_number); };
  return view.options->settled(lenient ? unless_nobody(context, code, none) : code());
}

}  // namespace sandtable::rules
