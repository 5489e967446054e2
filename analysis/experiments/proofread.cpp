#include "analysis/experiments/proofread.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "analysis/estimates/limits_met.hpp"
#include "analysis/writers/amount.hpp"
#include "rules/strategy/strategy.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::analysis {
namespace {

class Proofreader {
 public:
  Proofreader(const rules::Rulebook& book, const rules::Program& program, const sim::Tally& tally, Proof& proof)
      : games_(show_count(tally.games, "game")), proof_(proof) {
    for (const rules::Cell& cell : rules::list_cells(program.plan)) {
      const rules::Series& series = program.plan.series[cell.series];
      const rules::MeasureInfo& measure = program.plan.measures[series.measure];
      if (measure.kind != rules::MeasureInfo::Kind::automatic) continue;
      totals_[cell.name] = static_cast<std::uint64_t>(tally.sums(cell.top).sum);
      if (!series.axes.empty() && measure.name.starts_with("table."))
        uses_apart_.try_emplace(measure.name, series.axes.front().labels);
    }
    for (const rules::Table& table : book.tables) uses_apart_.erase("table." + table.name);
  }

  void read(const rules::Test& test) {
    const std::string name = rules::in_quotes(test.name);
    const std::uint64_t taken = total("test." + test.name + ".taken");
    const std::uint64_t passed = total("test." + test.name + ".pass_rate");
    if (taken == 0) return note(test.place, fmt::format("the test {} was never taken in {}", name, games_));
    if (passed != 0 && passed != taken) return;
    note(test.place, fmt::format("the test {} always {}, all {} times in {}; its result may be certain", name,
                                 passed == 0 ? "failed" : "passed", show_count(taken), games_));
  }

  void read(const rules::Table& table) {
    const std::string name = rules::in_quotes(table.name);
    const std::vector<std::string> counted = names_counted_under(table);
    const auto uses = [&](const std::string& row) {
      std::uint64_t sum = 0;
      for (const std::string& measure : counted) sum += total(fmt::format("{}.{}", measure, row));
      return sum;
    };
    std::uint64_t taken = 0;
    for (const rules::Row& row : table.rows) taken += uses(row.name);
    if (taken == 0) return note(table.place, fmt::format("the table {} was never used in {}", name, games_));
    for (const rules::Row& row : table.rows) {
      if (uses(row.name) > 0) continue;
      note(row.place, fmt::format("the row {} was never reached in {} uses of the table {}", rules::in_quotes(row.name),
                                  show_count(taken), name));
    }
  }

  // An option that is open and never taken is no finding: most scripts leave some for a player to think of.
  void read(const rules::Choice& choice, const std::vector<rules::SideInfo>& sides) {
    const std::string name = rules::in_quotes(choice.name);
    const auto of_all_sides = [&](const char* count, const std::string& option) {
      std::uint64_t sum = 0;
      for (const rules::SideInfo& side : sides)
        sum += total(fmt::format("choice.{}.{}.{}{}", choice.name, count, side.name, option));
      return sum;
    };
    const std::uint64_t made = of_all_sides("made", "");
    if (made == 0) return note(choice.place, fmt::format("the choice {} was never made in {}", name, games_));
    for (const rules::Choice::Option& option : choice.options) {
      if (!option.condition || of_all_sides("offered", "." + option.name) > 0) continue;
      note(option.place, fmt::format("the option {} was never open in {} of {}", rules::in_quotes(option.name),
                                     show_count(made, "choice"), name));
    }
  }

 private:
  // A use "as NAME" is counted apart, and is known here by having the table's rows.
  [[nodiscard]] std::vector<std::string> names_counted_under(const rules::Table& table) const {
    std::vector<std::string> names{"table." + table.name};
    for (const auto& [measure, rows] : uses_apart_) {
      if (std::ranges::equal(rows, table.rows, {}, {}, &rules::Row::name)) names.push_back(measure);
    }
    return names;
  }

  [[nodiscard]] std::uint64_t total(const std::string& cell) const {
    const auto found = totals_.find(cell);
    return found == totals_.end() ? 0 : found->second;
  }

  // Play adds nothing to what a warning has already said of the same place.
  void note(const rules::Place& place, std::string message) {
    const auto is_here = [&](const rules::Diagnostic& warning) {
      return warning.place.source == place.source && warning.place.offset == place.offset;
    };
    if (std::ranges::none_of(proof_.warnings, is_here))
      proof_.notes.push_back({place, std::move(message), rules::Severity::warning});
  }

  std::map<std::string, std::uint64_t> totals_;
  std::map<std::string, std::vector<std::string>> uses_apart_;
  std::string games_;
  Proof& proof_;
};

void add_limit_findings(rules::Diagnostics& findings, const rules::Formula& limit, const LimitsMet& met) {
  for (std::string& sentence : limit_warnings(met)) {
    findings.push_back({limit ? limit.text().place : rules::Place{}, std::move(sentence), rules::Severity::warning});
  }
}

}  // namespace

Proof proofread(const rules::Rulebook& book, const rules::Program& program, const sim::Tally& tally) {
  Proof proof;
  for (const rules::Diagnostics* found : {&book.warnings, &program.warnings, &program.idle_gaps, &program.remarks}) {
    proof.warnings.insert(proof.warnings.end(), found->begin(), found->end());
  }
  if (const auto other = rules::found_for_other_rules(book)) proof.warnings.push_back(*other);
  if (tally.games == 0) return proof;
  Proofreader reader(book, program, tally, proof);
  for (const rules::Test& test : book.tests) reader.read(test);
  for (const rules::Table& table : book.tables) {
    if (std::ranges::count(program.observed_tables, table.name) == 0) reader.read(table);
  }
  for (const rules::Choice& choice : book.choices) reader.read(choice, program.sides);
  const LimitsMet met = limits_met(program.plan, tally);
  add_limit_findings(proof.warnings, book.turn.step_limit, {.games = met.games, .step_limit = met.step_limit});
  add_limit_findings(proof.notes, book.turn.limit, {.games = met.games, .turn_limit = met.turn_limit});
  return proof;
}

}  // namespace sandtable::analysis
