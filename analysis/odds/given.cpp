#include "analysis/odds/given.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/odds/figures_asked.hpp"
#include "rules/book/read/values.hpp"
#include "rules/compile/muster.hpp"
#include "rules/formula/syntax.hpp"
#include "rules/text/cell.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::analysis {
namespace {

void add_names_in(const rules::Syntax& syntax, std::vector<std::string>& names) {
  if (syntax.is_bare_name()) names.push_back(syntax.word);
  for (const rules::Syntax& part : syntax.parts) add_names_in(part, names);
}

// A bare name is most likely meant for a test or a table, or is a scenario with no throw after it.
void check_subject(const rules::Rulebook& book, const rules::Syntax& subject) {
  std::vector<std::string> names;
  for (const rules::Test& test : book.tests) names.push_back(test.name);
  for (const rules::Table& table : book.tables) names.push_back(table.name);
  if (!subject.is_bare_name() || std::ranges::count(names, subject.word) > 0) return;
  if (std::ranges::count(book.values, subject.word, &rules::Value::name) > 0) return;
  std::vector<std::string> actions;
  for (const rules::Action& action : book.actions) actions.push_back(action.name);
  if (std::ranges::count(actions, subject.word) > 0) return;
  if (names.empty() || (rules::closest(subject.word, names).empty() && !rules::closest(subject.word, actions).empty()))
    names = actions;
  const std::string advice = names.empty()
                                 ? "; give a dice formula, or a scenario and then one of its tests, tables or actions"
                                 : rules::suggestion(subject.word, names);
  throw rules::BadInput(subject.place(),
                        fmt::format("there is no test, table or action {}{}", rules::in_quotes(subject.word), advice));
}

std::vector<std::string> readable_names(const rules::Rulebook& book, const rules::Syntax& subject) {
  std::vector<std::string> names{"range", "walk"};
  add_names_in(subject, names);
  const auto add_arguments = [&](const rules::Rule& rule) {
    if (rule.name == subject.word) names.insert(names.end(), rule.arguments.begin(), rule.arguments.end());
  };
  std::ranges::for_each(book.tests, add_arguments);
  std::ranges::for_each(book.tables, add_arguments);
  std::ranges::for_each(book.actions, add_arguments);
  for (const rules::Attribute& attribute : book.attributes) names.push_back(attribute.name);
  for (const rules::Value& value : book.values) names.push_back(value.name);
  for (const rules::Param& param : book.params) names.push_back(param.name);
  return names;
}

bool is_figure_name(const rules::Rulebook& book, const std::string& name) {
  const std::optional<rules::Rulebook> fielded = rules::mustered(book);
  return std::ranges::any_of((fielded ? *fielded : book).sides, [&](const rules::Side& side) {
    return std::ranges::count(side.figures, name, &rules::Figure::name) > 0;
  });
}

// A label or a figure's name may have spaces, but a formula must quote such a one.
rules::Text given_formula(const rules::Rulebook& book, const rules::Setting& given) {
  rules::Text text = rules::typed_text(given.option, given.value);
  const auto attribute = std::ranges::find(book.attributes, given.name, &rules::Attribute::name);
  const std::string* label =
      attribute == book.attributes.end() ? nullptr : rules::find_label(attribute->one_of, text.value);
  if (label != nullptr) return rules::label_formula(*label, text.place).text();
  if (!rules::is_formula(text.value) && is_figure_name(book, text.value)) {
    return rules::label_formula(text.value, text.place).text();
  }
  rules::refuse_grouped_digits(text);
  return text;
}

}  // namespace

PosedQuestion pose(const rules::Rulebook& book, rules::Question question, const std::vector<rules::Setting>& values) {
  const rules::Formula subject = rules::parse_formula(question.subject);
  check_subject(book, rules::tree(subject));
  const std::vector<std::string> readable = readable_names(book, rules::tree(subject));
  std::vector<rules::Setting> settings;
  FiguresAsked figures(book, rules::tree(subject), values);
  for (const rules::Setting& one : values) {
    const std::string name = rules::in_quotes(one.name);
    if (std::ranges::count(values, one.name, &rules::Setting::name) > 1) {
      throw rules::BadInput(fmt::format("{}: {} is given a value twice", one.option, name));
    }
    if (figures.takes(one)) continue;
    if (one.name.find('.') != std::string::npos || std::ranges::count(book.params, one.name, &rules::Param::name) > 0) {
      settings.push_back(one);
    } else if (std::ranges::count(readable, one.name) > 0) {
      question.given.push_back({one.name, given_formula(book, one)});
    } else {
      throw rules::BadInput(
          fmt::format("{}: the throw has no use for {}{}", one.option, name, rules::suggestion(one.name, readable)));
    }
  }
  PosedQuestion posed{rules::with_settings(book, settings), std::move(question)};
  figures.apply(posed.book, posed.question);
  return posed;
}

}  // namespace sandtable::analysis
