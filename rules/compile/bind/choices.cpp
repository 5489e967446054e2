// Making a choice: who is asked, in what order, and what follows from the option taken.
#include "rules/compile/bind/choices.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "rules/compile/bind/profiles.hpp"

namespace sandtable::rules {
namespace {

// Of those known so far, keeps the names that are also here, as the same type.
void keep_common_names(const Context& context, Scope scope, const Bindings& locals, ChoiceFacts& facts) {
  std::vector<NamedValue> here;
  for (const Binding& local : locals) {
    const Binding* usable = scope.find(local.name);
    if (usable == nullptr || usable->value != local.value || local.kept != nullptr) continue;
    NamedValue& named = here.emplace_back();
    named.name = local.name;
    named.type = local.value->type;
    if (local.value->labels != nullptr) named.labels = context.names.labels.names(*local.value->labels);
  }
  if (!facts.info.is_used) facts.named = here;
  std::erase_if(facts.named, [&](const NamedValue& known) {
    const auto same = std::ranges::find(here, known.name, &NamedValue::name);
    return same == here.end() || same->type != known.type;
  });
  for (NamedValue& known : facts.named) {
    for (const std::string& label : std::ranges::find(here, known.name, &NamedValue::name)->labels) {
      if (std::ranges::count(known.labels, label) == 0) known.labels.push_back(label);
    }
  }
}

class ChoiceUse {
 public:
  ChoiceUse(Context& context, const Choice& choice, const Syntax& use)
      : context_(&context),
        build_(&context.build),
        choice_(&choice),
        use_(&use),
        number_(context.names.choices.index(choice)),
        setting_(&context.choices.settings[number_]) {}

  Ref bind_at(Scope& site) {
    Refs steps;
    // Dice are those of the rule that says `choose`, so that moving its steps into a choice changes no game.
    own_ = {.self = bind_who(*context_, site, *use_, steps), .rule = site.rule};
    if (own_.self == nullptr)
      refuse(*use_, R"(nothing can be chosen before play; choose in a "set_up" phase of the turn)");
    own_.names = bind_arguments(*context_, site, *use_, *choice_, steps);
    const Unfolding guard(*context_, *choice_, *use_);
    locals_ = names_in_use(site, *use_, *choice_);
    locals_.insert(locals_.end(), own_.names.begin(), own_.names.end());
    view_ = {
        .choice = choice_, .setting = setting_, .plain = own_, .sights = choice_->sees ? choice_->sees->size() : 0};
    lend_names(*context_, site, view_.plain.names);
    find_chooser(steps);

    OpenOptions options(*context_, view_.plain, *choice_, steps);
    options.ban(setting_->bans, side_, steps);
    view_.options = &options;
    if (context_->choices.survey == nullptr) survey();
    code_ = build_->local(Type::number);
    steps.push_back(build_->declare(code_, build_->constant(0)));
    steps.push_back(build_->when(options.any(), build_->sequence({decide(), count(), narration(), follow()})));
    Node result = *build_->after(std::move(steps), options.result(code_));
    result.pure = false;
    return build_->make(std::move(result));
  }

 private:
  [[nodiscard]] const OpenOptions& options() const { return *view_.options; }

  void find_chooser(Refs& steps) {
    const Entities& entities = context_->code.entities;
    if (choice_->by) {
      const Syntax& written = tree(choice_->by);
      const Ref who = bind(*context_, view_.plain, written);
      if (who->type != Type::figure && who->type != Type::side)
        refuse(written,
               fmt::format("expected a figure or a side, but '{}' is {}", written.spelling(), type_name(who->type)));
      own_.self = build_->hold(somebody(*context_, who, written), steps);
    }
    if (own_.self->type == Type::game && entities.sides == 1) own_.self = build_->member(entities.side(0), Type::side);
    if (own_.self->type == Type::game) {
      refuse(*use_, entities.sides == 0 ? R"(a choice needs somebody to make it; give the scenario "sides")"
                                        : fmt::format("no side is acting here; say who chooses, as in '{} chooses {}'",
                                                      context_->book.sides[0].name, choice_->name));
    }
    view_.plain.self = own_.self;
    side_ = build_->hold(build_->plus(side_of(*context_, own_.self), -entities.side(0)), steps);
  }

  void survey() {
    ChoiceFacts& facts = context_->choices.found.choices[number_];
    if (facts.info.is_used && (facts.option != options().type() || facts.info.options != options().names()))
      refuse(*use_,
             fmt::format("'{}' is among other things here than at another 'choose'; make two choices", choice_->name));
    keep_common_names(*context_, view_.plain, locals_, facts);
    facts.info.is_used = true;
    facts.info.among = options().among();
    facts.info.options = options().names();
    facts.option = options().type();
    if (options().profiles() != nullptr) facts.profiles = options().profiles()->name;
    if (own_.self->type == Type::side) facts.chooser = Type::side;
    if (std::ranges::count(facts.sites, use_) == 0) facts.sites.push_back(use_);
    facts.most_options = std::max(facts.most_options, options().most());
    if (!choice_->sees) facts.most_locals = std::max(facts.most_locals, words_of_locals(*context_, locals_));
    survey_sights(*context_, view_, facts);
  }

  // One of the numbers, by the plan that the chooser's side follows.
  Ref by_plan(const std::vector<int>& numbers) {
    if (std::ranges::count(numbers, numbers[0]) == std::ssize(numbers)) return build_->constant(numbers[0]);
    return build_->lookup(numbers, 0, build_->load(*context_->choices.plan_words, side_of(*context_, own_.self)));
  }

  Ref code_by(const WayToChoose& way) {
    if (way.at_random || (way.script == nullptr && !choice_->script))
      return options().at_random(own_.self, setting_->stream);
    ChoiceView view = view_;
    if (way.script != nullptr) view.plain.rule = setting_->stream;
    const Ref code = context_->attempt([&] {
      return bind_script(*context_, view, way.script != nullptr ? *way.script : choice_->script, way.script != nullptr);
    });
    return code != nullptr ? code : build_->constant(0);
  }

  // The code that is taken when neither a caller nor a policy has answered.
  Ref unasked_code() {
    Refs codes{code_by({})};
    std::vector<int> by_way;
    int random = 0;
    for (const WayToChoose& way : setting_->ways) {
      const bool is_new = way.script != nullptr || (way.at_random && random == 0);
      if (is_new && way.at_random) random = static_cast<int>(codes.size());
      if (is_new) codes.push_back(code_by(way));
      const int own = way.script != nullptr ? static_cast<int>(codes.size()) - 1 : 0;
      by_way.push_back(way.at_random ? random : own);
    }
    return by_way.empty() ? codes[0] : build_->cases(by_plan(by_way), codes);
  }

  // Where a table is sure, sets the code, and leaves `place` neither unanswered nor a place.
  Ref take_if_sure(Ref place) {
    const Refs picks = take_sure_picks(*context_, view_, *use_, locals_, [&](Ref code) {
      return build_->sequence(
          {build_->assign(code_, code), build_->assign(place, build_->constant(follow_script - 1))});
    });
    if (picks.empty()) return build_->nothing();
    std::vector<int> plans(picks.size());
    std::iota(plans.begin(), plans.end(), 0);
    return build_->cases(by_plan(plans), picks);
  }

  // Of the option at that place in the menu.
  Ref code_at(Ref place) {
    const std::optional<int> least = options().first_if_fixed();
    return least ? build_->plus(place, *least) : build_->load(context_->code.menus.choices[number_].options, place);
  }

  // Whether nobody who is asked can leave the choice to the script.
  [[nodiscard]] bool is_always_answered() const {
    const auto answers = [&](const WayToChoose& way) {
      return way.policy < 0 || context_->code.menus.policies[way.policy]->quick_network() != nullptr;
    };
    return context_->choices.open_sides.empty() && std::ranges::all_of(setting_->ways, answers);
  }

  Ref decide() {
    const ChoiceState& state = context_->choices;
    const Ref unasked = build_->assign(code_, unasked_code());
    std::vector<int> policies;
    bool reads_script = !state.open_sides.empty();
    for (const WayToChoose& way : setting_->ways) {
      policies.push_back(way.policy);
      reads_script = reads_script || (way.policy >= 0 && context_->code.menus.policies[way.policy]->reads_script());
    }
    Refs steps;
    const Ref policy = build_->hold(policies.empty() ? build_->constant(-1) : by_plan(policies), steps);
    const Ref has_policy = build_->between(policy, 0, largest_number);
    const Ref is_open = state.open_sides.empty() ? build_->flag(false)
                                                 : build_->between(build_->lookup(state.open_sides, 0, side_), 1, 1);
    const Ref is_asked = build_->either(is_open, has_policy);
    if (is_asked->is_constant() && is_asked->value() == 0) return unasked;

    const int stream = context_->throw_kind(setting_->stream);
    const Ref consult =
        build_->command(op::consult{.stream = stream, .choice = number_}, Type::number, {own_.self, policy});
    const Ref menu = fill_menu(*context_, view_, *use_, locals_, side_, reads_script);
    const Ref has_choice = build_->both(is_asked, build_->between(options().count(), 2, largest_number));
    if (is_always_answered()) {
      Refs consulting{menu};
      consulting.push_back(build_->assign(code_, code_at(build_->hold(consult, consulting))));
      steps.push_back(build_->choose({has_choice, build_->sequence(std::move(consulting)), unasked}));
      return build_->sequence(std::move(steps));
    }
    const Ref place = build_->local(Type::number);
    const Ref is_watched = build_->local(Type::flag);
    const Ref unanswered = build_->between(place, follow_script, follow_script);
    const Ref ask = build_->command(op::ask{.stream = stream, .choice = number_}, Type::number, {own_.self});
    // A sure pick needs no menu, but a caller is asked first. Either way it uses none of the stream.
    const Ref sure = take_if_sure(place);
    const bool has_caller = !state.open_sides.empty();
    const Ref asking = build_->sequence(
        {menu,
         build_->when(is_open, build_->sequence({build_->assign(place, ask), build_->assign(is_watched, unanswered)})),
         build_->when(build_->both(build_->flag(has_caller), unanswered), sure),
         build_->when(build_->both(has_policy, unanswered), build_->assign(place, consult))});
    const Ref answering = has_caller ? asking : build_->sequence({sure, build_->when(unanswered, asking)});
    const Ref tell = build_->command(op::tell{.choice = number_}, Type::nothing, {code_});
    steps.insert(steps.end(), {build_->declare(place, build_->constant(follow_script)),
                               build_->declare(is_watched, build_->flag(false)), build_->when(has_choice, answering),
                               build_->choose({unanswered, unasked,
                                               build_->when(build_->between(place, 0, largest_number),
                                                            build_->assign(code_, code_at(place)))}),
                               build_->when(build_->both(build_->flag(has_caller), is_watched), tell)});
    return build_->sequence(std::move(steps));
  }

  Ref count() {
    if (!context_->choices.is_counted) return build_->nothing();
    const auto add = [&](int counter, Refs parts) {
      return build_->effect(Node::Kind::count, counter, std::move(parts), use_);
    };
    const Ref one = build_->constant(1);
    const Ref offered = options().among() == ChoiceInfo::Among::figures
                            ? add(setting_->open, {options().count(), side_})
                            : options().each([&](Ref code, Ref /*value*/) {
                                return add(setting_->offered, {one, side_, code});
                              });
    return build_->sequence({add(setting_->made, {one, side_}), add(setting_->taken, {one, side_, code_}), offered});
  }

  Ref narration() {
    if (!context_->narrate) return build_->nothing();
    const Ref declined = options().each([&](Ref code, Ref value) {
      return build_->when(build_->negation(build_->equal(code, code_)),
                          note(*context_, own_, {.kind = NoteKind::option}, {value}));
    });
    const Note taken{.kind = NoteKind::choice, .name = choice_->name, .quiet = choice_->quiet};
    return build_->sequence({declined, note(*context_, own_, taken, {options().value_of(code_)})});
  }

  // As for a table's row: it is counted, then its steps are taken, and then the triggers answer.
  Ref outcome(Ref value, const Choice::Option* option) {
    using Stage = Listener::Stage;
    const std::string& event = setting_->event;
    const std::string own_event = option != nullptr ? event + "." + option->name : "";
    Scope scope = own_;
    scope.names.insert(scope.names.begin(), {"option", value});
    Refs steps;
    for (const Stage stage : {Stage::narrate, Stage::count, Stage::trigger}) {
      if (stage == Stage::trigger && option != nullptr && !option->steps.empty() && !context_->question)
        steps.push_back(call_steps(*context_, option->steps, own_, use_));
      steps.push_back(raise(*context_, scope, event, stage));
      if (option != nullptr) steps.push_back(raise(*context_, scope, own_event, stage));
    }
    return build_->sequence(std::move(steps));
  }

  Ref follow() {
    Refs outcomes;
    for (const Choice::Option& option : choice_->options)
      outcomes.push_back(outcome(options().value_of(build_->constant(static_cast<int>(outcomes.size()))), &option));
    if (std::ranges::any_of(outcomes, [](Ref one) { return !one->parts.empty(); }))
      return build_->cases(code_, std::move(outcomes));
    if (!outcomes.empty() || context_->events.listeners(setting_->event).empty()) return build_->nothing();
    Refs steps;
    const Ref value = build_->hold(options().value_of(code_), steps);
    steps.push_back(outcome(value, nullptr));
    return build_->sequence(std::move(steps));
  }

  Context* context_;
  Builder* build_;
  const Choice* choice_;
  const Syntax* use_;
  int number_;
  const ChoiceSetting* setting_;
  Scope own_;  // the chooser and the arguments
  ChoiceView view_;
  Bindings locals_;
  Ref side_ = nullptr, code_ = nullptr;
};

}  // namespace

Ref bind_choice(Context& context, Scope& scope, const Syntax& syntax) {
  const Choice* choice = context.names.choices.use(syntax.word);
  if (choice == nullptr) {
    const std::string advice =
        context.book.choices.empty()
            ? fmt::format(R"(; add it, as in "choices": {{"{}": {{"options": ["fire", "wait"]}}}})", syntax.word)
            : suggestion(syntax.word, context.names.choices.names());
    refuse(syntax, fmt::format("unknown choice '{}'{}", syntax.word, advice));
  }
  if (context.choices.in_script)
    refuse(syntax, "a script cannot make another choice; make that first, and pass it on as an argument");
  if (context.observing)
    refuse(syntax,
           "nothing can be chosen here, where the game is only looked at; choose in a step, and keep the result");
  return ChoiceUse(context, *choice, syntax).bind_at(scope);
}

Ref without_no_option(Context& context, Ref value, const Syntax& syntax) {
  if (!context.choices.may_be_none.contains(value->labels)) return value;
  Builder& build = context.build;
  Labels labels = *value->labels;
  std::erase(labels, blank_label(context));
  if (labels.empty()) return value;
  Refs steps;
  const Ref held = build.hold(value, steps);
  steps.push_back(build.when(build.equal(held, build.label(blank_label(context))),
                             build.query(op::require_options{}, Type::nothing, {build.constant(0)}, &syntax)));
  const Labels* narrowed = profile_labels(context, std::move(labels), context.profiles.origin(value->labels));
  return build.after(std::move(steps), build.retyped(held, Type::label, narrowed));
}

}  // namespace sandtable::rules
