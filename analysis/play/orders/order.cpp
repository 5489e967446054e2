#include "analysis/play/orders/order.hpp"

#include <algorithm>
#include <cstdlib>

namespace sandtable::analysis::orders {
namespace {

std::int64_t term_value(Term term, std::span<const std::int32_t> seen, std::int32_t option) {
  if (term.seen == Term::the_option) return option;
  const std::int32_t value = seen[static_cast<std::size_t>(term.seen)];
  return term.label < 0 ? value : static_cast<int>(value == term.label);
}

int position_of(std::int64_t option, const rules::ChoiceInfo& choice, const rules::Decision& decision) {
  const auto distance = [&](std::int32_t open) { return std::abs(open - option); };
  const auto nearest = std::ranges::min_element(decision.options, {}, distance);
  if (choice.among != rules::ChoiceInfo::Among::numbers && *nearest != option) return closed;
  return static_cast<int>(nearest - decision.options.begin());
}

int ranked_first(const Pick& pick, const rules::ChoiceInfo& choice, const rules::Decision& decision) {
  const std::size_t width = choice.seen_of_option.size();
  std::size_t best = 0;
  std::pair<bool, std::int64_t> best_rank;
  for (std::size_t i = 0; i < decision.options.size(); ++i) {
    const auto seen = decision.seen_of_options.subspan(i * width, width);
    const std::int64_t value = pick.by.value(seen, decision.options[i]);
    const std::pair rank(!pick.filter || pick.filter->holds(seen), pick.kind == Pick::Kind::most ? value : -value);
    if (i > 0 && rank <= best_rank) continue;
    best = i;
    best_rank = rank;
  }
  return static_cast<int>(best);
}

int thrown_for(const Pick& pick, const rules::ChoiceInfo& choice, const rules::Decision& decision, std::uint64_t luck) {
  auto face = static_cast<int>(luck % static_cast<std::uint64_t>(pick.die_size()));
  int taken = closed;
  for (const auto& [option, faces] : pick.faces) {
    const int position = position_of(option, choice, decision);
    if (position == closed) return closed;
    if (face >= 0 && face < faces) taken = position;
    face -= faces;
  }
  return taken;
}

}  // namespace

std::int64_t Figured::value(std::span<const std::int32_t> seen, std::int32_t option) const {
  return term_value(first, seen, option) * scale + (sign == 0 ? 0 : term_value(second, seen, option) * sign);
}

int Pick::die_size() const {
  int size = 0;
  for (const auto& face : faces) size += face.second;
  return size;
}

bool Order::fits(std::span<const std::int32_t> seen) const {
  return std::ranges::all_of(conditions, [&](const Condition& condition) { return condition.holds(seen); });
}

int picked(const Pick& pick, const rules::ChoiceInfo& choice, const rules::Decision& decision, std::uint64_t luck) {
  switch (pick.kind) {
    case Pick::Kind::named:
      return position_of(pick.option, choice, decision);
    case Pick::Kind::copied:
      return position_of(pick.by.value(decision.seen) + pick.option, choice, decision);
    case Pick::Kind::least:
    case Pick::Kind::most:
      return ranked_first(pick, choice, decision);
    case Pick::Kind::die:
      return thrown_for(pick, choice, decision, luck);
    case Pick::Kind::random:
      return static_cast<int>(luck % decision.options.size());
  }
  return closed;
}

const Pick* pick_followed(const OrderList& list, const rules::ChoiceInfo& choice, const rules::Decision& decision) {
  for (const Order& order : list) {
    if (order.fits(decision.seen) && picked(order.pick, choice, decision) != closed) return &order.pick;
  }
  return nullptr;
}

void option_chances(const Pick* pick, const rules::ChoiceInfo& choice, const rules::Decision& decision,
                    std::vector<double>& chances) {
  const bool is_random = pick != nullptr && pick->kind == Pick::Kind::random;
  chances.assign(decision.options.size(), is_random ? 1.0 / static_cast<double>(decision.options.size()) : 0.0);
  if (pick == nullptr || !pick->is_thrown()) {
    chances[pick == nullptr ? 0 : static_cast<std::size_t>(picked(*pick, choice, decision))] = 1;
    return;
  }
  for (const auto& [option, faces] : pick->faces) {
    chances[static_cast<std::size_t>(position_of(option, choice, decision))] +=
        static_cast<double>(faces) / pick->die_size();
  }
}

int roundness(std::int64_t number) {
  if (number == 0) return 3;
  if (number % 10 == 0) return 2;
  return number % 5 == 0 ? 1 : 0;
}

}  // namespace sandtable::analysis::orders
