#include "analysis/play/orders/wording.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdlib>

#include "rules/formula/formula.hpp"

namespace sandtable::analysis::orders {
namespace {

using Among = rules::ChoiceInfo::Among;
using Sights = std::vector<rules::Seen>;

std::string name_in_quotes(const std::string& name) {
  std::string text = "'";
  for (const char letter : name) text.append(letter == '\'' ? 2 : 1, letter);
  return text + "'";
}

std::string label_in_formula(const std::string& label) {
  return rules::is_usable_name(label) ? label : name_in_quotes(label);
}

// In brackets, unless it is one word or call.
std::string as_operand(const std::string& formula) {
  int depth = 0;
  bool in_quotes = false;
  for (const char letter : formula) {
    if (letter == '\'') in_quotes = !in_quotes;
    if (in_quotes) continue;
    depth += static_cast<int>(letter == '(') - static_cast<int>(letter == ')');
    if (depth == 0 && std::string_view(" +-*/%<>=").find(letter) != std::string_view::npos) return "(" + formula + ")";
  }
  return formula;
}

const rules::Seen& sight_of(Term term, const Sights& sights) { return sights[static_cast<std::size_t>(term.seen)]; }

bool is_yes_or_no(Term term, const Sights& sights) {
  return term.seen != Term::the_option && sight_of(term, sights).kind != rules::Seen::Kind::number;
}

std::string term_text(Term term, const Sights& sights, bool holds = true) {
  if (term.seen == Term::the_option) return "it";
  const rules::Seen& sight = sight_of(term, sights);
  const std::string operand = as_operand(sight.formula);
  if (term.label < 0) return holds ? operand : "not " + operand;
  const std::string& label = sight.labels[static_cast<std::size_t>(term.label)];
  const bool is_someone = sight.labels.back() == "nobody";
  const std::string written = !is_someone ? label_in_formula(label) : label == "nobody" ? label : name_in_quotes(label);
  return fmt::format("{} is {}{}", operand, holds ? "" : "not ", written);
}

std::string figured_text(const Figured& what, const Sights& sights) {
  if (what.sign == 0) return term_text(what.first, sights);
  const std::string scale = what.scale == 1 ? "" : fmt::format("{} * ", what.scale);
  return fmt::format("{}{} {} {}", scale, as_operand(term_text(what.first, sights)), what.sign > 0 ? '+' : '-',
                     as_operand(term_text(what.second, sights)));
}

std::string plus_text(const std::string& formula, std::int64_t number) {
  return number == 0 ? formula : fmt::format("{} {} {}", formula, number > 0 ? '+' : '-', std::abs(number));
}

std::string condition_text(const Condition& condition, const Sights& sights) {
  const Figured& what = condition.what;
  if (what.sign == 0 && is_yes_or_no(what.first, sights)) return term_text(what.first, sights, condition.at_least);
  // Whole numbers give two ways to say it, and the rounder is taken.
  const int lead = roundness(condition.threshold - 1) - roundness(condition.threshold);
  const bool from_below = lead > 0 || (lead == 0 && !condition.at_least);
  const std::int64_t number = condition.threshold - static_cast<int>(from_below);
  const char* const above = from_below ? ">" : ">=";
  const char* const below = from_below ? "<=" : "<";
  const char* const sign = condition.at_least ? above : below;
  if (what.sign >= 0) return fmt::format("{} {} {}", figured_text(what, sights), sign, number);
  return fmt::format("{} {} {}", term_text(what.first, sights), sign,
                     plus_text(term_text(what.second, sights), number));
}

class OrderWriter {
 public:
  OrderWriter(const rules::ChoiceInfo& choice, const std::vector<bool>& always_open)
      : choice_(choice), always_open_(always_open) {}

  [[nodiscard]] std::string line(const Order& order, bool is_last, bool is_only) const {
    const std::string pick = pick_in_words(order.pick);
    if (is_only && !order.pick.is_thrown() && !openings(order.pick).empty()) return pick + " whenever you can";
    if (is_only) return order.pick.is_thrown() ? pick : "always " + pick;
    if (is_last) return "otherwise " + pick;
    std::vector<std::string> tests = conditions(order);
    if (!openings(order.pick).empty()) tests.emplace_back("you can");
    const std::string when = fmt::format("if {}", fmt::join(tests, " and "));
    return order.pick.kind == Pick::Kind::die || order.pick.filter || order.pick.by.scale > 1 ? when + ", " + pick
                                                                                              : pick + " " + when;
  }

  [[nodiscard]] std::string clause(const Order& order, bool is_last) const {
    std::string pick = pick_as_formula(order.pick);
    if (is_last) return pick;
    std::vector<std::string> tests = conditions(order);
    for (std::string& test : openings(order.pick)) tests.push_back(std::move(test));
    if (order.pick.kind == Pick::Kind::die) pick = "(" + pick + ")";
    return fmt::format("{} if {} else ", pick, tests.empty() ? "true" : fmt::to_string(fmt::join(tests, " and ")));
  }

 private:
  [[nodiscard]] std::vector<std::string> conditions(const Order& order) const {
    std::vector<std::string> tests;
    tests.reserve(order.conditions.size());
    for (const Condition& condition : order.conditions) tests.push_back(condition_text(condition, choice_.seen));
    return tests;
  }

  [[nodiscard]] std::vector<std::string> openings(const Pick& pick) const {
    std::vector<std::string> tests;
    const auto ask = [&](std::int32_t option) {
      if (choice_.among == Among::numbers || always_open_[static_cast<std::size_t>(option)]) return;
      tests.push_back(fmt::format("can({})", option_as_formula(option)));
    };
    if (pick.kind == Pick::Kind::named) ask(pick.option);
    for (const auto& face : pick.faces) ask(face.first);
    return tests;
  }

  [[nodiscard]] std::string option_name(std::int32_t option) const {
    return choice_.among == Among::numbers ? std::to_string(option) : choice_.options[static_cast<std::size_t>(option)];
  }

  [[nodiscard]] std::string option_as_formula(std::int32_t option) const {
    if (choice_.among == Among::numbers) return option_name(option);
    return choice_.among == Among::figures ? name_in_quotes(option_name(option))
                                           : label_in_formula(option_name(option));
  }

  [[nodiscard]] std::string pick_as_formula(const Pick& pick) const {
    switch (pick.kind) {
      case Pick::Kind::named:
        return option_as_formula(pick.option);
      case Pick::Kind::copied:
        return plus_text(figured_text(pick.by, choice_.seen), pick.option);
      case Pick::Kind::least:
      case Pick::Kind::most:
        return fmt::format("option_with_{}({}{})", pick.kind == Pick::Kind::most ? "most" : "least",
                           figured_text(pick.by, choice_.seen_of_option),
                           pick.filter ? ", " + condition_text(*pick.filter, choice_.seen_of_option) : "");
      case Pick::Kind::die:
        return die_as_formula(pick);
      case Pick::Kind::random:
        return "random_option";
    }
    return {};
  }

  // A formula cannot keep a throw, so each later option throws again among the faces that are left.
  [[nodiscard]] std::string die_as_formula(const Pick& pick) const {
    std::string text;
    int left = pick.die_size();
    for (const auto& [option, faces] : pick.faces) {
      text += option_as_formula(option);
      if (faces < left) text += fmt::format(" if d{} <= {} else ", left, faces);
      left -= faces;
    }
    return text;
  }

  [[nodiscard]] std::string pick_in_words(const Pick& pick) const {
    switch (pick.kind) {
      case Pick::Kind::named:
        return (choice_.among == Among::labels ? "" : "take ") + option_name(pick.option);
      case Pick::Kind::copied:
        return "take " + pick_as_formula(pick);
      case Pick::Kind::least:
      case Pick::Kind::most:
        return ranking_in_words(pick);
      case Pick::Kind::die:
        return die_in_words(pick);
      case Pick::Kind::random:
        return "choose at random";
    }
    return {};
  }

  [[nodiscard]] std::string die_in_words(const Pick& pick) const {
    std::vector<std::string> parts;
    int low = 1;
    for (const auto& [option, faces] : pick.faces) {
      const std::string high = faces == 1 ? "" : fmt::format("-{}", low + faces - 1);
      parts.push_back(fmt::format("{} on {}{}", option_name(option), low, high));
      low += faces;
    }
    return fmt::format("throw a d{}: {}", pick.die_size(), fmt::join(parts, ", "));
  }

  [[nodiscard]] std::string rank_in_words(const Figured& by, bool most) const {
    const Sights& sights = choice_.seen_of_option;
    if (by.sign == 0 && is_yes_or_no(by.first, sights)) return "for which " + term_text(by.first, sights, most);
    return fmt::format("with the {} {}", most ? "most" : "least", figured_text(by, sights));
  }

  [[nodiscard]] std::string ranking_in_words(const Pick& pick) const {
    const bool most = pick.kind == Pick::Kind::most;
    if (pick.by.first.seen == Term::the_option) return most ? "take the highest number" : "take the lowest number";
    if (pick.by.scale > 1) {
      return fmt::format("take the one {}, and among equals the one {}", rank_in_words({.first = pick.by.first}, most),
                         rank_in_words({.first = pick.by.second}, most == (pick.by.sign > 0)));
    }
    const std::string filter =
        pick.filter ? ", preferring those where " + condition_text(*pick.filter, choice_.seen_of_option) : "";
    return "take the one " + rank_in_words(pick.by, most) + filter;
  }

  const rules::ChoiceInfo& choice_;
  const std::vector<bool>& always_open_;
};

}  // namespace

std::vector<std::string> order_lines(const OrderList& list, const rules::ChoiceInfo& choice,
                                     const std::vector<bool>& always_open) {
  const OrderWriter writer(choice, always_open);
  std::vector<std::string> lines;
  for (const Order& order : list) lines.push_back(writer.line(order, &order == &list.back(), list.size() == 1));
  return lines;
}

std::string order_script(const OrderList& list, const rules::ChoiceInfo& choice, const std::vector<bool>& always_open) {
  const OrderWriter writer(choice, always_open);
  std::string script;
  for (const Order& order : list) script += writer.clause(order, &order == &list.back());
  return script;
}

}  // namespace sandtable::analysis::orders
