#include "rules/compile/evaluate.hpp"

#include <algorithm>
#include <cstdlib>
#include <optional>

namespace sandtable::rules {
namespace {

constexpr std::int64_t widest_tabulation = 1000;

std::optional<int> value_at(Ref node, Ref local, int value) {
  using Kind = Node::Kind;
  const auto part = [&](std::size_t index) { return value_at(node->parts[index], local, value); };
  if (node->is_constant()) return node->value();
  if (node->kind == Kind::local) return node->k[0] == local->k[0] ? std::optional(value) : std::nullopt;
  if (node->kind == Kind::choose) {
    for (std::size_t index = 0; index + 1 < node->parts.size(); index += 2) {
      const auto holds = part(index);
      if (!holds || *holds != 0) return holds ? part(index + 1) : std::nullopt;
    }
    return part(node->parts.size() - 1);
  }
  const bool computed = node->kind >= Kind::add && node->kind <= Kind::either && node->kind != Kind::lookup;
  const auto left = computed ? part(0) : std::nullopt;
  if (!left) return std::nullopt;
  if (node->kind == Kind::between) return static_cast<int>(*left >= node->k[0] && *left <= node->k[1]);
  if (node->kind == Kind::negation) return 1 - *left;
  if (node->kind == Kind::both) return *left != 0 ? part(1) : left;
  if (node->kind == Kind::either) return *left != 0 ? left : part(1);
  const auto right = part(1);
  return right ? calculate(node->kind, *left, *right) : std::nullopt;
}

}  // namespace

std::optional<int> calculate(Node::Kind kind, std::int64_t left, std::int64_t right) {
  using Kind = Node::Kind;
  const auto checked = [](std::int64_t result) {
    return std::abs(result) <= largest_number ? std::optional(static_cast<int>(result)) : std::nullopt;
  };
  switch (kind) {
    case Kind::add:
      return checked(left + right);
    case Kind::subtract:
      return checked(left - right);
    case Kind::multiply:
      return checked(left * right);
    case Kind::divide:
      return right == 0 ? std::nullopt : checked(left / right);
    case Kind::remainder:
      return right == 0 ? std::nullopt : checked(left % right);
    case Kind::minimum:
      return checked(std::min(left, right));
    case Kind::maximum:
      return checked(std::max(left, right));
    case Kind::at_most:
      return static_cast<int>(left <= right);
    case Kind::equal:
      return static_cast<int>(left == right);
    default:
      return std::nullopt;
  }
}

std::optional<std::vector<int>> tabulate(Ref formula, Ref local) {
  if (local->kind != Node::Kind::local || std::int64_t{local->high} - local->low >= widest_tabulation) {
    return std::nullopt;
  }
  std::vector<int> values;
  for (int value = local->low; value <= local->high; ++value) {
    const auto result = value_at(formula, local, value);
    if (!result) return std::nullopt;
    values.push_back(*result);
  }
  return values;
}

}  // namespace sandtable::rules
