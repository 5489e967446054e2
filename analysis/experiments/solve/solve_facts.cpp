#include <array>
#include <initializer_list>

#include "analysis/experiments/solve/solve_tables.hpp"
#include "analysis/experiments/solve/verdicts.hpp"

namespace sandtable::analysis {
namespace {

// Its columns are those of its first row.
class FactRows {
 public:
  void next() { rows_.emplace_back(); }

  void put(const std::string& column, Datum value) {
    if (rows_.size() == 1) columns_.push_back(column);
    rows_.back().push_back(std::move(value));
  }

  void put_estimate(const std::string& column, const Estimate& estimate) {
    put(column, estimate.value);
    put(column + "_low", estimate.low);
    put(column + "_high", estimate.high);
  }

  FactTable as(std::string key) {
    return {std::move(key), DataTable{std::move(columns_), rows_from(std::move(rows_))}};
  }

 private:
  std::vector<std::string> columns_;
  std::vector<DataRow> rows_;
};

std::string style_key(PlayStyle style) {
  return std::array{"random", "script", "found"}.at(static_cast<std::size_t>(style));
}

Datum trial_key(OptionUse::Trial trial) {
  if (trial == OptionUse::Trial::none) return {};
  return std::string(std::array{"", "solved", "learned", "played", "at_random"}.at(static_cast<std::size_t>(trial)));
}

FactTable balance_facts(const Solution& solution, const PlayStudy& study) {
  FactRows rows;
  for (const Pairing& pairing : study.pairings) {
    if (pairing.others == PlayStyle::found && !solution.all_free()) continue;
    rows.next();
    rows.put("side", solution.task.goal.sides()[pairing.side]);
    rows.put("play", style_key(pairing.own));
    rows.put("others", style_key(pairing.others));
    rows.put_estimate("score", pairing.score);
  }
  return rows.as("balance");
}

FactTable option_facts(const Solution& solution, const PlayStudy& study) {
  FactRows rows;
  for (const OptionUse& use : study.options) {
    rows.next();
    rows.put("side", solution.task.goal.sides()[use.side]);
    rows.put("choice", use.choice);
    rows.put("option", use.option.empty() ? Datum() : Datum(use.option));
    rows.put_estimate("taken", use.taken);
    rows.put_estimate("taken_by_script", use.taken_by_script);
    rows.put_estimate("cost", use.cost);
    rows.put("cost_from", trial_key(use.trial));
    rows.put("verdict", std::string(option_verdict_word(judge_option(use, study))));
  }
  return rows.as("options");
}

FactTable skill_facts(const Solution& solution, const PlayStudy& study) {
  FactRows rows;
  for (const SideSkill& skill : skill_of_sides(solution, study)) {
    rows.next();
    rows.put("side", solution.task.goal.sides()[skill.side]);
    rows.put_estimate("over_random", skill.over_random);
    rows.put_estimate("over_script", skill.over_script);
    rows.put("luck", skill.luck);
  }
  return rows.as("skill");
}

FactTable order_facts(const Solution& solution, const PlayStudy& study) {
  FactRows rows;
  for (const SideOrders& side : study.orders) {
    for (const ChoiceOrders& choice : side.choices) {
      std::string lines;
      for (const std::string& line : choice.lines) lines += (lines.empty() ? "" : "\n") + line;
      rows.next();
      rows.put("side", solution.task.goal.sides()[side.side]);
      rows.put("choice", choice.choice);
      rows.put("orders", lines);
      rows.put("script", choice.script);
      rows.put_estimate("loss", side.loss);
      rows.put("loss_to_reply", side.loss_to_reply.value);
    }
  }
  return rows.as("orders");
}

FactTable reply_facts(const Solution& solution, const PlayStudy& study) {
  FactRows rows;
  for (const ReplyGain& reply : study.replies) {
    rows.next();
    rows.put("side", solution.task.goal.sides()[reply.side]);
    rows.put_estimate("gain", reply.gain);
  }
  return rows.as("replies");
}

FactTable seed_facts(const PlayStudy& study) {
  FactRows rows;
  for (const Estimate& score : study.by_seed) {
    rows.next();
    rows.put_estimate("score", score);
  }
  return rows.as("seeds");
}

}  // namespace

std::vector<FactTable> solve_fact_tables(const Solution& solution, const PlayStudy& study) {
  return {balance_facts(solution, study), option_facts(solution, study), skill_facts(solution, study),
          order_facts(solution, study),   reply_facts(solution, study),  seed_facts(study)};
}

}  // namespace sandtable::analysis
