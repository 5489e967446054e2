#include "analysis/play/orders.hpp"

#include <doctest/doctest.h>

#include "rules/book/settings.hpp"
#include "rules/strategy/strategy.hpp"
#include "tests/rules/book/books.hpp"

namespace sandtable::analysis::orders {
namespace {

using Lines = std::vector<std::string>;

// Orders for a first side that plays one choice by this script, and wants the measure "prize".
class OrdersFor {
 public:
  OrdersFor(const rules::Rulebook& rules, const std::string& choice, const std::string& script, int threads = 1,
            bool stopped = false)
      : book_(rules::with_strategies(rules, {{rules.sides[0].name, {{choice, {{"script", script}}}}}})) {
    Problem problem{.book = &book_, .free = std::vector<bool>(book_.sides.size()), .effort = 0.05};
    problem.free[0] = true;
    problem.payoffs.resize(book_.sides.size());
    problem.payoffs[0].rows = {{prize_row(rules::compile(book_)), 1}};
    const std::atomic<bool> stop = stopped;
    sim::Runner runner(threads, &stop);
    orders_ = plain_orders(problem, runner);
    chosen_ = *std::ranges::find(orders_.choices, choice, &ChoiceOrders::choice);
  }

  [[nodiscard]] const ChoiceOrders& chosen() const { return chosen_; }
  [[nodiscard]] const PlainOrders& all() const { return orders_; }
  [[nodiscard]] double prize_of_strategy() const { return prize(book_); }
  [[nodiscard]] double prize_of_orders() const { return prize(rules::with_strategies(book_, orders_.strategies)); }

  static constexpr std::uint64_t games = 2000;

 private:
  static rules::RowId prize_row(const rules::Program& program) { return rules::find_cell(program.plan, "prize")->top; }

  static double prize(const rules::Rulebook& book) {
    const rules::Program program = rules::compile(book);
    sim::Player player(program);
    player.play({.seed = 7, .count = games});
    return static_cast<double>(player.take().sums(prize_row(program)).sum) / games;
  }

  rules::Rulebook book_;
  PlainOrders orders_;
  ChoiceOrders chosen_;
};

// The player sees three dice, and earns `prize` for the option `taken`.
rules::Rulebook three_dice(const std::string& options, const std::string& prize) {
  return test::book_from(R"({
    "attributes": {"a": 0, "b": 0, "c": 0, "won": 0},
    "choices": {"pick": {)" +
                         options + R"(, "sees": {"mine": "a", "his": "b", "wind": "c"}},
                "other": {"from": 1, "to": 2, "sees": {}, "script": "1 + 1"}},
    "turn": {"phases": {"play": {"each": "figure", "do": [
      "a = d20; b = d20; c = d6", "let unused = choose other", "let taken = choose pick", "won = )" +
                         prize + R"("]}}},
    "measures": {"prize": {"count": "figure", "add": "won"}},
    "sides": {"red": {"figures": {"Red": {}}}}})");
}

const char* const go_or_stay = R"("options": {"go": {}, "stay": {}})";

TEST_CASE("orders find a threshold, and leave out what has no bearing") {
  const OrdersFor orders(three_dice(go_or_stay, "a - 14 if taken is go else 0"), "pick", "go if mine > 14 else stay");
  CHECK(orders.chosen().lines == Lines{"go if mine >= 15", "otherwise stay"});
  CHECK(orders.chosen().script == "go if mine >= 15 else stay");
  CHECK(orders.chosen().agreement == doctest::Approx(1));
  CHECK(orders.all().choices.at(1).lines == Lines{"follow the script: 1 + 1"});
}

TEST_CASE("orders compare two things seen, and join two conditions") {
  const rules::Rulebook book = three_dice(go_or_stay, "(a - b - 2 if c > 2 else -9) if taken is go else 0");
  const OrdersFor orders(book, "pick", "go if mine > his + 2 and wind > 2 else stay");
  CHECK(orders.chosen().lines.size() == 2);
  CHECK(orders.chosen().agreement == doctest::Approx(1));
  CHECK(orders.prize_of_orders() == orders.prize_of_strategy());
  CHECK(OrdersFor(book, "pick", "go if mine > his + 2 and wind > 2 else stay", 3).chosen().lines ==
        orders.chosen().lines);
}

TEST_CASE("orders keep the rare exception that matters, and drop the common one that does not") {
  const OrdersFor orders(three_dice(go_or_stay, "-50 * (taken is go and a == 20) + (taken is go and c > 2)"), "pick",
                         "stay if mine == 20 or wind <= 2 else go");
  CHECK(orders.prize_of_orders() == orders.prize_of_strategy());
  const OrdersFor idle(three_dice(go_or_stay, "a"), "pick", "stay if mine == 20 or wind <= 2 else go");
  CHECK(idle.chosen().lines == Lines{"always go"});
}

TEST_CASE("an order asks whether its option is open, whatever the option is called") {
  const rules::Rulebook book = three_dice(R"("options": {"rest": {}, "stay": {}, "o'er the top": {"if": "d3 > 1"}})",
                                          "2 if taken is 'o''er the top' else (1 if taken is stay else 0)");
  const OrdersFor orders(book, "pick", "'o''er the top' if can('o''er the top') else stay");
  CHECK(orders.chosen().lines == Lines{"o'er the top if you can", "otherwise stay"});
  CHECK(orders.prize_of_orders() == orders.prize_of_strategy());
}

TEST_CASE("orders for numbers take the most, or go by something seen") {
  const OrdersFor most(three_dice(R"("from": 0, "to": "c")", "taken"), "pick", "6");
  CHECK(most.chosen().lines == Lines{"always take the highest number"});
  CHECK(most.prize_of_orders() == most.prize_of_strategy());
  const OrdersFor less(three_dice(R"("from": 0, "to": 20)", "taken == b - 1"), "pick", "his - 1");
  CHECK(less.chosen().lines == Lines{"always take his - 1"});
  CHECK(less.prize_of_orders() == 1);
}

TEST_CASE("mixed play is put as a die, though any one option would do as well") {
  const OrdersFor thirds(three_dice(go_or_stay, "a"), "pick", "go if wind >= 5 else (go if d3 == 1 else stay)");
  INFO(thirds.chosen().script);
  CHECK(thirds.chosen().lines == Lines{"go if wind >= 5", "otherwise throw a d6: go on 1-2, stay on 3-6"});
}

TEST_CASE("orders for figures rank them, and break ties") {
  const rules::Rulebook book = test::book_from(R"({
    "attributes": {"armour": 0, "gap": 0, "luck": 0, "won": 0},
    "choices": {"target": {"among": "enemies", "sees": {"mail": "it.armour", "far": "it.gap", "odd": "it.luck"}}},
    "turn": {"set_up": {"deal": {"each": "figure", "do": "armour = d3; gap = d8; luck = d6"}},
             "phases": {"play": {"each": "figure", "do": ["if side is blue then stop", "let man = choose target",
                                                         "won = man.gap - 10 * man.armour"]}}},
    "measures": {"prize": {"count": "figure", "add": "won"}},
    "sides": {"red": {"figures": {"Red": {}}}, "blue": {"figures": {"Blue": {"copies": 5}}}}})");
  const OrdersFor orders(book, "target", "option_with_least(100 * mail - far)");
  CHECK(orders.chosen().lines ==
        Lines{"always take the one with the least mail, and among equals the one with the most far"});
  CHECK(orders.prize_of_orders() == orders.prize_of_strategy());
}

TEST_CASE("there are never more than eight orders, and there are some even after Ctrl-C") {
  const rules::Rulebook book = three_dice(go_or_stay, "(taken is go) == (a % 2 == 0)");
  const std::size_t count = OrdersFor(book, "pick", "go if mine % 2 == 0 else stay").chosen().lines.size();
  CHECK(count > 4);
  CHECK(count <= most_orders);
  CHECK(OrdersFor(book, "pick", "go if mine > 14 else stay", 1, true).chosen().lines.size() == 2);
}

}  // namespace
}  // namespace sandtable::analysis::orders
