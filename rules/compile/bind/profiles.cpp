#include "rules/compile/bind/profiles.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "rules/book/stats.hpp"

namespace sandtable::rules {
namespace {

// No formula can spell it.
constexpr std::string_view cell_owner = "this profile";

// Those of the labels that are not the set's profiles. A blank belongs to every set.
Labels strangers_to(const Context& context, const ProfileSet& set, Labels labels) {
  std::erase_if(labels,
                [&](int id) { return id == blank_label(context) || context.profiles.profile(set, id) != nullptr; });
  return labels;
}

// A label that is wrong was most likely misspelt in a cell, so that is the place to show.
Place place_of_label(const Context& context, const std::string& label, const Syntax& use) {
  for (const ProfileSet& set : context.book.profiles) {
    for (const Profile& row : set.rows) {
      for (const Stat& stat : row.stats) {
        if (item_count(stat, label) > 0) return stat.place;
      }
    }
  }
  return use.place();
}

// Says why no set serves, unless the label has nothing to do with profiles.
void refuse_missing_stat(const Context& context, Ref label, const Syntax& syntax) {
  const ProfileSet* origin = context.profiles.origin(label->labels);
  const auto distance = [&](const ProfileSet& set) {
    return std::tuple(strangers_to(context, set, *label->labels).size(), &set != origin,
                      !find_column(set, syntax.word));
  };
  const ProfileSet& nearest = *std::ranges::min_element(context.book.profiles, {}, distance);
  const Labels strangers = strangers_to(context, nearest, *label->labels);
  if (!find_column(nearest, syntax.word)) {
    if (strangers.size() == label->labels->size()) return;
    refuse(syntax, fmt::format("the {} of '{}' have no column '{}'{}", nearest.is_deck ? "cards" : "profiles",
                               nearest.name, syntax.word, suggestion(syntax.word, names_of_entries(nearest.columns))));
  }
  const std::string& name = context.names.labels.names()[strangers.front()];
  throw BadInput(place_of_label(context, name, syntax),
                 fmt::format("'{}' is not a profile of '{}', so it has no '{}'{}", name, nearest.name, syntax.word,
                             suggestion(name, names_of_entries(nearest.rows))));
}

// The figure whose attribute the label was read from, if it was.
Ref figure_behind(Ref label) {
  using Kind = Node::Kind;
  while (label->kind == Kind::lookup || label->kind == Kind::add || label->kind == Kind::subtract)
    label = label->parts[label->kind == Kind::subtract ? 1 : 0];
  return label->kind == Kind::load && label->parts[0]->type == Type::figure ? label->parts[0] : nullptr;
}

Ref read_label_stat(Context& context, Ref label, const StatSource& source, const Syntax& syntax) {
  if (is_list(*source.set, source.column)) {
    refuse(syntax,
           fmt::format(R"('{0}' is a list; use it as in count({0}), 'NAME in {0}' or {{"for_each": "w in {0}", )"
                       R"("do": ...}})",
                       syntax.spelling()));
  }
  std::vector<int> values;
  Labels distinct;
  for (const int id : *label->labels) {
    const Profile* row = context.profiles.profile(*source.set, id);
    const bool blank = row == nullptr || row->stats[source.column].items.empty();
    values.push_back(blank ? blank_label(context)
                           : context.names.labels.declared(row->stats[source.column].items[0].label));
    if (std::ranges::count(distinct, values.back()) == 0) distinct.push_back(values.back());
  }
  const ProfileSet* set = context.names.profiles.find(source.heading().profiles);
  const Ref found = look_up_by_label(context, label, values, Type::label);
  if (found->is_constant()) return profile_label(context, found->value(), set);
  return context.build.retyped(found, Type::label, profile_labels(context, std::move(distinct), set));
}

// The cells of one column, bound for each profile that a label can be.
class ColumnReader {
 public:
  ColumnReader(Context& context, const StatSource& source, Scope scope, Want want)
      : context_(&context),
        source_(source),
        scope_(std::move(scope)),
        is_condition_(source.heading().kind == StatColumn::Kind::flag || want == Want::condition) {}

  Ref read(Ref label, const Syntax& use) {
    std::vector<int> cell_of;
    for (const int id : *label->labels) cell_of.push_back(add_cell(id, use));
    if (std::ranges::count(cells_, nullptr) > 0) throw BadInput(Diagnostics{});
    std::vector<const Syntax*> written = written_;
    std::ranges::replace(written, nullptr, &use);
    unify(*context_, cells_, written);
    if (label->is_constant()) return cells_[0];
    const Type type = cells_[0]->type;
    const auto is_fixed = [&](Ref cell) { return cell->is_constant() && (type == Type::number || type == Type::flag); };
    const auto fixed = std::ranges::find_if(cells_, is_fixed);
    // The constants share the first branch, and each other cell has one of its own.
    Refs branches;
    if (fixed != cells_.end()) branches.push_back(nullptr);
    std::vector<int> branch_of;
    for (const Ref cell : cells_) {
      branch_of.push_back(is_fixed(cell) ? 0 : static_cast<int>(branches.size()));
      if (!is_fixed(cell)) branches.push_back(cell);
    }
    std::vector<int> constants;
    std::vector<int> taken;
    for (const int cell : cell_of) {
      taken.push_back(branch_of[cell]);
      if (fixed != cells_.end()) constants.push_back((is_fixed(cells_[cell]) ? cells_[cell] : *fixed)->value());
    }
    if (fixed != cells_.end()) branches[0] = look_up_by_label(*context_, label, constants, type);
    const Ref branch = look_up_by_label(*context_, label, taken);
    return context_->build.cases(branch, std::move(branches));
  }

 private:
  // Cells such as "d3", which name nothing, are the same for every profile.
  int add_cell(int id, const Syntax& use) {
    const Profile* row = context_->profiles.profile(*source_.set, id);
    const Stat* stat = row == nullptr || !row->stats[source_.column].value ? nullptr : &row->stats[source_.column];
    const int next = static_cast<int>(cells_.size());
    if (stat == nullptr || !any_syntax(stat->value, [](const Syntax& one) { return one.kind == Syntax::Kind::name; })) {
      const auto [known, fresh] = shared_.try_emplace(stat == nullptr ? "" : stat->value.text().value, next);
      if (!fresh) return known->second;
    }
    written_.push_back(stat == nullptr ? nullptr : &tree(stat->value));
    cells_.push_back(stat == nullptr ? context_->build.constant(0, is_condition_ ? Type::flag : Type::number)
                                     : context_->attempt([&] { return bind_cell(id, *stat, use); }));
    return next;
  }

  Ref bind_cell(int id, const Stat& stat, const Syntax& use) {
    const Unfolding guard(*context_, stat, use);
    scope_.names = {{cell_owner, profile_label(*context_, id, source_.set)}};
    if (source_.heading().kind == StatColumn::Kind::flag)
      return bind_as(*context_, scope_, tree(stat.value), Type::flag);
    return bind(*context_, scope_, tree(stat.value), is_condition_ ? Want::condition : Want::anything);
  }

  Context* context_;
  StatSource source_;
  Scope scope_;
  bool is_condition_;
  Refs cells_;
  std::vector<const Syntax*> written_;
  std::map<std::string, int> shared_;
};

}  // namespace

int blank_label(const Context& context) { return context.names.labels.declared(std::string(no_label)); }

const Labels* profile_labels(Context& context, Labels labels, const ProfileSet* set) {
  const Labels* kept = context.build.label_set(std::move(labels));
  if (set != nullptr) context.profiles.set_origin(kept, set);
  return kept;
}

Ref profile_label(Context& context, int label, const ProfileSet* set) {
  const Ref value = context.build.label(label);
  if (set != nullptr) context.profiles.set_origin(value->labels, set);
  return value;
}

Ref look_up_by_label(Context& context, Ref label, const std::vector<int>& values, Type type) {
  if (label->pure && std::ranges::count(values, values[0]) == std::ssize(values))
    return context.build.constant(values[0], type);
  std::vector<int> by_id(label->high - label->low + 1, values[0]);
  for (std::size_t i = 0; i < values.size(); ++i) by_id[(*label->labels)[i] - label->low] = values[i];
  return context.build.lookup(by_id, label->low, label, type);
}

std::optional<StatSource> find_stat_source(Context& context, Ref label, const Syntax& syntax) {
  if (label->type != Type::label || context.book.profiles.empty()) return std::nullopt;
  std::vector<StatSource> sources;
  for (const ProfileSet& set : context.book.profiles) {
    const std::optional<std::size_t> column = find_column(set, syntax.word);
    if (column && strangers_to(context, set, *label->labels).empty()) sources.push_back({&set, *column});
  }
  if (sources.empty()) {
    refuse_missing_stat(context, label, syntax);
    return std::nullopt;
  }
  const auto origin = std::ranges::find(sources, context.profiles.origin(label->labels), &StatSource::set);
  if (origin == sources.end() && sources.size() > 1 && label->labels->front() != blank_label(context)) {
    refuse(syntax, fmt::format("'{0}' is a profile of both '{1}' and '{2}'; say which, as in {1}.{0}",
                               context.names.labels.names()[label->labels->front()], sources[0].set->name,
                               sources[1].set->name));
  }
  if (!syntax.parts.empty()) refuse(syntax, fmt::format("'{}' takes nothing in brackets", syntax.word));
  const StatSource& source = origin == sources.end() ? sources[0] : *origin;
  context.names.profiles.use(source.set->name);
  context.profiles.use(source.heading());
  return source;
}

Ref read_stat(Context& context, const Scope& scope, Ref label, const StatSource& source, const Syntax& syntax,
              Want want) {
  Refs steps;
  while (label->kind == Node::Kind::sequence) {
    steps.insert(steps.end(), label->parts.begin(), label->parts.end() - 1);
    label = label->parts.back();
  }
  const Ref figure = figure_behind(label);
  // An attribute can be read twice as it is, and so can what is looked up by one.
  if (figure == nullptr) label = context.build.hold(label, steps);
  if (source.heading().kind == StatColumn::Kind::labels) {
    const Ref value = read_label_stat(context, label, source, syntax);
    return context.build.after(std::move(steps), value);
  }
  Scope cell{.self = figure != nullptr ? figure : scope.self,
             .rule = scope.in_throw ? scope.rule : source.heading().name};
  cell.in_throw = scope.in_throw;
  const Ref value = ColumnReader(context, source, std::move(cell), want).read(label, syntax);
  return context.build.after(std::move(steps), value);
}

Ref own_profile(Context& context, Scope& scope, const Syntax& name) {
  const Binding* owner = name.is_bare_name() && scope.find(name.word) == nullptr ? scope.find(cell_owner) : nullptr;
  if (owner == nullptr) return nullptr;
  const ProfileSet& set = *context.profiles.origin(owner->value->labels);
  const std::optional<std::size_t> column = find_column(set, name.word);
  if (!column) return nullptr;
  // In its own cell, a column's name means what it does elsewhere.
  const Stat& stat = context.profiles.profile(set, owner->value->value())->stats[*column];
  return context.unfolding.back() == &stat && context.names.has(name.word) ? nullptr : owner->value;
}

const ProfileSet* named_set(Context& context, Scope& scope, const Syntax& name) {
  if (!name.is_bare_name() || context.names.profiles.find(name.word) == nullptr) return nullptr;
  const bool is_taken = scope.find(name.word) != nullptr || context.names.has(name.word) ||
                        std::ranges::count(context.given, name.word, &Binding::name) > 0 ||
                        own_profile(context, scope, name) != nullptr;
  return is_taken ? nullptr : context.names.profiles.use(name.word);
}

Ref bind_profile_name(Context& context, Scope& scope, const Syntax& name, Want want) {
  if (context.book.profiles.empty() || !name.parts.empty()) return nullptr;
  if (const Ref own = own_profile(context, scope, name)) {
    const std::optional<StatSource> source = find_stat_source(context, own, name);
    return source ? read_stat(context, scope, own, *source, name, want) : nullptr;
  }
  if (name.who.empty() || !name.who[0].is_bare_name()) return nullptr;
  const ProfileSet* set = context.names.profiles.find(name.who[0].word);
  if (set == nullptr) return nullptr;
  // An attribute may share the set's name, so "weapon.carbine" and "weapon.reach" are told apart by their ends.
  const int label = context.names.labels.declared(name.word);
  const bool is_row = context.profiles.profile(*set, label) != nullptr;
  const bool is_plainly_the_set = named_set(context, scope, name.who[0]) != nullptr;
  if (is_row && (is_plainly_the_set || !find_column(*set, name.word))) return profile_label(context, label, set);
  if (!is_plainly_the_set) return nullptr;
  if (find_column(*set, name.word)) refuse_misused_profile_name(context, name);
  refuse(name, fmt::format("'{}' has no {} '{}'{}", set->name, set->is_deck ? "card" : "profile", name.word,
                           suggestion(name.word, names_of_entries(set->rows))));
}

void refuse_misused_profile_name(const Context& context, const Syntax& name) {
  for (const ProfileSet& set : context.book.profiles) {
    if (set.name == name.word) {
      refuse(name, fmt::format("'{0}' is a set of profiles; name one, as in {0}.{1}", set.name, set.rows[0].name));
    }
    if (!find_column(set, name.word)) continue;
    if (set.is_deck) {
      refuse(name, fmt::format("'{0}' is a column of '{1}'; say of which card, as in card.{0}", name.word, set.name));
    }
    const auto holder = std::ranges::find(context.book.attributes, set.name, &Attribute::profiles);
    std::string whose = holder == context.book.attributes.end() ? set.rows[0].name : holder->name;
    if (holder != context.book.attributes.end() && !name.who.empty() && name.who[0].word != set.name)
      whose = fmt::format("{}.{}", name.who[0].spelling(), whose);
    refuse(name,
           fmt::format("'{0}' is a column of '{1}'; say of which profile, as in {2}.{0}", name.word, set.name, whose));
  }
}

}  // namespace sandtable::rules
