#include "rules/compile/bind/scope.hpp"

namespace sandtable::rules {

bool any_syntax(const Syntax& syntax, const SyntaxTest& test) {
  const auto inside = [&](const Syntax& part) { return any_syntax(part, test); };
  return test(syntax) || std::ranges::any_of(syntax.who, inside) || std::ranges::any_of(syntax.parts, inside);
}

bool any_syntax(const Formula& formula, const SyntaxTest& test) { return formula && any_syntax(tree(formula), test); }

bool any_syntax(const Steps& steps, const SyntaxTest& test) {
  return std::ranges::any_of(steps, [&](const Step& step) {
    return any_syntax(step.head, test) || any_syntax(step.order, test) || any_syntax(step.body, test) ||
           any_syntax(step.otherwise, test);
  });
}

bool any_step(const Rulebook& book, const SyntaxTest& test) {
  const auto in_steps = [&](const auto& rule) { return any_syntax(rule.steps, test); };
  const auto in_phase = [&](const Phase& phase) { return any_syntax(phase.order, test) || in_steps(phase); };
  const auto in_table = [&](const Table& table) { return std::ranges::any_of(table.rows, in_steps); };
  const auto in_choice = [&](const Choice& choice) { return std::ranges::any_of(choice.options, in_steps); };
  return std::ranges::any_of(book.turn.set_up, in_phase) || std::ranges::any_of(book.turn.phases, in_phase) ||
         std::ranges::any_of(book.actions, in_steps) || std::ranges::any_of(book.triggers, in_steps) ||
         std::ranges::any_of(book.tables, in_table) || std::ranges::any_of(book.choices, in_choice);
}

}  // namespace sandtable::rules
