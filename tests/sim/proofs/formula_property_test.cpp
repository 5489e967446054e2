// Compiled formulas equal a plain evaluation, whether they are folded or worked out in play.
#include <array>
#include <cmath>

#include "tests/sim/small_game.hpp"
#include "tests/support/property.hpp"

namespace sandtable::test {
namespace {

constexpr double largest = 2e9;
constexpr double modest = 30'000;

// A formula, and what comes of working it out plainly. Doubles hold every number up to 2^53 exactly.
struct WorkedFormula {
  std::string text;
  double value = 0;
  double peak = 0;  // the largest number met on the way
  bool divides_by_0 = false;
};

WorkedFormula made_of(std::string text, double value, const std::vector<WorkedFormula>& needed) {
  WorkedFormula made{std::move(text), value, std::abs(value)};
  for (const WorkedFormula& part : needed) {
    made.peak = std::max(made.peak, part.peak);
    made.divides_by_0 = made.divides_by_0 || part.divides_by_0;
  }
  return made;
}

int any_number() {
  constexpr std::array large{46'341, 65'536, 1'000'000'000, 1'999'999'999, 2'000'000'000};
  return any_from(0, 9) < 9 ? any_from(-4, 9) : large.at(any_from(0, 4)) * (1 - 2 * any_from(0, 1));
}

class FormulaMaker {
 public:
  // The same three numbers are reached as attributes, parameters, locals and arguments.
  [[nodiscard]] SmallGame game_for(const WorkedFormula& formula) const {
    const auto number = [&](int index) { return std::to_string(numbers_.at(index)); };
    return {.steps = R"j("let held = b", "let changed = 0", "changed = c", "out = f(held, changed, p)")j",
            .attributes = R"("a": )" + number(0) + R"(, "b": )" + number(1) + R"(, "c": )" + number(2),
            .rules = R"("params": {"p": )" + number(0) +
                     R"j(}, "values": {"same(x)": "x", "f(held, changed, folded)": ")j" + formula.text + R"("})"};
  }

  WorkedFormula number(int depth) {
    const int form = depth == 0 ? 0 : any_from(0, 12);
    if (form == 0) return leaf();
    if (form == 1) return condition(depth - 1);
    const WorkedFormula a = number(depth - 1);
    if (form == 2) return made_of("abs(" + a.text + ")", std::abs(a.value), {a});
    if (form == 3) return made_of("(-" + a.text + ")", -a.value, {a});
    if (form == 4) return made_of("same(" + a.text + ")", a.value, {a});
    const WorkedFormula b = number(depth - 1);
    const auto joined = [&](const char* sign, double value) {
      return made_of("(" + a.text + sign + b.text + ")", value, {a, b});
    };
    if (form == 5) return joined(" + ", a.value + b.value);
    if (form == 6) return joined(" - ", a.value - b.value);
    if (form == 7) return joined(" * ", a.value * b.value);
    if (form == 8) return made_of("min(" + a.text + ", " + b.text + ")", std::min(a.value, b.value), {a, b});
    if (form == 9) return made_of("max(" + a.text + ", " + b.text + ")", std::max(a.value, b.value), {a, b});
    if (form == 10) {
      const WorkedFormula asked = condition(depth - 1);
      const WorkedFormula& taken = asked.value != 0 ? a : b;
      return made_of("(" + a.text + " if " + asked.text + " else " + b.text + ")", taken.value, {asked, taken});
    }
    const double divisor = b.value == 0 ? 1 : b.value;
    const double left_over = std::fmod(a.value, divisor);
    WorkedFormula divided = form == 11 ? joined(" / ", (a.value - left_over) / divisor) : joined(" % ", left_over);
    divided.divides_by_0 = divided.divides_by_0 || b.value == 0;
    return divided;
  }

 private:
  WorkedFormula leaf() {
    constexpr std::array names{"a", "b", "c", "p", "held", "changed", "folded"};
    const int choice = any_from(0, 9);
    if (choice < 7) return made_of(names.at(choice), numbers_.at(choice % 3), {});
    const int value = any_number();
    return made_of("(" + std::to_string(value) + ")", value, {});
  }

  WorkedFormula condition(int depth) {
    const auto flag = [](const std::string& text, bool holds, const std::vector<WorkedFormula>& needed) {
      return made_of("(" + text + ")", holds ? 1 : 0, needed);
    };
    const int form = any_from(0, depth == 0 ? 5 : 8);
    if (form < 6) {
      const WorkedFormula a = number(depth);
      const WorkedFormula b = number(depth / 2);
      constexpr std::array signs{" < ", " <= ", " > ", " >= ", " == ", " != "};
      const std::array holds{(a.value < b.value), a.value <= b.value, (a.value > b.value),
                             a.value >= b.value,  a.value == b.value, a.value != b.value};
      return flag(a.text + signs.at(form) + b.text, holds.at(form), {a, b});
    }
    const WorkedFormula a = condition(depth - 1);
    if (form == 6) return flag("not " + a.text, a.value == 0, {a});
    const WorkedFormula b = condition(depth - 1);
    const std::string text = a.text + (form == 7 ? " and " : " or ") + b.text;
    const bool settled = (a.value != 0) == (form == 8);
    return settled ? flag(text, a.value != 0, {a}) : flag(text, b.value != 0, {a, b});
  }

  std::array<int, 3> numbers_{any_number(), any_number(), any_number()};
};

// Sums are regrouped, so one with very large parts may overflow, or not, where a plain evaluation does the other.
// It may never give a wrong number.
void agrees_with_plain_evaluation() {
  FormulaMaker maker;
  const WorkedFormula formula = maker.number(any_from(1, 4));
  RC_PRE(formula.peak < 9e15);
  const SmallGame game = maker.game_for(formula);
  RC_LOG() << game.text() << "\nshould give " << formula.value;
  const rules::Program program = game.program();
  double result = 0;
  const std::string told =
      refusal_of([&] { result = static_cast<double>(played(program, 1).sums(cell_named(program, "result").top).sum); });
  RC_LOG() << "\nand was " << told;
  if (told.find("overflows") != std::string::npos) {
    RC_ASSERT(formula.peak > modest);
  } else if (formula.divides_by_0) {
    RC_ASSERT(told.find("divides by 0") != std::string::npos);
  } else {
    RC_ASSERT(told == "accepted");
    RC_ASSERT(result == formula.value);
    RC_ASSERT(std::abs(result) <= largest);
  }
}

TEST_CASE("a compiled formula gives what a plain evaluation does") {
  check_property(1, 1000, agrees_with_plain_evaluation);
}

}  // namespace
}  // namespace sandtable::test
