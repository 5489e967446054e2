#include "analysis/odds/chances.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analysis/estimates/quantity.hpp"
#include "rules/book/load.hpp"
#include "rules/text/numbers.hpp"
#include "sim/runner.hpp"

namespace sandtable::analysis {
namespace {

// A table that is handed its throw as an argument still says what dice make it.
rules::Question with_table_dice(const rules::Rulebook& book, rules::Question question) {
  const auto table = std::ranges::find(book.tables, question.subject.value, &rules::Table::name);
  if (table == book.tables.end() || !table->on || !table->dice) return question;
  const std::string& on = table->on.text().value;
  if (std::ranges::count(table->arguments, on) >
      std::ranges::count(question.given, on, &rules::Question::Given::name)) {
    question.given.push_back({on, table->dice.text()});
  }
  return question;
}

}  // namespace

rules::Program compile_throw(const rules::Rulebook& book, const rules::Question& question) {
  return rules::compile_question(book, with_table_dice(book, question));
}

Chances chances(const rules::Program& program, const sim::ExactOptions& options) {
  sim::ExactOptions every_outcome = options;
  every_outcome.negligible = every_outcome.negligible_when_large = 0;
  const sim::ExactResult result = sim::solve_exactly(program, every_outcome);
  if (result.stopped) throw sim::Interrupted();

  const Evidence evidence(result);
  Chances found;
  for (const rules::Cell& cell : rules::list_cells(program.plan, evidence.seen())) {
    const rules::Series& series = program.plan.series[cell.series];
    if (program.plan.measures[series.measure].name != "odds" || series.axes.size() != 1) continue;
    const std::string& label = cell.labels.front();
    const bool is_number = series.axes.front().kind == rules::Axis::Kind::number;
    found.push_back({label, is_number ? rules::parse_whole_number(label) : std::nullopt, evidence.total(cell.top)});
  }
  const auto possible = std::ranges::count_if(found, [](const Chance& one) { return one.chance > 0; });
  for (Chance& one : found) one.chance = part_of_all(one.chance, possible > 1);
  return found;
}

std::optional<Chances> quick_chances(const rules::Rulebook& book, const rules::Question& question) {
  try {
    return chances(compile_throw(book, question), {.memory_limit = std::size_t{16} << 20U});
  } catch (const rules::BadInput&) {
    return std::nullopt;
  }
}

rules::Rulebook bare_rulebook() {
  return rules::read_rulebook({"dice", R"({"title": "Dice", "turn": {"limit": 1, "phases": {"throw": {"do": "stop"}}},
                                           "sides": {"the_side": {"figures": {"The thrower": {}}}}})"});
}

double part_of_all(double chance, bool others_possible) {
  if (chance == 0) return 0;
  return others_possible ? std::min(chance, std::nextafter(1.0, 0.0)) : 1;
}

std::string show_chance(double chance) {
  if (const auto bound = bound_in_place_of({.value = chance, .unit = Unit::percent}, 1)) return *bound + "%";
  const double percent = 100 * chance;
  return fmt::format("{:.{}f}%", percent, std::abs(percent - std::round(percent)) < 1e-9 ? 0 : 1);
}

PlainThrows::PlainThrows(const rules::Rulebook& book) : book_(bare_rulebook()) { book_.params = book.params; }

std::optional<double> PlainThrows::chance(const std::string& dice, const rules::Band& band) {
  const auto [entry, is_new] = known_.try_emplace(dice);
  if (is_new) entry->second = quick_chances(book_, {.subject = rules::typed_text("throw", dice)});
  if (!entry->second) return std::nullopt;
  double total = 0;
  bool can_miss = false;
  for (const Chance& outcome : *entry->second) {
    if (!outcome.number) return std::nullopt;
    const bool inside = *outcome.number >= band.low && *outcome.number <= band.high;
    total += inside ? outcome.chance : 0;
    can_miss = can_miss || !inside;
  }
  return part_of_all(total, can_miss);
}

}  // namespace sandtable::analysis
