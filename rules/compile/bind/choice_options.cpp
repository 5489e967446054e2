// Which options are open: labels, cards and areas each have a condition, figures make a group, and numbers a range.
#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "rules/compile/bind/areas.hpp"
#include "rules/compile/bind/cards.hpp"
#include "rules/compile/bind/choices.hpp"
#include "rules/compile/bind/profiles.hpp"
#include "rules/text/numbers.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::rules {
namespace {

constexpr int no_option_code = -1;

Ref any_flag(Builder& build, const Refs& flags) {
  const auto is_true = [](Ref flag) { return flag->is_constant() && flag->value() != 0; };
  if (std::ranges::any_of(flags, is_true)) return build.flag(true);
  Ref found = build.flag(false);
  for (const Ref flag : flags) found = build.either(found, flag);
  return found;
}

}  // namespace

OpenOptions::OpenOptions(Context& context, Scope& scope, const Choice& choice, Refs& steps)
    : context_(&context), build_(&context.build), choice_(&choice) {
  if (choice.among) {
    find_among(scope, tree(choice.among), steps);
  } else if (choice.from) {
    find_numbers(scope, steps);
  } else {
    find_labels(scope, steps);
  }
  any_ = build_->hold(is_listed() ? any_flag(*build_, open_) : build_->between(count(), 1, largest_number), steps);
}

void OpenOptions::find_labels(Scope& scope, Refs& steps) {
  for (const Choice::Option& option : choice_->options) {
    names_.push_back(option.name);
    values_.push_back(build_->label(context_->names.labels.declared(option.name)));
    const Ref condition = context_->attempt([&] { return bind_condition(*context_, scope, option.condition); });
    open_.push_back(build_->hold(condition != nullptr ? condition : build_->flag(true), steps));
  }
}

void OpenOptions::find_numbers(Scope& scope, Refs& steps) {
  among_ = ChoiceInfo::Among::numbers;
  type_ = Type::number;
  const Syntax& last = tree(choice_->to);
  from_ = build_->hold(bind_as(*context_, scope, tree(choice_->from), Type::number), steps);
  to_ = build_->hold(bind_as(*context_, scope, last, Type::number), steps);
  if (std::int64_t{to_->high} - from_->low < most_number_options) return;
  if (std::int64_t{to_->low} - from_->high >= most_number_options)
    refuse(last, fmt::format("a choice is among at most {} numbers; choose tens, and multiply", most_number_options));
  const Ref size = build_->hold(count(), steps);
  steps.push_back(build_->when(build_->between(size, most_number_options + 1, largest_number),
                               build_->query(op::require_options{}, Type::nothing, {size}, &last)));
}

void OpenOptions::list(Scope& scope, const Syntax& group, Ref value, Ref is_there, Refs& steps) {
  const Ref fits = with_name(scope, group.word, value, [&] {
    Ref all = is_there;
    for (std::size_t index = 1; index < group.parts.size(); ++index)
      all = build_->both(all, bind_as(*context_, scope, group.parts[index], Type::flag));
    return all;
  });
  names_.push_back(value->type == Type::area ? context_->names.areas.items()[value->value()].name
                                             : context_->names.labels.names()[value->value()]);
  values_.push_back(value);
  open_.push_back(build_->hold(fits, steps));
}

void OpenOptions::find_among(Scope& scope, const Syntax& group, Refs& steps) {
  const Syntax& base = group.parts[0];
  if (const auto areas = named_areas(*context_, scope, base)) {
    type_ = Type::area;
    for (const int area : *areas) list(scope, group, build_->constant(area, Type::area), build_->flag(true), steps);
  } else if (names_a_pile(*context_, scope, base)) {
    among_ = ChoiceInfo::Among::cards;
    const Pile pile = bind_pile(*context_, scope, base, steps);
    DeckPlan& deck = context_->cards.decks[pile.deck];
    set_ = deck.set;
    for (int card = 0; card < deck.card_count(); ++card) {
      deck.kinds.single_out(card);
      const Ref is_held = build_->between(copies_in(*context_, pile, build_->constant(card)), 1, largest_number);
      list(scope, group, profile_label(*context_, (*deck.cards)[card], set_), is_held, steps);
    }
  } else if (names_a_list(*context_, scope, base)) {
    const ListContents contents = bind_list_contents(*context_, scope, base, steps);
    set_ = contents.set;
    for (std::size_t at = 0; at < contents.labels.size(); ++at)
      list(scope, group, profile_label(*context_, contents.labels[at], set_), contents.is_there[at], steps);
  } else {
    return find_members(scope, group, steps);
  }
  if (values_.empty()) refuse(base, fmt::format("there is never anything in '{}' to choose", base.spelling()));
}

void OpenOptions::find_members(Scope& scope, const Syntax& group, Refs& steps) {
  group_ = bind_group(*context_, scope, group, steps);
  if (group_->type == Type::side_group) {
    type_ = Type::side;
    names_ = context_->names.sides.names();
    return;
  }
  among_ = ChoiceInfo::Among::figures;
  type_ = Type::figure;
  for (const Side& side : context_->book.sides) {
    for (int place = 0; place < side.count; ++place) names_.push_back(side.figures[place].name);
  }
}

// Nothing for a figure that these settings do not field.
std::optional<int> OpenOptions::banned_code(const Text& option) const {
  if (type_ == Type::number) {
    if (const std::optional<int> number = parse_whole_number(option.value)) return number;
    throw BadInput(option.place, fmt::format("the options of '{}' are numbers, but {} is none", choice_->name,
                                             in_quotes(option.value)));
  }
  const auto found = std::ranges::find(names_, option.value);
  if (found != names_.end()) return static_cast<int>(found - names_.begin());
  const Names& names = context_->names;
  if (type_ == Type::figure && (names.figures.contains(option.value) || names.could_be_fielded(option.value)))
    return std::nullopt;
  throw BadInput(option.place, fmt::format("the choice '{}' has no option {}{}", choice_->name, in_quotes(option.value),
                                           suggestion(option.value, names_)));
}

void OpenOptions::ban(const std::vector<BannedOption>& bans, Ref side, Refs& steps) {
  for (const BannedOption& one : bans) {
    if (const std::optional<int> code = banned_code(one.option))
      bans_.emplace_back(*code, one.side < 0 ? build_->flag(true) : build_->between(side, one.side, one.side));
  }
  if (bans_.empty()) return;
  const Ref leaves_one = build_->local(Type::flag);
  steps.push_back(build_->declare(leaves_one, build_->flag(false)));
  steps.push_back(each([&](Ref /*code*/, Ref /*value*/) { return build_->assign(leaves_one, build_->flag(true)); }));
  for (auto& [code, holds] : bans_) holds = build_->both(leaves_one, holds);
}

Ref OpenOptions::is_allowed(Ref code) const {
  Ref banned = build_->flag(false);
  for (const auto& [which, holds] : bans_)
    banned = build_->either(banned, build_->both(build_->between(code, which, which), holds));
  return build_->negation(banned);
}

int OpenOptions::most() const {
  if (type_ != Type::number) return static_cast<int>(names_.size());
  return static_cast<int>(std::clamp<std::int64_t>(std::int64_t{to_->high} - from_->low + 1, 1, most_number_options));
}

Ref OpenOptions::count() const {
  if (bans_.empty() && group_ != nullptr) return build_->query(op::size{}, Type::number, {group_});
  if (bans_.empty() && from_ != nullptr)
    return build_->plus(build_->arithmetic(Node::Kind::subtract, to_, from_, &tree(choice_->to)), 1);
  if (bans_.empty()) {
    return std::accumulate(open_.begin(), open_.end(), build_->constant(0),
                           [&](Ref sum, Ref flag) { return build_->arithmetic(Node::Kind::add, sum, flag); });
  }
  const Ref sum = build_->local(Type::number);
  const Ref loop = each([&](Ref /*code*/, Ref /*value*/) { return build_->assign(sum, build_->plus(sum, 1)); });
  return build_->after({build_->declare(sum, build_->constant(0)), loop}, sum);
}

std::optional<int> OpenOptions::first_if_fixed() const {
  constexpr int few = 32;
  if (!bans_.empty() || group_ != nullptr) return std::nullopt;
  const Ref open = count();
  if (!open->is_constant() || open->value() < 1 || open->value() > few) return std::nullopt;
  if (is_listed()) return open->value() == std::ssize(values_) ? std::optional(0) : std::nullopt;
  return from_->is_constant() ? std::optional(from_->value()) : std::nullopt;
}

Ref OpenOptions::each_offered(const Visitor& visit) const {
  Refs steps;
  if (group_ != nullptr) {
    Scope none;
    const Ref left = copy_of_group(*context_, group_, steps);
    steps.push_back(for_each_member(*context_, none, left, [&](Ref member) {
      const Ref number = build_->retyped(member, Type::number);
      return visit(type_ == Type::side ? build_->plus(number, -context_->code.entities.side(0)) : number, member);
    }));
  } else if (from_ != nullptr) {
    // It counts up to each number and not past it, which could overflow.
    const Ref left = build_->local(Type::number);
    Refs round{build_->assign(left, build_->plus(left, -1))};
    const Ref number = build_->local(Type::number);
    round.push_back(build_->declare(number, build_->arithmetic(Node::Kind::subtract, to_, left)));
    round.push_back(visit(number, value_of(number)));
    steps = {build_->declare(left, build_->plus(build_->arithmetic(Node::Kind::subtract, to_, from_), 1)),
             build_->loop(build_->between(left, 1, largest_number), build_->sequence(std::move(round)))};
  } else {
    for (int code = 0; code < std::ssize(values_); ++code)
      steps.push_back(build_->when(open_[code], visit(build_->constant(code), values_[code])));
  }
  return build_->sequence(std::move(steps));
}

Ref OpenOptions::each(const Visitor& visit) const {
  return each_offered([&](Ref code, Ref value) { return build_->when(is_allowed(code), visit(code, value)); });
}

Ref OpenOptions::value_of(Ref code) const {
  if (is_listed() && code->is_constant()) return values_[code->value()];
  if (is_listed()) {
    Labels ids;
    for (const Ref value : values_) ids.push_back(value->value());
    const Ref found = build_->lookup(ids, 0, code, type_);
    return type_ == Type::label ? build_->retyped(found, type_, profile_labels(*context_, ids, set_)) : found;
  }
  Node value = *(type_ == Type::side ? build_->plus(code, context_->code.entities.side(0)) : code);
  value.type = type_;
  value.somebody = group_ != nullptr;
  if (from_ != nullptr && !value.is_constant()) {
    value.low = from_->low;
    value.high = std::max(from_->low, to_->high);
  }
  return build_->make(std::move(value));
}

Ref OpenOptions::result(Ref code) const {
  Ref none = type_ == Type::number ? build_->constant(0) : nobody(*context_, type_);
  if (type_ == Type::area) none = no_area(*context_);
  if (type_ == Type::label) none = build_->label(blank_label(*context_));
  const Ref value = build_->choose({any_, value_of(code), none});
  if (type_ != Type::label || any_->is_constant()) return value;
  const Labels* labels = profile_labels(*context_, *value->labels, set_);
  context_->choices.may_be_none.insert(labels);
  return build_->retyped(value, Type::label, labels);
}

Ref OpenOptions::code_of(Scope& scope, const Syntax& written, bool must_exist) const {
  const Want want = type_ == Type::label ? Want::label : Want::anything;
  const Ref value = converted(*context_, bind(*context_, scope, written, want), type_, written);
  if (type_ == Type::side) return build_->plus(value, -context_->code.entities.side(0));
  if (!is_listed()) return build_->plus(value, 0);
  const auto place_of = [&](int wanted) {
    const auto found = std::ranges::find(values_, wanted, &Node::value);
    return found == values_.end() ? no_option_code : static_cast<int>(found - values_.begin());
  };
  if (type_ == Type::area) {
    std::vector<int> places(context_->names.areas.items().size() + 1);
    for (int area = 0; area < std::ssize(places); ++area) places[area] = place_of(area);
    return build_->lookup(places, 0, value);
  }
  const bool is_spelt_out = written.kind == Syntax::Kind::quoted ||
                            (written.is_bare_name() && context_->names.labels.declared(written.word) != 0);
  if (must_exist && is_spelt_out && place_of(value->value()) < 0 && value->value() != blank_label(*context_)) {
    refuse(written, fmt::format("the choice '{}' has no option {}{}", choice_->name, in_quotes(written.word),
                                suggestion(written.word, names_)));
  }
  return build_->by_label(value, place_of);
}

Ref OpenOptions::has(Ref code) const {
  Refs steps;
  code = build_->hold(code, steps);
  Ref is_open = nullptr;
  if (from_ != nullptr) {
    is_open = build_->both(build_->at_most(from_, code), build_->at_most(code, to_));
  } else if (code->is_constant() && (code->value() < 0 || code->value() >= std::ssize(names_))) {
    return build_->after(std::move(steps), build_->flag(false));
  } else {
    const Ref is_member = group_ != nullptr ? build_->query(op::if_member{}, Type::flag, {group_, value_of(code)})
                                            : build_->cases(code, open_);
    is_open = build_->both(build_->between(code, 0, static_cast<int>(names_.size()) - 1), is_member);
  }
  return build_->after(std::move(steps), build_->both(is_open, is_allowed(code)));
}

Ref OpenOptions::first() const {
  const Ref found = build_->local(Type::number);
  const Ref loop = each([&](Ref code, Ref /*value*/) {
    return build_->when(build_->between(found, no_option_code, no_option_code), build_->assign(found, code));
  });
  return build_->after({build_->declare(found, build_->constant(no_option_code)), loop}, found);
}

Ref OpenOptions::settled(Ref code) const {
  using Kind = Node::Kind;
  Refs steps;
  if (from_ == nullptr) {
    code = build_->hold(code, steps);
    return build_->after(std::move(steps), build_->choose({has(code), code, first()}));
  }
  code = build_->arithmetic(Kind::maximum, build_->arithmetic(Kind::minimum, code, to_), from_);
  if (bans_.empty()) return code;
  code = build_->hold(code, steps);
  const Ref nearest = build_->local(Type::number);
  const Ref least = build_->local(Type::number);
  steps.insert(steps.end(), {build_->declare(nearest, code), build_->declare(least, build_->constant(largest_number))});
  steps.push_back(each([&](Ref number, Ref /*value*/) {
    const Ref gap = build_->arithmetic(Kind::maximum, build_->arithmetic(Kind::subtract, number, code),
                                       build_->arithmetic(Kind::subtract, code, number));
    return build_->when(build_->negation(build_->at_most(least, gap)),
                        build_->sequence({build_->assign(nearest, number), build_->assign(least, gap)}));
  }));
  return build_->after(std::move(steps), nearest);
}

Ref OpenOptions::at_random(Ref thrower, const std::string& stream) const {
  Refs steps;
  const Ref size = build_->hold(count(), steps);
  const Ref draw =
      build_->command(op::draw_index{.stream = context_->throw_kind(stream)}, Type::number, {size, thrower});
  const Ref place = build_->choose({build_->between(size, 2, largest_number), draw, build_->constant(0)});
  if (from_ != nullptr && bans_.empty())
    return build_->after(std::move(steps), build_->arithmetic(Node::Kind::add, from_, place));
  const Ref to_pass = build_->local(Type::number);
  const Ref found = build_->local(Type::number);
  steps.insert(steps.end(), {build_->declare(to_pass, place), build_->declare(found, build_->constant(0))});
  steps.push_back(each([&](Ref code, Ref /*value*/) {
    return build_->sequence({build_->when(build_->between(to_pass, 0, 0), build_->assign(found, code)),
                             build_->assign(to_pass, build_->plus(to_pass, -1))});
  }));
  return build_->after(std::move(steps), found);
}

}  // namespace sandtable::rules
