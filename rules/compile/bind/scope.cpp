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

}  // namespace sandtable::rules
