#include "rules/compile/builder.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "rules/compile/evaluate.hpp"

namespace sandtable::rules {
namespace {

using Span = std::pair<std::int64_t, std::int64_t>;

Span span_of(Node::Kind kind, Ref left, Ref right) {
  using Kind = Node::Kind;
  const std::int64_t a = left->low;
  const std::int64_t b = left->high;
  const std::int64_t c = right->low;
  const std::int64_t d = right->high;
  const std::int64_t size = std::max(-a, b);
  switch (kind) {
    case Kind::add:
      return {a + c, b + d};
    case Kind::subtract:
      return {a - d, b - c};
    case Kind::multiply:
      return std::minmax({a * c, a * d, b * c, b * d});
    case Kind::divide:
      return c > 0 || d < 0 ? Span(std::minmax({a / c, a / d, b / c, b / d})) : Span{-size, size};
    case Kind::remainder:
      return {a < 0 ? 1 - std::max({-c, d, std::int64_t{1}}) : 0, std::max({-c, d, std::int64_t{1}}) - 1};
    case Kind::minimum:
      return {std::min(a, c), std::min(b, d)};
    default:
      return {std::max(a, c), std::max(b, d)};
  }
}

int within_numbers(std::int64_t value) {
  return static_cast<int>(std::clamp<std::int64_t>(value, -largest_number, largest_number));
}

// Safe to leave out: it has no effect, and cannot be an error in play.
bool is_plain(Ref node) {
  using Kind = Node::Kind;
  return node->is_constant() || node->kind == Kind::local ||
         ((node->kind == Kind::load || node->kind == Kind::lookup || node->kind == Kind::between) &&
          is_plain(node->parts[0]));
}

bool is_number(Ref node, int value) { return node->is_constant() && node->value() == value; }
bool is_empty_sequence(Ref node) { return node->kind == Node::Kind::sequence && node->parts.empty(); }

Node shaped_like(Ref like, Node::Kind kind) {
  return {.kind = kind,
          .type = like->type,
          .somebody = like->somebody,
          .low = like->low,
          .high = like->high,
          .labels = like->labels};
}

}  // namespace

Ref Builder::make(Node node) {
  if (node.rule == nullptr) node.rule = rule_;
  node.pure = node.pure && std::ranges::all_of(node.parts, &Node::pure);
  if (node.type == Type::flag && !node.is_constant()) std::tie(node.low, node.high) = std::pair(0, 1);
  if (node.labels != nullptr && !node.labels->empty()) {
    const auto [low, high] = std::ranges::minmax(*node.labels);
    std::tie(node.low, node.high) = std::pair(low, high);
  }
  return &nodes_.emplace_back(std::move(node));
}

Ref Builder::constant(int value, Type type) { return make({.type = type, .low = value, .high = value, .k = {value}}); }

Ref Builder::label(int id) { return make({.type = Type::label, .k = {id}, .labels = label_set({id})}); }

Ref Builder::member(int number, Type type, bool somebody) {
  return make({.type = type, .somebody = somebody, .low = number, .high = number, .k = {number}});
}

Ref Builder::point(Point at) {
  return make({.type = Type::point, .k = {std::bit_cast<int>(at.x), std::bit_cast<int>(at.y)}});
}

const Labels* Builder::label_set(Labels labels) { return &label_sets_.emplace_back(std::move(labels)); }

Ref Builder::local(Ref like) {
  Node node = shaped_like(like, Kind::local);
  node.k = {locals_++};
  return make(std::move(node));
}

Ref Builder::local(Type type, const Labels* labels, bool somebody) {
  return make(
      {.kind = Kind::local, .type = type, .somebody = somebody, .changes = true, .k = {locals_++}, .labels = labels});
}

Ref Builder::hold(Ref value, Refs& steps) {
  if (value->is_constant() || value->kind == Kind::local) return value;
  if (value->kind == Kind::sequence && !value->parts.empty()) {
    steps.insert(steps.end(), value->parts.begin(), value->parts.end() - 1);
    return hold(value->parts.back(), steps);
  }
  const Ref held = local(value);
  steps.push_back(declare(held, value));
  return held;
}

Ref Builder::declare(Ref local, Ref value) {
  return make({.kind = Kind::declare, .parts = value == nullptr ? Refs{local} : Refs{local, value}});
}

Ref Builder::load(int offset, Ref index, Type type, const Labels* labels) {
  return make({.kind = Kind::load, .type = type, .k = {offset}, .labels = labels, .parts = {index}});
}

Ref Builder::effect(Kind kind, int k0, Refs parts, const Syntax* origin) {
  return make({.kind = kind, .pure = kind == Kind::assign, .k = {k0}, .origin = origin, .parts = std::move(parts)});
}

Ref Builder::arithmetic(Kind kind, Ref left, Ref right, const Syntax* origin) {
  if (left->is_constant() && right->is_constant()) {
    if (const auto result = calculate(kind, left->value(), right->value())) return constant(*result);
  }
  const int neutral = kind == Kind::add || kind == Kind::subtract ? 0 : 1;
  if (left->type == Type::number && kind <= Kind::divide && is_number(right, neutral)) return left;
  const bool commutes = kind != Kind::subtract && kind != Kind::divide && kind != Kind::remainder;
  if (commutes && left->is_constant() && !right->is_constant()) return arithmetic(kind, right, left, origin);
  if (right->is_constant() && left->type == Type::number) {
    if (kind == Kind::minimum && left->high <= right->value()) return left;
    if (kind == Kind::maximum && left->low >= right->value()) return left;
  }
  const auto [low, high] = span_of(kind, left, right);
  return make({.kind = kind,
               .type = Type::number,
               .low = within_numbers(low),
               .high = within_numbers(high),
               .origin = origin,
               .parts = {left, right}});
}

Ref Builder::lookup(const std::vector<int>& values, int first, Ref key, Type type) {
  if (key->is_constant()) return constant(values[key->value() - first], type);
  if (key->kind == Kind::lookup) {
    std::vector<int> composed(data_.begin() + key->k[0] + key->k[1], data_.begin() + key->k[0] + key->k[1] + key->k[2]);
    for (int& value : composed) value = values[value - first];
    return lookup(composed, key->k[1], key->parts[0], type);
  }
  const auto [low, high] = std::ranges::minmax(values);
  for (const int slope : {1, -1}) {
    const auto strays = [&](int a, int b) { return std::int64_t{b} - a != slope; };
    const std::int64_t shift = values[0] - std::int64_t{slope} * first;
    if (type == Type::flag || shift != within_numbers(shift) ||
        std::ranges::adjacent_find(values, strays) != values.end())
      continue;
    const Ref offset = constant(static_cast<int>(shift));
    return make({.kind = slope == 1 ? Kind::add : Kind::subtract,
                 .type = type,
                 .low = low,
                 .high = high,
                 .parts = slope == 1 ? Refs{key, offset} : Refs{offset, key}});
  }
  const int offset = add_data(values) - first;
  return make({.kind = Kind::lookup,
               .type = type,
               .low = low,
               .high = high,
               .k = {offset, first, static_cast<int>(values.size())},
               .parts = {key}});
}

int Builder::add_data(const std::vector<int>& values) {
  data_.insert(data_.end(), values.begin(), values.end());
  return static_cast<int>(data_.size() - values.size());
}

Ref Builder::lookup_in_data(int first, int size, Ref key) {
  if (key->is_constant()) return constant(data_[first + key->value()]);
  const auto [low, high] = std::minmax_element(&data_[first], &data_[first] + size);
  return make(
      {.kind = Kind::lookup, .type = Type::number, .low = *low, .high = *high, .k = {first, 0, size}, .parts = {key}});
}

Ref Builder::by_label(Ref label, const std::function<int(int)>& value_of) {
  std::vector<int> values(label->high - label->low + 1, value_of(label->labels->front()));
  for (const int id : *label->labels) values[id - label->low] = value_of(id);
  return lookup(values, label->low, label);
}

Ref Builder::retyped(Ref value, Type type, const Labels* labels) {
  if (value->is_constant() && type == Type::label) return label(value->value());
  Node node = *value;
  node.type = type;
  node.labels = labels;
  return make(std::move(node));
}

Ref Builder::between(Ref value, int low, int high) {
  const bool always = low <= value->low && value->high <= high;
  const bool never = value->high < low || high < value->low || high < low;
  if ((always || never) && is_plain(value)) return flag(always);
  if (high < low) return after({value}, flag(false));
  return make({.kind = Kind::between, .type = Type::flag, .k = {low, high}, .parts = {value}});
}

Ref Builder::at_most(Ref left, Ref right) {
  if (right->is_constant()) return between(left, -largest_number, right->value());
  if (left->is_constant()) return between(right, left->value(), largest_number);
  return make({.kind = Kind::at_most, .type = Type::flag, .parts = {left, right}});
}

Ref Builder::equal(Ref left, Ref right) {
  if (right->is_constant()) return between(left, right->value(), right->value());
  if (left->is_constant()) return between(right, left->value(), left->value());
  return make({.kind = Kind::equal, .type = Type::flag, .parts = {left, right}});
}

Ref Builder::negation(Ref condition) {
  if (condition->is_constant()) return flag(condition->value() == 0);
  if (condition->kind == Kind::negation) return condition->parts[0];
  if (condition->kind == Kind::between && condition->k[0] == -largest_number) {
    return between(condition->parts[0], condition->k[1] + 1, largest_number);
  }
  if (condition->kind == Kind::between && condition->k[1] == largest_number) {
    return between(condition->parts[0], -largest_number, condition->k[0] - 1);
  }
  return make({.kind = Kind::negation, .type = Type::flag, .parts = {condition}});
}

Ref Builder::junction(Kind kind, Ref left, Ref right) {
  const int deciding = kind == Kind::either ? 1 : 0;
  if (left->is_constant()) return left->value() == deciding ? left : right;
  if (is_number(right, 1 - deciding)) return left;
  if (right->is_constant() && is_plain(left)) return right;
  return make({.kind = kind, .type = Type::flag, .parts = {left, right}});
}

// A node that can have the value of any of the results. One that has no value never finishes.
Ref Builder::joined(Kind kind, Refs parts, const Refs& results) {
  Node node = shaped_like(results[0], kind);
  Labels labels;
  for (const Ref result : results) {
    if (result->is(Op::no_row)) continue;
    if (result->type != node.type) node.type = Type::nothing;
    node.somebody = node.somebody && result->somebody;
    node.low = std::min(node.low, result->low);
    node.high = std::max(node.high, result->high);
    if (result->labels == nullptr) continue;
    for (const int id : *result->labels) {
      if (std::ranges::find(labels, id) == labels.end()) labels.push_back(id);
    }
  }
  node.labels = node.type == Type::label ? label_set(std::move(labels)) : nullptr;
  node.parts = std::move(parts);
  return make(std::move(node));
}

Ref Builder::choose(Refs parts) {
  Refs kept;
  Refs results;
  std::size_t index = 0;
  for (; index + 1 < parts.size() && !is_number(parts[index], 1); index += 2) {
    if (is_number(parts[index], 0)) continue;
    kept.insert(kept.end(), {parts[index], parts[index + 1]});
    results.push_back(parts[index + 1]);
  }
  const Ref otherwise = index + 1 < parts.size() ? parts[index + 1] : parts.back();
  if (kept.empty()) return otherwise;
  const bool scales_a_flag = kept.size() == 2 && kept[0]->kind != Kind::between && is_plain(kept[0]) &&
                             kept[1]->is_constant() && kept[1]->type == Type::number && is_number(otherwise, 0);
  if (scales_a_flag) return arithmetic(Kind::multiply, kept[0], kept[1]);
  kept.push_back(otherwise);
  results.push_back(otherwise);
  return joined(Kind::choose, std::move(kept), results);
}

Ref Builder::cases(Ref index, Refs results) {
  if (index->is_constant()) return results[index->value()];
  const auto is_like_first = [&](Ref result) {
    return result->is_constant() && result->type == Type::flag && results[0]->type == Type::flag &&
           result->value() == results[0]->value();
  };
  if (index->kind == Kind::local && std::ranges::all_of(results, is_like_first)) return results[0];
  Refs parts{index};
  parts.insert(parts.end(), results.begin(), results.end());
  return joined(Kind::cases, std::move(parts), results);
}

Ref Builder::sequence(Refs steps) {
  std::erase_if(steps, is_empty_sequence);
  return make({.kind = Kind::sequence, .parts = std::move(steps)});
}

Ref Builder::after(Refs steps, Ref value) {
  std::erase_if(steps, is_empty_sequence);
  if (steps.empty()) return value;
  Node node = shaped_like(value, Kind::sequence);
  node.parts = std::move(steps);
  node.parts.push_back(value);
  return make(std::move(node));
}

Ref Builder::loop(Ref condition, Ref body) { return make({.kind = Kind::loop, .parts = {condition, body}}); }

Ref Builder::query(const Instruction& instruction, Type type, Refs parts, const Syntax* origin) {
  return make(
      {.kind = Kind::operation, .type = type, .instruction = instruction, .origin = origin, .parts = std::move(parts)});
}

Ref Builder::command(const Instruction& instruction, Type type, Refs parts, const Syntax* origin) {
  return make({.kind = Kind::operation,
               .type = type,
               .pure = false,
               .instruction = instruction,
               .origin = origin,
               .parts = std::move(parts)});
}

}  // namespace sandtable::rules
