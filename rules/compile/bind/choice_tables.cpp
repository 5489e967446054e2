// Looking up, in place, the option that a found table takes for certain.
#include <algorithm>

#include "rules/compile/bind/choices.hpp"
#include "rules/strategy/sure_picks.hpp"

namespace sandtable::rules {
namespace {

using QuestionKind = PolicyTable::Question::Kind;

// Null for a question that only the policy can answer.
Ref answer_in_place(Context& context, const ChoiceView& view, const PolicyTable::Question& question) {
  Builder& build = context.build;
  const MenuTable& menus = context.code.menus;
  const ChoiceInfo& info = context.choices.survey->choices[context.names.choices.index(*view.choice)].info;
  if (question.kind == QuestionKind::seen)
    return build.plus(look_at(context, view, info.seen[question.index], nullptr), 0);
  if (question.kind == QuestionKind::open)
    return build.choose({view.options->has(build.constant(question.option)), build.constant(1), build.constant(0)});
  if (question.kind == QuestionKind::word && info.sees_all && question.index < std::ssize(menus.table_words))
    return build.word(menus.table_words[question.index]);
  return nullptr;
}

// Null if the way has no such table.
Ref take_by_way(Context& context, const ChoiceView& view, const WayToChoose& way, const TakeCode& take) {
  if (way.picks == nullptr) return nullptr;
  Builder& build = context.build;
  const SurePicks& picks = *way.picks;
  Refs steps;
  const Ref found = build.local(Type::number);
  Ref at = build.constant(picks.start);
  for (const SurePicks::Level& level : picks.levels) {
    Ref answer = answer_in_place(context, view, level.question);
    if (answer == nullptr) return nullptr;
    answer = build.arithmetic(Node::Kind::maximum, answer, build.constant(level.least));
    answer = build.arithmetic(Node::Kind::minimum, answer, build.constant(level.most));
    const Ref key = build.arithmetic(Node::Kind::add, at, build.plus(answer, -level.least));
    at = build.hold(build.lookup_in_data(way.first_entry, static_cast<int>(picks.entries.size()), key), steps);
  }
  steps.push_back(build.assign(found, at));
  const Ref is_sure = build.between(found, picks.unsure + 1, largest_number);
  return build.sequence({build.declare(found, build.constant(0)), without_spending(build, std::move(steps)),
                         build.when(build.both(is_sure, view.options->has(found)), take(found))});
}

}  // namespace

void lay_out_sure_picks(Context& context, const Policy& policy, WayToChoose& way) {
  // Well short of what would make the rules too large to compile.
  constexpr std::size_t most_data = 4'000'000;
  std::optional<SurePicks> picks = policy.table() != nullptr ? sure_picks(*policy.table()) : std::nullopt;
  if (!picks || context.build.data().size() + picks->entries.size() > most_data) return;
  way.first_entry = context.build.add_data(picks->entries);
  way.picks = std::make_shared<const SurePicks>(std::move(*picks));
}

Refs take_sure_picks(Context& context, const ChoiceView& view, const TakeCode& take) {
  Refs by_plan;
  bool is_any = false;
  for (const WayToChoose& way : view.setting->ways) {
    const Ref taking = take_by_way(context, view, way, take);
    is_any = is_any || taking != nullptr;
    by_plan.push_back(taking != nullptr ? taking : context.build.nothing());
  }
  return is_any ? by_plan : Refs{};
}

}  // namespace sandtable::rules
