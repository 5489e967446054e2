#include "analysis/odds/figures_asked.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <tuple>
#include <utility>

#include "rules/book/read/values.hpp"
#include "rules/compile/bind/scope.hpp"
#include "rules/compile/muster.hpp"
#include "rules/text/numbers.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::analysis {
namespace {

template <typename Kind>
const Kind* entry_named(const std::vector<Kind>& entries, const std::string& name) {
  const auto found = std::ranges::find(entries, name, &Kind::name);
  return found == entries.end() ? nullptr : &*found;
}

rules::Text figure_formula(const std::string& name) {
  std::string quoted = "'";
  for (const char letter : name) quoted.append(letter == '\'' ? 2 : 1, letter);
  return rules::typed_text("--set", quoted + "'");
}

// The figure that an argument stands for. If it was not given, it is the nearest enemy from now on.
std::string figure_given(const std::vector<rules::FigureInfo>& figures, const rules::FigureInfo& actor,
                         const std::string& argument, rules::Question& question) {
  const auto given = std::ranges::find(question.given, argument, &rules::Question::Given::name);
  if (given != question.given.end()) {
    const rules::Formula formula = rules::parse_formula(given->formula);
    if (entry_named(figures, rules::tree(formula).word) != nullptr) return rules::tree(formula).word;
    throw rules::BadInput(given->formula.place,
                          fmt::format("to change an attribute of '{}', give it a figure's name", argument));
  }
  const rules::FigureInfo& nearest = *std::ranges::min_element(figures, {}, [&](const rules::FigureInfo& one) {
    return std::pair(one.side == actor.side, std::hypot(one.start.x - actor.start.x, one.start.y - actor.start.y));
  });
  if (nearest.side == actor.side)
    throw rules::BadInput(fmt::format("{0} has no enemy to be '{1}'; name a figure, as in --set {1}=NAME",
                                      rules::in_quotes(actor.name), argument));
  question.given.push_back({argument, figure_formula(nearest.name)});
  return nearest.name;
}

void set_start(rules::Rulebook& book, const std::string& name, const rules::Attribute& attribute,
               const rules::Setting& setting) {
  const rules::Formula value = rules::attribute_value(attribute, rules::typed_text(setting.option, setting.value));
  for (rules::Side& side : book.sides) {
    for (rules::Figure& figure : side.figures) {
      if (figure.name == name) figure.attributes.push_back({rules::Text{attribute.name}, value});
    }
  }
}

}  // namespace

FiguresAsked::FiguresAsked(const rules::Rulebook& book, const rules::Syntax& subject,
                           const std::vector<rules::Setting>& values)
    : book_(&book) {
  if (!subject.is_bare_name()) return;
  rule_ = entry_named(book.tests, subject.word);
  if (rule_ == nullptr) rule_ = entry_named(book.tables, subject.word);
  if (rule_ == nullptr && entry_named(book.values, subject.word) == nullptr)
    rule_ = action_ = entry_named(book.actions, subject.word);
  tells_figures_apart_ = action_ != nullptr ||
                         std::ranges::any_of(values, [&](const rules::Setting& one) { return is_about_argument(one); });
}

const rules::Attribute* FiguresAsked::figure_attribute(const std::string& name) const {
  const rules::Attribute* attribute = entry_named(book_->attributes, name);
  return attribute != nullptr && attribute->of == rules::Owner::figure ? attribute : nullptr;
}

bool FiguresAsked::is_argument(const std::string& name) const {
  return rule_ != nullptr && std::ranges::count(rule_->arguments, name) > 0;
}

bool FiguresAsked::is_about_argument(const rules::Setting& setting) const {
  const std::size_t dot = setting.name.find('.');
  return dot != std::string::npos && is_argument(setting.name.substr(0, dot)) &&
         figure_attribute(setting.name.substr(dot + 1)) != nullptr && !rules::look_up_knob(*book_, setting.name);
}

bool FiguresAsked::takes(const rules::Setting& setting) {
  if (is_argument(setting.name)) return false;
  if (setting.name == "figure" && entry_named(book_->params, "figure") == nullptr &&
      entry_named(book_->attributes, "figure") == nullptr && entry_named(book_->values, "figure") == nullptr) {
    actor_ = setting.value;
    return true;
  }
  if (!is_about_argument(setting) && (!tells_figures_apart_ || figure_attribute(setting.name) == nullptr)) return false;
  starts_.push_back(setting);
  return true;
}

// An action that gives nothing is judged by the number that it changes in its target, or else by the one tracked.
void FiguresAsked::choose_loss(rules::Question& question) const {
  const auto is_give = [](const rules::Syntax& one) {
    return one.word == "give" && one.kind == rules::Syntax::Kind::name;
  };
  if (action_ == nullptr || question.after || action_->arguments.empty() || rules::any_syntax(action_->steps, is_give))
    return;
  const std::string& target = action_->arguments.front();
  const rules::Attribute* best = nullptr;
  int best_fit = 0;
  for (const rules::Attribute& attribute : book_->attributes) {
    if (attribute.of != rules::Owner::figure || !rules::labels_of(attribute).empty()) continue;
    const bool is_changed = rules::any_syntax(action_->steps, [&](const rules::Syntax& one) {
      return one.kind == rules::Syntax::Kind::assign && one.parts[0].spelling() == target + "." + attribute.name;
    });
    const int fit = (attribute.track ? 2 : 0) + (is_changed ? 1 : 0);
    if (fit > best_fit) std::tie(best, best_fit) = std::pair(&attribute, fit);
  }
  if (best == nullptr) return;
  question.after = rules::typed_text("--after", target + "." + best->name);
  question.as_loss = true;
}

void FiguresAsked::apply(rules::Rulebook& book, rules::Question& question) const {
  if (!actor_.empty()) question.figure = actor_;
  choose_loss(question);
  const auto is_for_argument = [&](const rules::Question::Given& given) { return is_argument(given.name); };
  if (starts_.empty() && std::ranges::none_of(question.given, is_for_argument)) return;
  const std::vector<rules::FigureInfo> figures =
      rules::compile_question(book, {.subject = rules::typed_text("THROW", "0"), .figure = question.figure}).figures;
  for (rules::Question::Given& given : question.given) {
    const std::string& typed = given.formula.value;
    const bool names_a_figure =
        is_for_argument(given) && entry_named(figures, typed) != nullptr && !rules::parse_number(typed);
    if (names_a_figure) given.formula = figure_formula(typed);
  }
  if (starts_.empty()) return;
  if (figures.empty()) throw rules::BadInput(fmt::format("{}: no figure is fielded", starts_.front().option));
  if (std::optional<rules::Rulebook> fielded = rules::mustered(book)) book = std::move(*fielded);
  const rules::FigureInfo& actor = question.figure.empty() ? figures.front() : *entry_named(figures, question.figure);
  for (const rules::Setting& start : starts_) {
    const std::size_t dot = start.name.find('.');
    const std::string name =
        dot == std::string::npos ? actor.name : figure_given(figures, actor, start.name.substr(0, dot), question);
    set_start(book, name, *figure_attribute(start.name.substr(dot + 1)), start);
  }
}

}  // namespace sandtable::analysis
