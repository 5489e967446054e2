#include "rules/compile/bind/probe.hpp"

#include <fmt/format.h>

#include "rules/compile/bind/bind.hpp"
#include "rules/compile/bind/ticks.hpp"
#include "rules/formula/builtins.hpp"

namespace sandtable::rules {
namespace {

// What a probe can name, apart from events.
std::vector<std::string> probe_names(const Context& context) {
  std::vector<std::string> names{"turns", "winner"};
  for (const Measure& measure : context.book.measures) names.push_back(measure.name);
  for (const Side& side : context.book.sides) names.push_back(side.name);
  return names;
}

// This game's count of the measure or event, or the largest in any of its episodes.
Ref probed_count(Context& context, const Syntax& name) {
  Builder& build = context.build;
  if (name.spelling() == "turns") return build.word(context.code.words.turn);
  const Slot slot = context.allocate(Owner::game);
  const Ref count = build.word(slot.offset);
  const auto measure = std::ranges::find(context.book.measures, name.spelling(), &Measure::name);
  if (measure == context.book.measures.end()) {
    const Text event{std::string(name.spelling()), name.place()};
    accumulate(context, {.event = event}, slot);
    context.events.suggest_for(event_name(event), probe_names(context));
  } else if (const auto total = context.running_totals.find(measure->name); total != context.running_totals.end()) {
    const auto keep_largest = [&build, count, slot, read = reader_of(context, total->second)](Scope& scope) {
      return build.set_word(slot.offset, build.arithmetic(Node::Kind::maximum, count, read(scope)));
    };
    context.events.listen({.event = Text{divisor_of(*measure)}, .make = keep_largest});
  } else if (is_closing_event(divisor_of(*measure))) {
    accumulate(context, tick_of(context, *measure), slot);
  } else {
    refuse(name, fmt::format("'{}' is a fraction; compare the counts '{}' and '{}'", measure->name,
                             measure->count.value, divisor_of(*measure)));
  }
  return count;
}

void find_probed(Context& context, const Syntax& syntax, std::vector<std::string_view> locals, Bindings& found) {
  const Names& names = context.names;
  const Syntax* root = syntax.who.empty() ? &syntax : syntax.who.data();
  if (syntax.kind == Syntax::Kind::group) locals.push_back(syntax.word);
  if (syntax.kind == Syntax::Kind::name && !syntax.parts.empty() && syntax.parts[0].kind == Syntax::Kind::group)
    locals.push_back(syntax.parts[0].word);
  if (syntax.kind == Syntax::Kind::name && syntax.parts.empty() && root->is_bare_name()) {
    const Builtin* builtin = find_builtin(root->word);
    const bool is_measure =
        std::ranges::find(context.book.measures, root->word, &Measure::name) != context.book.measures.end();
    const bool is_event = names.tests.find(root->word) != nullptr || names.tables.find(root->word) != nullptr;
    const bool known = names.has(root->word) || names.profiles.find(root->word) != nullptr ||
                       (names.labels.declared(root->word) != 0 && !is_event) ||
                       (builtin != nullptr && builtin->form == Builtin::Form::fact) ||
                       std::ranges::find(locals, root->word) != locals.end();
    if (is_measure || !known) found.push_back({syntax.spelling(), probed_count(context, syntax)});
    return;
  }
  for (const Syntax& who : syntax.who) find_probed(context, who, locals, found);
  for (std::size_t index = syntax.kind == Syntax::Kind::group ? 1 : 0; index < syntax.parts.size(); ++index) {
    find_probed(context, syntax.parts[index], locals, found);
  }
}

}  // namespace

Bindings plan_probe(Context& context, const Syntax& probe) {
  Bindings found;
  find_probed(context, probe, {}, found);
  return found;
}

}  // namespace sandtable::rules
