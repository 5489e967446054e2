#include "rules/compile/program.hpp"

#include "rules/compile/bind/cards.hpp"
#include "rules/compile/bind/choices.hpp"
#include "rules/compile/bind/deployment.hpp"
#include "rules/compile/bind/game.hpp"
#include "rules/compile/bind/measures.hpp"
#include "rules/compile/bind/pools.hpp"
#include "rules/compile/bind/question.hpp"
#include "rules/compile/emit/link.hpp"
#include "rules/compile/muster.hpp"

namespace sandtable::rules {
namespace {

void throw_any_errors(Context& context) {
  if (context.errors.empty()) return;
  std::ranges::stable_sort(context.errors, {}, [](const Diagnostic& error) {
    return std::pair(error.place.source ? std::string_view(error.place.source->name) : "", error.place.offset);
  });
  throw BadInput(std::move(context.errors));
}

Program begin_program(Context& context, const Rulebook& written) {
  Program program{.title = context.book.title, .turn_name = context.book.turn.name};
  context.report(context.names.clashes());
  throw_any_errors(context);
  note_numbered_figures(context, written);
  declare_dice(context);
  deploy(context, program);
  lay_out_cards(context, program);
  use_figure_counts(context, written);
  return program;
}

// A step that failed to bind hides what it uses, so these are asked only of rules with no other error.
void check_what_is_unused(Context& context, Program& program) {
  context.report(context.events.never_raised());
  context.report(context.names.labels.idle_comparisons());
  for (const Diagnostics& found : {context.names.unread(true), context.profiles.unread(true)}) {
    for (const Diagnostic& unread : found)
      (unread.severity == Severity::error ? context.errors : program.warnings).push_back(unread);
  }
  context.report(context.names.unread(false));
  context.report(context.profiles.unread(false));
}

void name_words(Context& context) {
  Code& code = context.code;
  const auto name = [&](const Slot& slot, std::string text) {
    code.word_names[slot.offset + (slot.of == Owner::side ? code.entities.nobody() : 0)] = std::move(text);
  };
  name({}, "side");
  name({.offset = code.words.turn}, "turn");
  name({.offset = code.words.winner}, "winner");
  name({.offset = code.words.decided}, "decided");
  name(context.beaten, "beaten");
  for (std::size_t index = 0; index < context.attributes.size(); ++index)
    name(context.attributes[index], context.book.attributes[index].name);
  for (std::size_t index = 0; index < context.episodes.size(); ++index)
    name({.offset = context.episodes[index].depth}, context.book.episodes[index].name);
  for (const auto& [measure, slot] : context.running_totals) name(slot, measure);
}

Program finish_program(Context& context, Program program, OwnCounters own, bool optimise = true) {
  throw_any_errors(context);
  settle_card_kinds(context, program);
  program.plan = context.counters.plan();
  program.events = context.events.signatures();
  program.remarks = std::move(context.remarks);
  program.warnings.insert(program.warnings.end(), context.warnings.begin(), context.warnings.end());
  Diagnostics gaps = context.warnings;
  for (Diagnostic& gap : context.idle_gaps) add_once(gaps, std::move(gap));
  program.idle_gaps.assign(gaps.begin() + std::ssize(context.warnings), gaps.end());
  program.observed_tables.assign(context.observed_tables.begin(), context.observed_tables.end());
  link({&context.procedures, context.closing, context.counters.layouts(), context.build.locals(), own.dice, own.limit,
        optimise},
       context.code);
  name_words(context);
  context.code.data = context.build.data();
  context.code.labels = context.names.labels.names();
  program.code = std::make_shared<const Code>(std::move(context.code));
  return program;
}

Program bind_program(Context& context, const Rulebook& written, const Formula& probe, const CompileOptions& options,
                     OwnCounters& own) {
  Program program = begin_program(context, written);
  prepare_choices(context, program, options.open_sides);
  own = plan_measures(context);
  plan_choice_counts(context);
  bind_game(context, probe ? &tree(probe) : nullptr);
  throw_any_errors(context);
  finish_choices(context, program);
  return program;
}

ChoiceSurvey survey_choices(const Rulebook& fielded, const Rulebook& written) {
  Context context(fielded, false);
  OwnCounters own;
  bind_program(context, written, {}, {}, own);
  context.report(context.names.labels.idle_comparisons());
  throw_any_errors(context);
  return std::move(context.choices.found);
}

}  // namespace

Program compile(const Rulebook& book, const CompileOptions& options) {
  const Formula probe = options.probe ? parse_formula(*options.probe) : Formula();
  const std::optional<Rulebook> fielded = mustered(book);
  Context context(fielded ? *fielded : book, options.narrate);
  std::optional<ChoiceSurvey> survey;
  if (!book.choices.empty() && (!book.strategies.empty() || !options.open_sides.empty()))
    context.choices.survey = &survey.emplace(survey_choices(context.book, book));
  OwnCounters own;
  Program program = bind_program(context, book, probe, options, own);
  check_what_is_unused(context, program);
  return finish_program(context, std::move(program), own, options.optimise);
}

Program compile_question(const Rulebook& book, const Question& question) {
  std::vector<Formula> formulas;
  const std::optional<Rulebook> fielded = mustered(book);
  Context context(fielded ? *fielded : book, false);
  Program program = begin_program(context, book);
  prepare_choices(context, program, {});
  const OwnCounters own{context.counters.bare_counter(), context.counters.bare_counter()};
  bind_question(context, question, formulas);
  return finish_program(context, std::move(program), own);
}

}  // namespace sandtable::rules
