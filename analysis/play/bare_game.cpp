#include "analysis/play/bare_game.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <string>

#include "rules/text/json.hpp"
#include "sim/engine/piles.hpp"
#include "sim/search/turn_limit.hpp"

namespace sandtable::analysis {
namespace {

const rules::Series* series_counting(const rules::MeasurePlan& plan, rules::RowId row) {
  const auto found = std::ranges::find_if(
      plan.series, [&](const rules::Series& one) { return one.top == row.counter || one.bottom == row.counter; });
  return found == plan.series.end() ? nullptr : &*found;
}

// Measures keep running totals, and read the turn's number, which would tell apart states with the same future.
void drop_other_measures(rules::Rulebook& book, const rules::MeasurePlan& plan,
                         const std::vector<sim::RowWeights>& columns) {
  std::map<std::string, bool> split;  // by each measure that is needed
  for (const sim::RowWeights& column : columns) {
    for (const auto& [row, weight] : column) {
      const rules::Series* series = series_counting(plan, row);
      if (series == nullptr) continue;
      const rules::MeasureInfo& info = plan.measures[series->measure];
      bool& is_split = split[info.mean >= 0 ? plan.measures[info.mean].name : info.name];
      is_split = is_split || !series->axes.empty();
    }
  }
  book.headline.clear();
  std::erase_if(book.measures, [&](const rules::Measure& measure) { return !split.contains(measure.name); });
  for (rules::Measure& measure : book.measures) {
    if (split[measure.name]) continue;
    measure.by.clear();
    measure.distribution = false;
  }
}

// False if some row has no match in the other plan.
bool renumber_rows(std::vector<sim::RowWeights>& columns, const rules::MeasurePlan& from,
                   const rules::MeasurePlan& to) {
  const auto same_axis = [](const rules::Axis& one, const rules::Axis& other) {
    return one.name == other.name && one.labels == other.labels;
  };
  for (sim::RowWeights& column : columns) {
    for (auto& entry : column) {
      const rules::Series* old = series_counting(from, entry.first);
      const auto now = std::ranges::find_if(to.series, [&](const rules::Series& one) {
        return old != nullptr && to.measures[one.measure].name == from.measures[old->measure].name &&
               std::ranges::equal(one.axes, old->axes, same_axis);
      });
      if (now == to.series.end()) return false;
      entry.first.counter = old->top == entry.first.counter ? now->top : now->bottom;
    }
  }
  return true;
}

void note_outcomes(BareGame& game) {
  std::set<std::int32_t> outcomes;
  std::set<std::int32_t> unfinished;
  for (const rules::Series& series : game.program.plan.series) {
    const rules::MeasureInfo& info = game.program.plan.measures[series.measure];
    if (info.kind == rules::MeasureInfo::Kind::outcome) outcomes.insert(series.top);
    if (info.name == "unfinished_rate" || info.name == "limit_rate") unfinished.insert({series.top, series.bottom});
  }
  game.only_outcomes = true;
  for (const sim::RowWeights& column : game.columns) {
    const bool payoff = game.endless.size() < game.program.sides.size();
    double& worth = game.endless.emplace_back();
    for (const auto& [row, weight] : column) {
      if (unfinished.contains(row.counter)) worth += weight;
      if (payoff && !outcomes.contains(row.counter)) game.only_outcomes = false;
    }
  }
}

// A stored policy asks for what it sees by name.
bool names_turn(const rules::Json& policy) {
  return policy.text.value == "turn" || policy.key.value == "turn" || std::ranges::any_of(policy.items, names_turn);
}

// What is drawn up for a choice with no "sees" has the turn in it, but that is no reading of it by the rules.
std::optional<int> idle_turn_limit(const BareGame& game, rules::Rulebook book, const rules::CompileOptions& options) {
  for (const rules::Strategy& strategy : book.strategies) {
    for (const rules::Plan& plan : strategy.plans) {
      if (std::ranges::any_of(plan.choices, [](const auto& one) { return one.policy && names_turn(*one.policy); }))
        return std::nullopt;
    }
  }
  std::set<std::int32_t> counters;
  for (const sim::RowWeights& column : game.columns) {
    for (const auto& [row, weight] : column) counters.insert(row.counter);
  }
  for (rules::Choice& choice : book.choices) {
    if (!choice.sees) choice.sees.emplace();
  }
  return sim::limit_of_unread_turn(*rules::compile(book, options).code, counters);
}

// A table names the cards that it is shown, so they can be merged only where none is shown unasked.
void merge_unseen_cards(rules::Program& program) {
  for (const rules::ChoiceInfo& choice : program.choices) {
    if (choice.is_used && (choice.sees_all || choice.among == rules::ChoiceInfo::Among::cards)) return;
  }
  const auto code = std::make_shared<rules::Code>(*program.code);
  sim::merge_alike_cards(*code, code->memory.data());
  program.code = code;
}

}  // namespace

BareGame bare_game(const Problem& problem) {
  const rules::Program whole = rules::compile(*problem.book);
  std::vector<sim::RowWeights> columns;
  for (const Payoff& payoff : problem.payoffs) columns.push_back(payoff.rows);
  for (const rules::RowId row : problem.counted) columns.push_back({{row, 1.0}});

  rules::Rulebook book = *problem.book;
  std::erase_if(book.strategies, [&](const rules::Strategy& strategy) {
    const auto side = std::ranges::find(whole.sides, strategy.side.value, &rules::SideInfo::name);
    return side != whole.sides.end() && problem.free[side - whole.sides.begin()];
  });
  drop_other_measures(book, whole.plan, columns);
  const rules::CompileOptions options{.open_sides = problem.free};
  BareGame game;
  game.program = rules::compile(book, options);
  game.columns = columns;
  if (!renumber_rows(game.columns, whole.plan, game.program.plan)) {
    book.measures = problem.book->measures;
    game.program = rules::compile(book, options);
    game.columns = columns;
  }
  note_outcomes(game);
  game.idle_turn_limit = idle_turn_limit(game, std::move(book), options);
  merge_unseen_cards(game.program);
  return game;
}

}  // namespace sandtable::analysis
