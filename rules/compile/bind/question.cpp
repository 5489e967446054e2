#include "rules/compile/bind/question.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "rules/book/band.hpp"
#include "rules/compile/bind/bind.hpp"
#include "rules/compile/bind/giving.hpp"

namespace sandtable::rules {
namespace {

Ref bind_asker(Context& context, const std::string& name) {
  if (name.empty())
    return context.code.entities.figures > 0 ? context.build.member(0, Type::figure) : the_game(context);
  const auto found = context.names.figures.find(name);
  if (found != context.names.figures.end() && found->second >= 0)
    return context.build.member(found->second, Type::figure);
  std::vector<std::string> fielded;
  for (const Side& side : context.book.sides) {
    for (int index = 0; index < side.count; ++index) fielded.push_back(side.figures[index].name);
  }
  throw BadInput(fmt::format("no figure named '{}' is fielded{}", name, suggestion(name, fielded)));
}

// Arguments that were not given are guessed to be the nearest enemy, which is what most are.
Ref ask_rule(Context& context, const Rule& rule, Scope scope, Refs& steps, const std::function<Ref(Scope)>& ask) {
  Builder& build = context.build;
  std::vector<std::string> guessed;
  for (const std::string& argument : rule.arguments) {
    if (std::ranges::find(context.given, argument, &Binding::name) != context.given.end()) continue;
    Ref enemy = nobody(context);
    if (scope.self->type == Type::figure) {
      enemy = build.hold(build.query(op::nearest{}, Type::figure,
                                     {base_group(context, BaseGroup::enemies, scope.self, steps), scope.self}),
                         steps);
    }
    scope.names.push_back({argument, enemy});
    guessed.push_back(argument);
  }
  const Ref answer = context.attempt([&] { return ask(scope); });
  if (context.errors.empty()) return answer;
  for (const std::string& argument : guessed) {
    const auto misused = [&](const Diagnostic& error) {
      return error.message.find("'" + argument + "' is a figure") != std::string::npos;
    };
    if (std::ranges::any_of(context.errors, misused)) {
      throw BadInput(fmt::format("'{0}' needs a value for '{1}'; give one, as in --set {1}=1 or --vary {1}=1:3",
                                 rule.name, argument));
    }
  }
  throw BadInput(context.errors);
}

// Its rows only repeat the throw or the key, so the question is about what is in its cells.
bool is_results_table(const Table& table) {
  return std::ranges::all_of(table.rows, [&](const Row& row) {
    return !row.gives.empty() && (!table.dice || (!row.bands.empty() && parse_band(row.name)));
  });
}

Ref bind_outcome(Context& context, const Syntax& subject, Scope& scope, Refs& steps, const Split& split) {
  Builder& build = context.build;
  LabelTable& labels = context.names.labels;
  if (const Test* test = subject.is_bare_name() ? context.names.tests.find(subject.word) : nullptr) {
    context.counters.preset(split, Axis::Kind::label, {"passed", "failed"});
    const Ref passed = ask_rule(context, *test, scope, steps,
                                [&](Scope inner) { return take_test(context, *test, std::move(inner)); });
    return build.choose({passed, build.label(labels.produce("passed")), build.label(labels.produce("failed"))});
  }
  if (const Table* table = subject.is_bare_name() ? context.names.tables.find(subject.word) : nullptr) {
    const TableAnswer answer = is_results_table(*table) ? TableAnswer::result : TableAnswer::row;
    if (answer == TableAnswer::row) {
      std::vector<std::string> rows;
      for (const Row& row : table->rows) rows.push_back(row.name);
      context.counters.preset(split, Axis::Kind::label, std::move(rows));
    }
    return ask_rule(context, *table, scope, steps,
                    [&](Scope inner) { return consult_table(context, *table, table->name, std::move(inner), answer); });
  }
  return somebody(context, bind(context, scope, subject), subject);
}

// Locals belong to one procedure, so what actions may need is put in the game's memory.
Ref remembered(Context& context, Ref value, Refs& steps) {
  Builder& build = context.build;
  if (value->is_constant() || value->type > Type::side) return build.hold(value, steps);
  const int word = context.allocate(Owner::game).offset;
  steps.push_back(build.set_word(word, value));
  Node read = *build.load(word, build.constant(0), value->type, value->labels);
  read.somebody = value->somebody;
  return build.make(std::move(read));
}

const Action* action_asked_about(const Context& context, const Syntax& subject) {
  const Names& names = context.names;
  const bool is_other = names.tests.find(subject.word) != nullptr || names.tables.find(subject.word) != nullptr ||
                        names.has(subject.word);
  return subject.is_bare_name() && !is_other ? names.actions.find(subject.word) : nullptr;
}

struct Answer {
  Ref value = nullptr;
  Ref if_game_ends = nullptr;  // steps that make `value` hold if the action ends the game; null if none can
};

Answer ask_action(Context& context, const Action& action, const Syntax& subject, const Syntax* after, bool as_loss,
                  const Scope& asker, Refs& steps) {
  Builder& build = context.build;
  Answer answer;
  ask_rule(context, action, asker, steps, [&](Scope scope) {
    for (Binding& guessed : scope.names) guessed.value = remembered(context, guessed.value, steps);
    for (const Binding& given : context.given) {
      if (std::ranges::count(action.arguments, given.name) > 0) scope.names.push_back(given);
    }
    scope.rule = action.name;
    const Ref before = as_loss ? remembered(context, bind_as(context, scope, *after, Type::number), steps) : nullptr;
    Ref value = take_action(context, action, scope, subject);
    if (after != nullptr) {
      steps.push_back(value);
      value = somebody(context, bind(context, scope, *after), *after);
      if (as_loss) value = build.arithmetic(Node::Kind::subtract, before, value, after);
    } else if (value->type == Type::nothing) {
      refuse(subject, fmt::format("'{}' gives no value; end it with 'give', or say what to ask once it is done, as in "
                                  "--after 'target.wounds'",
                                  action.name));
    }
    Refs asking;
    answer.value = remembered(context, somebody(context, value, subject), asking);
    steps.insert(steps.end(), asking.begin(), asking.end());
    if (after != nullptr) answer.if_game_ends = build.sequence(std::move(asking));
    if (after == nullptr && value->type <= Type::flag) answer.if_game_ends = build.nothing();
    bind_pending(context);
    return answer.value;
  });
  return answer;
}

}  // namespace

void bind_question(Context& context, const Question& question, std::vector<Formula>& kept) {
  Builder& build = context.build;
  const Syntax& subject = tree(kept.emplace_back(parse_formula(question.subject)));
  const Action* action = action_asked_about(context, subject);
  const auto gives = [&](const Action& one) { return gives_a_value(context, one); };
  const bool may_act = action != nullptr || std::ranges::any_of(context.book.actions, gives);
  // An action is played in full, with its triggers and the steps of its tables' rows.
  context.question = action == nullptr && !any_syntax(subject, [&](const Syntax& one) {
                       return one.kind == Syntax::Kind::name && (&one != &subject || !one.is_bare_name()) &&
                              find_giver(context, one) != nullptr;
                     });
  context.procedures = {{}, {}, {}};
  context.closing = 1;
  context.ending = 2;
  if (may_act) plan_episodes(context);
  if (!context.question) listen_for_triggers(context);
  if (question.after && action == nullptr) refuse(subject, "--after needs the name of an action here");
  context.code.step_limit = 1'000'000;
  Scope scope{.self = bind_asker(context, question.figure), .rule = "odds"};
  Refs steps;
  for (const Question::Given& given : question.given) {
    const Syntax& written = tree(kept.emplace_back(parse_formula(given.formula)));
    const Attribute* attribute = context.names.attributes.find(given.name);
    const bool labelled = attribute != nullptr && !attribute->one_of.empty();
    Ref value = bind(context, scope, written, labelled ? Want::label : Want::anything);
    if (attribute != nullptr) value = fit_attribute(context, *attribute, value, written);
    context.given.push_back({given.name, may_act ? remembered(context, value, steps) : build.hold(value, steps)});
  }
  Split split{
      .name = "outcome", .identity = "outcome", .place = subject.place(), .splits_divisor = false, .shares = true};
  const Syntax* after = question.after ? &tree(kept.emplace_back(parse_formula(*question.after))) : nullptr;
  const Answer answer = action != nullptr
                            ? ask_action(context, *action, subject, after, question.as_loss, scope, steps)
                            : Answer{build.hold(bind_outcome(context, subject, scope, steps, split), steps)};
  split.value = [answer](Scope&) { return answer.value; };
  const int measure = context.counters.add_measure(
      {.kind = MeasureInfo::Kind::share, .name = "odds", .title = "Odds", .per = "game", .percent = true});
  const Tick game{.event = {"game", {}}};
  context.counters.add_series(context, measure, game, game, {split});
  const Ref halt = build.command(op::halt{}, Type::nothing, {build.constant(0)});
  steps.insert(steps.end(), {raise(context, scope, "game"), halt});
  context.procedures[0].body = build.sequence(std::move(steps));
  context.procedures[context.closing].body = halt;
  context.procedures[context.ending].body =
      answer.if_game_ends == nullptr ? halt
                                     : build.sequence({answer.if_game_ends, raise(context, scope, "game"), halt});
  bind_pending(context);
}

}  // namespace sandtable::rules
