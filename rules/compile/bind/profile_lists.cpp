// Lists in profiles, such as a unit's weapons. All are known before play, so they lie end to end in one table.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "rules/book/stats.hpp"
#include "rules/compile/bind/profiles.hpp"

namespace sandtable::rules {
namespace {

// A short list that is known is worked through as the rules are compiled, so that a cell's total is a constant.
constexpr std::size_t most_unrolled = 100;

struct LabelList {
  Ref owner = nullptr;              // a label, held; null for a whole set
  std::vector<Labels> items;        // for each label that the owner can be, with repeats
  const ProfileSet* set = nullptr;  // that the items come from
  const StatColumn* column = nullptr;

  [[nodiscard]] Labels distinct() const {
    Labels all;
    for (const Labels& some : items) {
      for (const int id : some) {
        if (std::ranges::count(all, id) == 0) all.push_back(id);
      }
    }
    return all;
  }
};

// A column with nothing in it may be a list that nobody has anything in.
bool holds_labels(const ProfileSet& set, std::size_t column) {
  return std::ranges::none_of(set.rows, [&](const Profile& row) { return static_cast<bool>(row.stats[column].value); });
}

LabelList bind_list(Context& context, Scope& scope, const Syntax& syntax, Refs& steps) {
  const LabelTable& labels = context.names.labels;
  if (const ProfileSet* set = named_set(context, scope, syntax)) {
    Labels rows;
    for (const Profile& row : set->rows) rows.push_back(labels.declared(row.name));
    return {nullptr, {rows}, set};
  }
  const Ref owner = syntax.who.empty() ? own_profile(context, scope, syntax) : bind(context, scope, syntax.who[0]);
  const std::optional<StatSource> source = find_stat_source(context, owner, syntax);
  if (!source) {
    refuse_misused_profile_name(context, syntax);
    refuse(syntax, fmt::format("'{}' is not a list", syntax.spelling()));
  }
  if (!holds_labels(*source->set, source->column))
    refuse(syntax, fmt::format("the column '{}' does not hold lists", source->heading().name));
  LabelList list{.set = context.names.profiles.find(source->heading().profiles), .column = &source->heading()};
  list.owner = context.build.hold(owner, steps);
  for (const int id : *list.owner->labels) {
    Labels& items = list.items.emplace_back();
    const Profile* row = context.profiles.profile(*source->set, id);
    if (row == nullptr) continue;
    for (const Stat::Item& item : row->stats[source->column].items)
      items.insert(items.end(), static_cast<std::size_t>(item.count), labels.declared(item.label));
  }
  return list;
}

// The body is bound even if every list is empty, so that its faults are found and what it reads is known.
Ref each_item(Context& context, const LabelList& list, const MemberMaker& body) {
  Builder& build = context.build;
  std::vector<int> all;
  std::vector<int> begins;
  std::vector<int> ends;
  for (const Labels& items : list.items) {
    begins.push_back(static_cast<int>(all.size()));
    all.insert(all.end(), items.begin(), items.end());
    ends.push_back(static_cast<int>(all.size()));
  }
  if (all.empty()) {
    body(profile_label(context, blank_label(context), list.set));
    return build.nothing();
  }
  const auto of_owner = [&](const std::vector<int>& values) {
    return list.owner == nullptr ? build.constant(values[0]) : look_up_by_label(context, list.owner, values);
  };
  const Ref next = build.local(Type::number);
  // A list uses one step, as a group does.
  Refs steps{build.query(op::spend{}, Type::nothing, {}), build.declare(next, of_owner(begins))};
  const Ref last = build.hold(build.plus(of_owner(ends), -1), steps);
  const Labels* labels = profile_labels(context, list.distinct(), list.set);
  const Ref found = build.retyped(build.lookup(all, 0, next, Type::label), Type::label, labels);
  Refs round;
  const Ref item = build.hold(found, round);
  round.insert(round.end(), {body(item), build.assign(next, build.plus(next, 1))});
  steps.push_back(build.loop(build.at_most(next, last), build.sequence(std::move(round))));
  return build.sequence(std::move(steps));
}

Ref item_fits(Context& context, Scope& scope, const Syntax& group, Ref item) {
  return with_name(scope, group.word, item, [&] {
    Ref all = context.build.flag(true);
    for (std::size_t index = 1; index < group.parts.size(); ++index)
      all = context.build.both(all, bind_as(context, scope, group.parts[index], Type::flag));
    return all;
  });
}

// Works out the next state from the last and an item, adding any work to the steps.
using ListFold = std::function<Refs(const Refs& state, Ref item, Refs& steps)>;

// Returns the first part of the last state. Any part that is a label holds an item, or none.
Ref fold_list(Context& context, const LabelList& list, Refs state, const ListFold& fold, Refs& steps) {
  Builder& build = context.build;
  if (list.items.size() == 1 && !list.items[0].empty() && list.items[0].size() <= most_unrolled) {
    for (const int id : list.items[0]) {
      state = fold(state, profile_label(context, id, list.set), steps);
      for (Ref& part : state) part = build.hold(part, steps);
    }
    return state[0];
  }
  Labels possible = list.distinct();
  if (std::ranges::count(possible, blank_label(context)) == 0) possible.push_back(blank_label(context));
  Refs locals;
  Refs loop;
  for (const Ref start : state) {
    locals.push_back(build.local(start->type, start->type == Type::label ? build.label_set(possible) : nullptr));
    loop.push_back(build.declare(locals.back(), start));
  }
  loop.push_back(each_item(context, list, [&](Ref item) {
    Refs round;
    const Refs next = fold(locals, item, round);
    for (std::size_t i = 0; i < locals.size(); ++i) round.push_back(build.assign(locals[i], next[i]));
    return build.sequence(std::move(round));
  }));
  if (list.distinct().empty()) return state[0];
  steps.insert(steps.end(), loop.begin(), loop.end());
  return locals[0];
}

class ListFunction {
 public:
  ListFunction(Context& context, Scope& scope, const Syntax& call)
      : context_(&context), build_(&context.build), scope_(&scope), call_(&call) {}

  Ref bind_call() {
    const std::string& word = call_->word;
    const bool has_formula = word == "total" || word == "highest" || word == "lowest";
    if (!has_formula && word != "count" && word != "any" && word != "first") {
      refuse(*call_,
             fmt::format("'{}' is for figures; a list takes count, any, total, first, highest and lowest", word));
    }
    list_ = bind_list(*context_, *scope_, call_->parts[0].parts[0], steps_);
    gives_item_ = word != "count" && word != "any" && word != "total";
    Ref result = tabulated();
    if (result == nullptr) result = work_out(list_, steps_);
    if (gives_item_) result = as_item(result);
    if (word == "any") result = build_->between(result, 1, largest_number);
    return build_->after(std::move(steps_), result);
  }

 private:
  Ref work_out(const LabelList& list, Refs& steps) { return gives_item_ ? best(list, steps) : sum(list, steps); }

  // One look-up, if the answer is constant for each owner of a list. Otherwise null.
  Ref tabulated() {
    if (list_.items.size() < 2 || list_.distinct().empty()) return nullptr;
    std::vector<int> answers;
    for (const Labels& items : list_.items) {
      Refs steps;
      const Ref answer = work_out({nullptr, {items}, list_.set}, steps);
      if (!answer->is_constant() || !steps.empty()) return nullptr;
      answers.push_back(answer->value());
    }
    return look_up_by_label(*context_, list_.owner, answers, gives_item_ ? Type::label : Type::number);
  }

  Ref as_item(Ref found) {
    if (found->is_constant()) return profile_label(*context_, found->value(), list_.set);
    const int none = blank_label(*context_);
    Labels possible = list_.distinct();
    const bool may_find_none = call_->parts[0].parts.size() > 1 || std::ranges::count(list_.items, Labels()) > 0;
    if (may_find_none && std::ranges::count(possible, none) == 0) possible.push_back(none);
    return build_->retyped(found, Type::label, profile_labels(*context_, std::move(possible), list_.set));
  }

  Ref fits(Ref item) { return item_fits(*context_, *scope_, call_->parts[0], item); }

  Ref amount(Ref item) {
    if (call_->parts.size() == 1) return build_->constant(1);
    return with_name(*scope_, call_->parts[0].word, item,
                     [&] { return bind_as(*context_, *scope_, call_->parts[1], Type::number); });
  }

  Ref sum(const LabelList& list, Refs& all_steps) {
    const auto add = [&](const Refs& state, Ref item, Refs& /*steps*/) {
      const Ref more = build_->choose({fits(item), amount(item), build_->constant(0)});
      return Refs{build_->arithmetic(Node::Kind::add, state[0], more, call_)};
    };
    return fold_list(*context_, list, {build_->constant(0)}, add, all_steps);
  }

  // The state is the best item so far, its score, and whether there is one. Among equals the first is kept.
  Ref best(const LabelList& list, Refs& all_steps) {
    const auto keep_best = [&](const Refs& state, Ref item, Refs& steps) {
      const Ref counts = build_->hold(fits(item), steps);
      const Ref signed_amount =
          build_->arithmetic(Node::Kind::multiply, amount(item), build_->constant(call_->word == "lowest" ? -1 : 1));
      const Ref score = build_->hold(build_->choose({counts, signed_amount, build_->constant(0)}), steps);
      const Ref no_better = build_->both(state[2], build_->at_most(score, state[1]));
      const Ref better = build_->hold(build_->both(counts, build_->negation(no_better)), steps);
      return Refs{build_->choose({better, item, state[0]}), build_->choose({better, score, state[1]}),
                  build_->either(state[2], counts)};
    };
    const Ref none = build_->label(blank_label(*context_));
    return fold_list(*context_, list, {none, build_->constant(0), build_->flag(false)}, keep_best, all_steps);
  }

  Context* context_;
  Builder* build_;
  Scope* scope_;
  const Syntax* call_;
  bool gives_item_ = false;
  LabelList list_;
  Refs steps_;
};

}  // namespace

bool names_a_list(Context& context, Scope& scope, const Syntax& syntax) {
  if (syntax.kind != Syntax::Kind::name || !syntax.parts.empty()) return false;
  if (syntax.who.empty())
    return named_set(context, scope, syntax) != nullptr || own_profile(context, scope, syntax) != nullptr;
  return std::ranges::any_of(context.book.profiles, [&](const ProfileSet& set) {
    const std::optional<std::size_t> column = find_column(set, syntax.word);
    return column && (holds_labels(set, *column) || !context.names.has(syntax.word));
  });
}

Ref bind_list_loop(Context& context, Scope& scope, const Step& step) {
  const Syntax& group = tree(step.head);
  if (step.order) refuse(tree(step.order), R"(a list is gone through as it is written, so leave out "order")");
  Refs steps;
  const LabelList list = bind_list(context, scope, group.parts[0], steps);
  steps.push_back(each_item(context, list, [&](Ref item) {
    const Ref fits = item_fits(context, scope, group, item);
    return context.build.when(
        fits, with_name(scope, group.word, item, [&] { return bind_steps(context, scope, step.body); }));
  }));
  return context.build.sequence(std::move(steps));
}

Ref bind_list_function(Context& context, Scope& scope, const Syntax& call) {
  return ListFunction(context, scope, call).bind_call();
}

ListContents bind_list_contents(Context& context, Scope& scope, const Syntax& syntax, Refs& steps) {
  const LabelList list = bind_list(context, scope, syntax, steps);
  if (list.owner == nullptr) return {list.items[0], Refs(list.items[0].size(), context.build.flag(true)), list.set};
  ListContents contents{.set = list.set};
  for (const std::string& name : list.column->labels) {
    const int label = context.names.labels.declared(name);
    std::vector<int> holds;
    for (const Labels& items : list.items) holds.push_back(std::ranges::count(items, label) > 0 ? 1 : 0);
    if (label == blank_label(context)) continue;
    contents.labels.push_back(label);
    contents.is_there.push_back(look_up_by_label(context, list.owner, holds, Type::flag));
  }
  return contents;
}

Ref bind_in_list(Context& context, Scope& scope, const Syntax& syntax) {
  Builder& build = context.build;
  Refs steps;
  const Syntax& left = syntax.parts[0];
  const Ref sought =
      build.hold(converted(context, bind(context, scope, left, Want::compared_label), Type::label, left), steps);
  const LabelList list = bind_list(context, scope, syntax.parts[1], steps);
  Ref found = nullptr;
  if (sought->is_constant() && list.owner != nullptr) {
    std::vector<int> holds;
    for (const Labels& items : list.items) holds.push_back(std::ranges::count(items, sought->value()) > 0 ? 1 : 0);
    found = look_up_by_label(context, list.owner, holds, Type::flag);
  } else {
    const auto compare = [&](const Refs& state, Ref item, Refs& /*steps*/) {
      return Refs{build.either(state[0], build.equal(sought, item))};
    };
    found = fold_list(context, list, {build.flag(false)}, compare, steps);
  }
  return build.after(std::move(steps), found);
}

}  // namespace sandtable::rules
