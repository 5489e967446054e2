// The parts of a group's condition that compare an attribute, or bound a distance, become scans of all its members
// at once; only what is left is asked of each member in turn.
#include "rules/compile/bind/bind.hpp"

namespace sandtable::rules {
namespace {

bool is_local(Ref node, Ref local) { return node->kind == Node::Kind::local && node->k[0] == local->k[0]; }

bool depends_on(Ref node, Ref local) {
  return is_local(node, local) || std::ranges::any_of(node->parts, [&](Ref part) { return depends_on(part, local); });
}

// Safe to work out once, even if the group turns out to be empty.
bool is_fixed_for(Ref node, Ref candidate) {
  const bool simple = node->is_constant() || node->kind == Node::Kind::local || node->kind == Node::Kind::load;
  return simple && std::ranges::all_of(node->parts, [&](Ref part) { return is_fixed_for(part, candidate); }) &&
         !is_local(node, candidate);
}

void split_conjuncts(Ref condition, Refs& conjuncts) {
  if (condition->kind != Node::Kind::both) return conjuncts.push_back(condition);
  split_conjuncts(condition->parts[0], conjuncts);
  split_conjuncts(condition->parts[1], conjuncts);
}

// Null if there are enough of them: each makes work whenever its attribute is set.
const WatchList* watch_list_for(Context& context, int attribute, int low, int high) {
  constexpr std::size_t most_lists = 12;
  Code& code = context.code;
  const auto known = std::ranges::find_if(code.watch_lists, [&](const WatchList& one) {
    return one.attribute == attribute && one.low == low && one.high == high;
  });
  if (known != code.watch_lists.end()) return &*known;
  if (code.watch_lists.size() == most_lists) return nullptr;
  return &code.watch_lists.emplace_back(
      WatchList{attribute, low, high, static_cast<int>(code.watch_lists.size()) * code.entities.group_words()});
}

Ref attribute_scan(Context& context, Ref group, Ref candidate, Ref condition) {
  const bool negated = condition->kind == Node::Kind::negation;
  const bool compared = condition->kind == Node::Kind::between;
  const Ref read = negated || compared ? condition->parts[0] : condition;
  if (group->type != Type::group || read->kind != Node::Kind::load || !is_local(read->parts[0], candidate))
    return nullptr;
  const int wanted = negated ? 0 : 1;
  const int low = compared ? condition->k[0] : wanted;
  const int high = compared ? condition->k[1] : wanted;
  const bool is_attribute = std::ranges::any_of(context.attributes, [&](const Slot& slot) {
    return slot.of == Owner::figure && slot.offset == read->k[0] && slot.type == read->type;
  });
  if (const WatchList* list = is_attribute ? watch_list_for(context, read->k[0], low, high) : nullptr)
    return context.build.query(op::keep_listed{.list = list->first}, Type::nothing, {group});
  return context.build.query(op::keep_where{.word = read->k[0], .low = low, .high = high}, Type::nothing, {group});
}

Ref exclusion(Context& context, Ref group, Ref candidate, Ref condition) {
  if (condition->kind != Node::Kind::negation || condition->parts[0]->kind != Node::Kind::equal) return nullptr;
  const Refs& pair = condition->parts[0]->parts;
  const Ref other = is_local(pair[0], candidate) ? pair[1] : pair[0];
  if (!depends_on(condition, candidate) || !is_fixed_for(other, candidate) ||
      !(is_local(pair[0], candidate) || is_local(pair[1], candidate))) {
    return nullptr;
  }
  return context.build.query(op::drop{}, Type::nothing, {group, other});
}

struct Bound {
  Ref most = nullptr;  // null if the condition is no bound
  bool beyond = false;
};

Bound bound_of(Builder& build, Ref condition, Ref candidate) {
  if (condition->kind == Node::Kind::between && condition->k[0] <= 0) return {build.constant(condition->k[1])};
  if (condition->kind == Node::Kind::between && condition->k[1] == largest_number)
    return {build.constant(condition->k[0] - 1), true};
  if (condition->kind == Node::Kind::at_most && is_fixed_for(condition->parts[1], candidate))
    return {condition->parts[1]};
  return {};
}

Ref distance_scan(Context& context, Ref group, Ref candidate, Ref condition) {
  const auto [most, beyond] = bound_of(context.build, condition, candidate);
  if (most == nullptr) return nullptr;
  const Ref length = condition->parts[0];
  if (!length->is(Op::walk) && (!length->is(Op::range) || beyond)) return nullptr;
  const bool first = is_local(length->parts[0], candidate);
  const Ref centre = length->parts[first ? 1 : 0];
  const bool present = centre->type == Type::point || centre->somebody;
  if (!(first || is_local(length->parts[1], candidate)) || !is_fixed_for(centre, candidate) || !present) return nullptr;
  const op::keep_by_walk by_walk{.beyond = static_cast<int>(beyond), .outward = static_cast<int>(!first)};
  return context.build.query(length->is(Op::walk) ? Instruction(by_walk) : Instruction(op::keep_within{}),
                             Type::nothing, {group, centre, most}, length->origin);
}

}  // namespace

Ref scan_for(Context& context, Ref group, Ref candidate, Ref condition, Refs& steps) {
  if (!condition->pure) return condition;
  Refs conjuncts;
  split_conjuncts(condition, conjuncts);
  Ref rest = context.build.flag(true);
  for (const Ref conjunct : conjuncts) {
    Ref scan = attribute_scan(context, group, candidate, conjunct);
    if (scan == nullptr) scan = exclusion(context, group, candidate, conjunct);
    if (scan == nullptr) scan = distance_scan(context, group, candidate, conjunct);
    if (scan != nullptr) steps.push_back(scan);
    if (scan == nullptr) rest = context.build.both(rest, conjunct);
  }
  return rest;
}

}  // namespace sandtable::rules
