// What a formula can see where it stands: who is acting, and the names made by arguments and "let".
#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "rules/book/rulebook.hpp"
#include "rules/compile/ir.hpp"

namespace sandtable::rules {

struct ChoiceView;  // see choices.hpp
struct Gifts;       // see giving.hpp
struct KeptDice;    // see pools.hpp

struct Binding {
  std::string_view name;
  Ref value = nullptr;  // null if its formula had an error, which has been reported
  bool assignable = false;
  std::shared_ptr<const KeptDice> kept;  // if it names dice, whose sum is `value`
};

using Bindings = std::vector<Binding>;

struct Scope {
  Ref self = nullptr;  // null where only constants will do
  Bindings names;
  std::string_view rule;               // names the stream of any dice thrown here
  const Steps* steps = nullptr;        // all those of the rule
  bool in_throw = false;               // the dice belong to a test or table, which narrates them
  Refs on_stop;                        // closes the episodes that a "stop" here would leave
  Gifts* gifts = nullptr;              // in an action that gives a value
  const ChoiceView* choice = nullptr;  // in a choice's script, or in what it sees

  [[nodiscard]] Binding* find(std::string_view name) {
    const auto found = std::find_if(names.rbegin(), names.rend(), [&](const Binding& one) { return one.name == name; });
    return found == names.rend() ? nullptr : &*found;
  }
};

using SyntaxTest = std::function<bool(const Syntax&)>;

// Whether any node of the syntax passes.
bool any_syntax(const Syntax& syntax, const SyntaxTest& test);
bool any_syntax(const Formula& formula, const SyntaxTest& test);
bool any_syntax(const Steps& steps, const SyntaxTest& test);
// The same for all the steps and orders of a book.
bool any_step(const Rulebook& book, const SyntaxTest& test);

template <typename Written>
bool mentions(const Written& written, std::string_view name) {
  return any_syntax(written, [&](const Syntax& one) { return one.is_bare_name() && one.word == name; });
}

}  // namespace sandtable::rules
