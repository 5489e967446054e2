#include "rules/compile/bind/question.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "rules/book/band.hpp"
#include "rules/compile/bind/bind.hpp"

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

}  // namespace

void bind_question(Context& context, const Question& question, std::vector<Formula>& kept) {
  Builder& build = context.build;
  context.question = true;
  context.code.step_limit = 1'000'000;
  Scope scope{.self = bind_asker(context, question.figure), .rule = "odds"};
  Refs steps;
  for (const Question::Given& given : question.given) {
    const Syntax& written = tree(kept.emplace_back(parse_formula(given.formula)));
    const Attribute* attribute = context.names.attributes.find(given.name);
    const bool labelled = attribute != nullptr && !attribute->one_of.empty();
    Ref value = bind(context, scope, written, labelled ? Want::label : Want::anything);
    if (attribute != nullptr) value = fit_attribute(context, *attribute, value, written);
    context.given.push_back({given.name, build.hold(value, steps)});
  }
  const Syntax& subject = tree(kept.emplace_back(parse_formula(question.subject)));
  Split split{
      .name = "outcome", .identity = "outcome", .place = subject.place(), .splits_divisor = false, .shares = true};
  const Ref outcome = bind_outcome(context, subject, scope, steps, split);
  split.value = [held = build.hold(outcome, steps)](Scope&) { return held; };
  const int measure = context.counters.add_measure(
      {.kind = MeasureInfo::Kind::share, .name = "odds", .title = "Odds", .per = "game", .percent = true});
  const Tick game{.event = {"game", {}}};
  context.counters.add_series(context, measure, game, game, {split});
  const Ref halt = build.command(op::halt{}, Type::nothing, {build.constant(0)});
  steps.insert(steps.end(), {raise(context, scope, "game"), halt});
  context.procedures = {{.body = build.sequence(std::move(steps))}, {.body = halt}};
  context.closing = 1;
}

}  // namespace sandtable::rules
