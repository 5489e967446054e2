// nearest, count and for_each over a group of areas. The areas are known before play, so each is asked about in code of
// its own.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "rules/compile/bind/alternation.hpp"
#include "rules/compile/bind/areas.hpp"

namespace sandtable::rules {
namespace {

// "red in cover" would name each area of the cover "red", which is never what is meant.
void check_candidate_name(const Context& context, Scope& scope, const Syntax& group) {
  const Binding* local = scope.find(group.word);
  const bool is_list = local != nullptr && local->value != nullptr && local->value->type == Type::group;
  const std::vector<std::string> groups = area_group_names(context);
  if (!is_list && context.names.sides.find(group.word) == nullptr && group.word != "areas" &&
      std::ranges::count(groups, group.word) == 0)
    return;
  refuse(group,
         fmt::format("to keep those that are in '{1}', write '{0} where it in {1}'", group.word, group.parts[0].word));
}

// The areas of a group, each with whether it meets the group's conditions. All work goes to `steps`.
class AreaChoice {
 public:
  AreaChoice(Context& context, Scope& scope, const Syntax& group, const AreaNumbers& numbers)
      : context_(&context), build_(&context.build), scope_(&scope), group_(&group) {
    if (scope.self == nullptr) refuse(group, "the areas are not known before play; use numbers and parameters here");
    check_candidate_name(context, scope, group);
    for (const int number : numbers) {
      const Ref area = build_->constant(number, Type::area);
      Ref all = build_->flag(true);
      for (std::size_t index = 1; index < group.parts.size(); ++index)
        all = build_->both(all, ask(area, group.parts[index], Type::flag));
      areas_.push_back(area);
      fits_.push_back(build_->local(Type::flag));
      steps.push_back(build_->declare(fits_.back(), all));
    }
  }

  Ref ask(Ref area, const Syntax& formula, Type type) {
    return with_name(*scope_, group_->word, area, [&] { return bind_as(*context_, *scope_, formula, type); });
  }

  // Worked out only for the areas that fit, and 0 for the others.
  Refs numbers(const MemberMaker& number_of) {
    Refs all;
    for (std::size_t at = 0; at < areas_.size(); ++at) {
      all.push_back(build_->local(Type::number));
      steps.push_back(
          build_->declare(all.back(), build_->choose({fits_[at], number_of(areas_[at]), build_->constant(0)})));
    }
    return all;
  }

  Refs numbers(const Syntax& formula, int sign) {
    return numbers([&](Ref area) {
      return build_->arithmetic(Node::Kind::multiply, ask(area, formula, Type::number), build_->constant(sign));
    });
  }

  Ref total(const Refs& parts, Refs& work, const Syntax* origin = nullptr) {
    const Ref sum = build_->local(Type::number);
    work.push_back(build_->declare(sum, build_->constant(0)));
    for (const Ref part : parts)
      work.push_back(build_->assign(sum, build_->arithmetic(Node::Kind::add, sum, part, origin)));
    return sum;
  }

  Ref count(Refs& work) { return total(fits_, work); }

  Ref first() {
    Refs branches;
    for (std::size_t at = 0; at < areas_.size(); ++at) branches.insert(branches.end(), {fits_[at], areas_[at]});
    branches.push_back(no_area(*context_));
    return build_->choose(std::move(branches));
  }

  // Of equals, the first.
  Ref highest(const Refs& keys, Refs& work) {
    const Ref best = new_result(work);
    const Ref record = build_->local(Type::number);
    work.push_back(build_->declare(record, build_->constant(0)));
    for (std::size_t at = 0; at < areas_.size(); ++at) {
      const Ref better = build_->either(is_none(best), build_->negation(build_->at_most(keys[at], record)));
      work.push_back(
          build_->when(build_->both(fits_[at], better),
                       build_->sequence({build_->assign(best, areas_[at]), build_->assign(record, keys[at])})));
    }
    return best;
  }

  Ref at_random(Refs& work) {
    const Ref drawn = new_result(work);
    const Ref size = count(work);
    const Ref to_pass = build_->local(Type::number);
    const op::draw_index draw{.stream = context_->throw_kind(fmt::format("{} draw", scope_->rule))};
    Refs search{build_->declare(to_pass, build_->command(draw, Type::number, {size, scope_->self}))};
    for (std::size_t at = 0; at < areas_.size(); ++at) {
      const Ref take = build_->when(build_->between(to_pass, 0, 0), build_->assign(drawn, areas_[at]));
      search.push_back(
          build_->when(fits_[at], build_->sequence({take, build_->assign(to_pass, build_->plus(to_pass, -1))})));
    }
    work.push_back(build_->when(build_->between(size, 1, largest_number), build_->sequence(std::move(search))));
    return drawn;
  }

  // Takes the area out of the group.
  Ref without(Ref area) {
    Refs drops;
    for (std::size_t at = 0; at < areas_.size(); ++at)
      drops.push_back(build_->when(build_->equal(area, areas_[at]), build_->assign(fits_[at], build_->flag(false))));
    return build_->sequence(std::move(drops));
  }

  // A local for one of these areas, or none; or, if it is `sure`, for one of them.
  Ref new_local(bool sure) {
    Node local = *build_->local(Type::area);
    local.low = areas_.front()->value();
    local.high = (sure ? areas_.back() : no_area(*context_))->value();
    return build_->make(std::move(local));
  }

  Ref is_none(Ref area) { return build_->equal(area, no_area(*context_)); }

  Refs steps;

 private:
  Ref new_result(Refs& work) {
    const Ref result = new_local(false);
    work.push_back(build_->declare(result, no_area(*context_)));
    return result;
  }

  Context* context_;
  Builder* build_;
  Scope* scope_;
  const Syntax* group_;
  Refs areas_, fits_;
};

Ref area_by_range(Context& context, Scope& scope, const Syntax& call, AreaChoice& choice) {
  Builder& build = context.build;
  const Ref from = build.hold(call.parts.size() == 2 ? bind(context, scope, call.parts[1])
                                                     : owner_index(context, {.of = Owner::figure}, scope.self, call),
                              choice.steps);
  if (from->type == Type::area) refuse(call.parts[1], "the range to an area is measured from a figure or a point");
  const Refs keys = choice.numbers([&](Ref area) {
    const Ref length = build.query(op::range{}, Type::number, {from, as_place(context, area, from, call)}, &call);
    return build.arithmetic(Node::Kind::multiply, length, build.constant(call.word == "nearest" ? -1 : 1));
  });
  return choice.highest(keys, choice.steps);
}

Ref apply_area_function(Context& context, Scope& scope, const Syntax& call, AreaChoice& choice) {
  const std::string& word = call.word;
  if (word == "nearest" || word == "farthest") return area_by_range(context, scope, call, choice);
  if (word == "total" || word == "lowest" || word == "highest") {
    const Refs numbers = choice.numbers(call.parts[1], word == "lowest" ? -1 : 1);
    return word == "total" ? choice.total(numbers, choice.steps, &call) : choice.highest(numbers, choice.steps);
  }
  if (word == "count") return choice.count(choice.steps);
  if (word == "any") return context.build.negation(choice.is_none(choice.first()));
  if (word == "first") return choice.first();
  if (word == "random") return choice.at_random(choice.steps);
  refuse(call, "a list holds figures or sides, not areas; use the group itself wherever it is needed");
}

}  // namespace

Ref bind_area_function(Context& context, Scope& scope, const Syntax& call, const AreaNumbers& areas) {
  AreaChoice choice(context, scope, call.parts[0], areas);
  const Ref result = apply_area_function(context, scope, call, choice);
  return context.build.after(std::move(choice.steps), result);
}

Ref bind_area_loop(Context& context, Scope& scope, const Step& step, const AreaNumbers& areas) {
  Builder& build = context.build;
  const Syntax& group = tree(step.head);
  const std::string_view rule = step.order ? std::string_view(tree(step.order).word) : "deployment";
  if (step.order && is_alternating(tree(step.order)))
    refuse(tree(step.order), "areas have no sides to take turns; use 'random', 'highest FORMULA' or 'lowest FORMULA'");
  AreaChoice choice(context, scope, group, areas);
  Refs pick;
  Ref next = nullptr;
  if (rule == "deployment") {
    next = choice.first();
  } else if (rule == "random") {
    next = choice.at_random(pick);
  } else {
    next = choice.highest(choice.numbers(tree(step.order).parts[0], rule == "lowest" ? -1 : 1), pick);
  }
  const Ref found = choice.new_local(false);
  const Ref area = choice.new_local(true);
  pick.push_back(build.assign(found, next));
  const Ref body = with_name(scope, group.word, area, [&] { return bind_steps(context, scope, step.body); });
  const Ref round = build.sequence(
      {build.command(op::spend{}, Type::nothing, {}), build.declare(area, found), choice.without(area), body});
  choice.steps.insert(
      choice.steps.end(),
      {build.declare(found), build.loop(build.after(std::move(pick), build.negation(choice.is_none(found))), round)});
  return build.sequence(std::move(choice.steps));
}

}  // namespace sandtable::rules
