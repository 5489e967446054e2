// Looking up, in place, the option that a found table takes for certain.
#include <algorithm>
#include <utility>

#include "rules/compile/bind/choices.hpp"
#include "rules/strategy/sure_picks.hpp"

namespace sandtable::rules {
namespace {

using QuestionKind = PolicyTable::Question::Kind;

class TableLookUp {
 public:
  TableLookUp(Context& context, const ChoiceView& view, const Syntax& use, const Bindings& locals)
      : context_(&context), build_(&context.build), view_(&view), use_(&use), locals_(&locals) {}

  // Null if the way has no such table.
  Ref take_by_way(const WayToChoose& way, const TakeCode& take) {
    if (way.picks == nullptr) return nullptr;
    const SurePicks& picks = *way.picks;
    Refs steps;
    const Ref found = build_->local(Type::number);
    Ref at = build_->constant(picks.start);
    Ref within_row = build_->constant(0);  // apart from `at`, so that it need not wait for the last look-up
    for (const SurePicks::Level& level : picks.levels) {
      const Ref answer = answer_in_place(level);
      if (answer == nullptr) return nullptr;
      within_row = extended(within_row, answer, level);
      if (level.stride > 1) continue;
      const Ref key = build_->arithmetic(Node::Kind::add, at, std::exchange(within_row, build_->constant(0)));
      at = build_->hold(build_->lookup_in_data(way.first_entry, static_cast<int>(picks.entries.size()), key), steps);
    }
    steps.push_back(build_->assign(found, at));
    const Ref is_sure = build_->between(found, picks.unsure + 1, largest_number);
    return build_->sequence({build_->declare(found, build_->constant(0)), without_spending(*build_, std::move(steps)),
                             build_->when(build_->both(is_sure, view_->options->has(found)), take(found))});
  }

 private:
  Ref extended(Ref key, Ref answer, const SurePicks::Level& level) {
    if (answer->is_constant()) return build_->plus(key, level.offset_of(answer->value()));
    const op::extend_key axis{.least = level.least, .most = level.most, .stride = level.stride};
    return build_->query(axis, Type::number, {key, answer});
  }

  // Null for a question that only the policy can answer. Where there is no answer, the least stands for it.
  Ref answer_in_place(const SurePicks::Level& level) {
    const PolicyTable::Question& question = level.question;
    const ChoiceInfo& info = context_->choices.survey->choices[context_->names.choices.index(*view_->choice)].info;
    if (question.kind == QuestionKind::seen) return look_at(*context_, *view_, info.seen[question.index], nullptr);
    if (question.kind == QuestionKind::word)
      return word_of_table(*context_, *view_, *use_, *locals_, question.index, level.least);
    const Ref code = build_->constant(question.option);
    const Ref is_open = view_->options->has(code);
    if (question.kind == QuestionKind::open) return build_->choose({is_open, build_->constant(1), build_->constant(0)});
    const Ref seen = look_at(*context_, *view_, info.seen_of_option[question.index], view_->options->value_of(code));
    return build_->choose({is_open, build_->plus(seen, 0), build_->constant(level.least)});
  }

  Context* context_;
  Builder* build_;
  const ChoiceView* view_;
  const Syntax* use_;
  const Bindings* locals_;
};

}  // namespace

void lay_out_sure_picks(Context& context, const Policy& policy, WayToChoose& way) {
  // Well short of what would make the rules too large to compile.
  constexpr std::size_t most_data = 4'000'000;
  const SurePicks* picks = policy.sure_picks();
  if (picks == nullptr || context.build.data().size() + picks->entries.size() > most_data) return;
  way.first_entry = context.build.add_data(picks->entries);
  way.picks = picks;
}

Refs take_sure_picks(Context& context, const ChoiceView& view, const Syntax& use, const Bindings& locals,
                     const TakeCode& take) {
  TableLookUp look_up(context, view, use, locals);
  Refs by_plan;
  bool is_any = false;
  for (const WayToChoose& way : view.setting->ways) {
    const Ref taking = look_up.take_by_way(way, take);
    is_any = is_any || taking != nullptr;
    by_plan.push_back(taking != nullptr ? taking : context.build.nothing());
  }
  return is_any ? by_plan : Refs{};
}

}  // namespace sandtable::rules
