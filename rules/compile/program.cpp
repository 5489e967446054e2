#include "rules/compile/program.hpp"

#include "rules/compile/bind/deployment.hpp"
#include "rules/compile/bind/game.hpp"
#include "rules/compile/bind/measures.hpp"
#include "rules/compile/bind/question.hpp"
#include "rules/compile/emit/link.hpp"

namespace sandtable::rules {
namespace {

void throw_any_errors(Context& context) {
  if (context.errors.empty()) return;
  std::ranges::stable_sort(context.errors, {}, [](const Diagnostic& error) {
    return std::pair(error.place.source ? std::string_view(error.place.source->name) : "", error.place.offset);
  });
  throw BadInput(std::move(context.errors));
}

Program begin_program(Context& context) {
  Program program{.title = context.book.title, .turn_name = context.book.turn.name};
  context.report(context.names.clashes());
  throw_any_errors(context);
  deploy(context, program);
  return program;
}

// A step that failed to bind hides what it uses, so these are asked only of rules with no other error.
void check_what_is_unused(Context& context, Program& program) {
  context.report(context.events.never_raised());
  context.report(context.names.labels.idle_comparisons());
  for (Diagnostic& unread : context.names.unread(true)) {
    (unread.severity == Severity::error ? context.errors : program.warnings).push_back(std::move(unread));
  }
  context.report(context.names.unread(false));
}

Program finish_program(Context& context, Program program, OwnCounters own) {
  throw_any_errors(context);
  program.plan = context.counters.plan();
  program.events = context.events.signatures();
  program.remarks = std::move(context.remarks);
  link({&context.procedures, context.closing, context.counters.shapes(), context.build.locals(), own.dice, own.limit},
       context.code);
  context.code.data = context.build.data();
  context.code.labels = context.names.labels.names();
  program.code = std::make_shared<const Code>(std::move(context.code));
  return program;
}

}  // namespace

Program compile(const Rulebook& book, const CompileOptions& options) {
  const Formula probe = options.probe ? parse_formula(*options.probe) : Formula();
  Context context(book, options.narrate);
  Program program = begin_program(context);
  const OwnCounters own = plan_measures(context);
  bind_game(context, probe ? &tree(probe) : nullptr);
  throw_any_errors(context);
  check_what_is_unused(context, program);
  return finish_program(context, std::move(program), own);
}

Program compile_question(const Rulebook& book, const Question& question) {
  std::vector<Formula> formulas;
  Context context(book, false);
  Program program = begin_program(context);
  const OwnCounters own{context.counters.bare_counter(), context.counters.bare_counter()};
  bind_question(context, question, formulas);
  return finish_program(context, std::move(program), own);
}

}  // namespace sandtable::rules
