// The names made by `let` at the place of a `choose`. They are part of the table for as long as they are in use.
#include <algorithm>
#include <optional>

#include "rules/compile/bind/choices.hpp"
#include "rules/formula/builtins.hpp"

namespace sandtable::rules {
namespace {

// Works outward from the `choose` to the name's `let`, looking at all that can come after it.
class LaterUse {
 public:
  LaterUse(const Syntax& use, std::string_view name) : use_(&use), name_(name) {}

  // A name with no `let` came from outside the rule, where it may still matter.
  bool in(const Steps& steps) {
    search(steps);
    return verdict_.value_or(true);
  }

 private:
  void decide(bool found, bool verdict) {
    if (found && !verdict_) verdict_ = verdict;
  }

  [[nodiscard]] bool declares(const Syntax& line) const {
    if (line.kind == Syntax::Kind::let) return line.word == name_;
    return line.kind == Syntax::Kind::sequence &&
           std::ranges::any_of(line.parts, [&](const Syntax& part) { return declares(part); });
  }
  [[nodiscard]] bool declares(const Step& step) const {
    return step.kind == Step::Kind::line && declares(tree(step.head));
  }
  [[nodiscard]] bool uses(const Syntax& line) const { return mentions(line, name_); }
  [[nodiscard]] bool uses(const Step& step) const {
    return mentions(step.head, name_) || mentions(step.order, name_) || mentions(step.body, name_) ||
           mentions(step.otherwise, name_);
  }

  // Each of these returns whether the `choose` is inside.
  template <typename Item>
  bool search(const std::vector<Item>& items) {
    const auto here = std::ranges::find_if(items, [&](const Item& item) { return search(item); });
    if (here == items.end()) return false;
    decide(std::any_of(here + 1, items.end(), [&](const Item& item) { return uses(item); }), true);
    decide(std::any_of(items.begin(), here, [&](const Item& item) { return declares(item); }), false);
    return true;
  }

  bool search(const Syntax& line) {
    if (line.kind == Syntax::Kind::sequence) return search(line.parts);
    if (line.kind == Syntax::Kind::when &&
        std::any_of(line.parts.begin() + 1, line.parts.end(), [&](const Syntax& branch) { return search(branch); }))
      return true;
    if (!any_syntax(line, [&](const Syntax& one) { return &one == use_; })) return false;
    decide(uses(line), true);
    return true;
  }

  bool search(const Step& step) {
    if (step.kind == Step::Kind::line) return search(tree(step.head));
    const bool in_block = search(step.body) || search(step.otherwise);
    const auto is_use = [&](const Syntax& one) { return &one == use_; };
    if (!in_block && !any_syntax(step.head, is_use) && !any_syntax(step.order, is_use)) return false;
    const bool goes_round = step.kind != Step::Kind::when && step.kind != Step::Kind::episode;
    decide(step.kind == Step::Kind::for_each && tree(step.head).word == name_, true);
    decide((goes_round || !in_block) && uses(step), true);
    return true;
  }

  const Syntax* use_;
  std::string_view name_;
  std::optional<bool> verdict_;
};

bool choice_mentions(const Choice& choice, std::string_view name) {
  const auto in_option = [&](const Choice::Option& option) { return mentions(option.condition, name); };
  return mentions(choice.script, name) || mentions(choice.among, name) || mentions(choice.from, name) ||
         mentions(choice.to, name) || std::ranges::any_of(choice.options, in_option);
}

}  // namespace

// The choice is written elsewhere, so every other meaning of a name comes first.
void lend_names(const Context& context, const Scope& site, Bindings& names) {
  Bindings lent;
  for (const Binding& binding : site.names) {
    const std::string name(binding.name);
    const Builtin* builtin = find_builtin(name);
    const bool is_taken = context.names.has(name) || context.names.labels.declared(name) != 0 || name == "it" ||
                          (builtin != nullptr && builtin->form == Builtin::Form::fact);
    if (!is_taken && is_usable_name(name)) lent.push_back(binding);
  }
  names.insert(names.begin(), lent.begin(), lent.end());
}

Bindings names_in_use(const Scope& site, const Syntax& use, const Choice& choice) {
  Bindings found;
  for (const Binding& binding : site.names) {
    if (binding.value == nullptr) continue;
    // Outside steps, a test's `roll` is there only if something reads it or it is to be told.
    const bool is_in_use = site.steps == nullptr ? binding.name != "roll" : LaterUse(use, binding.name).in(*site.steps);
    if (is_in_use || choice_mentions(choice, binding.name)) found.push_back(binding);
  }
  return found;
}

}  // namespace sandtable::rules
