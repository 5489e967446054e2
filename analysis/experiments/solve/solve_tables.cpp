#include "analysis/experiments/solve/solve_tables.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/experiments/solve/solve_wording.hpp"
#include "analysis/experiments/solve/verdicts.hpp"
#include "rules/text/json.hpp"

namespace sandtable::analysis {
namespace {

Datum if_known(const Amount& amount) { return amount.has_value() ? Datum(amount) : Datum(); }

class SolveTables {
 public:
  SolveTables(const Solution& solution, const PlayStudy& study)
      : solution_(&solution), study_(&study), words_(solution) {}

  [[nodiscard]] std::vector<Block> take() { return std::move(blocks_); }

  // Of two sides, one's table tells the other's.
  void add_balance() {
    const int first = solution_->first_free();
    for (const int side : study_->choosers) {
      if (study_->find(side, PlayStyle::found, PlayStyle::found) == nullptr) continue;
      const bool is_told = side != first && solution_->task.goal.sides().size() == 2 && study_->choosers.size() == 2;
      if (!is_told) add_balance_of(side);
    }
  }

  void add_options() {
    if (study_->options.empty()) return;
    DisplayTable table{.title = "Is there a trick, a dead option or a stand-off?",
                       .caption = options_caption(),
                       .columns = {"option", "taken", "by script", "a ban costs", "verdict"}};
    Chart chart{.kind = Chart::Kind::differences,
                .title = "What banning each option costs its side",
                .value_title = "Cost",
                .series = {{"Cost"}}};
    for (const OptionUse& use : study_->options) {
      const OptionVerdict verdict = judge_option(use, *study_);
      const std::string name = words_.side(use.side) + "." + use.choice + (use.option.empty() ? "" : "." + use.option);
      table.rows.push_back({name, if_known(amount_of(use.taken, true)), if_known(amount_of(use.taken_by_script, true)),
                            if_known(words_.change(use.cost)), std::string(option_verdict_word(verdict))});
      table.marked.push_back(verdict == OptionVerdict::trick || verdict == OptionVerdict::dead);
      if (!use.cost.has_value() || use.option.empty()) continue;
      chart.labels.push_back(name);
      chart.series.front().values.push_back(words_.change(use.cost));
    }
    if (!study_->has_script) drop_column(table, 2);
    blocks_.emplace_back(std::move(table));
    if (chart.labels.size() > 1) blocks_.emplace_back(std::move(chart));
  }

  void add_skill() {
    DisplayTable table{
        .title = "How much does skill matter?",
        .caption = fmt::format("What {} gains for a side while any others play on as they were. 'To notice' is the "
                               "games of each that would show it at a table, four times in five.",
                               words_.play()),
        .columns = {"side", "over random", "to notice", "over the script", "to notice"}};
    for (const SideSkill& skill : skill_of_sides(*solution_, *study_)) {
      DataRow& row = table.rows.emplace_back(DataRow{words_.side(skill.side)});
      for (const Estimate& gain : {skill.over_random, skill.over_script}) {
        const std::optional<std::uint64_t> games = skill.games_to_notice(gain);
        row.insert(row.end(), {if_known(words_.change(gain)), games ? Datum(show_count(*games)) : Datum()});
      }
    }
    if (table.rows.empty()) return;
    while (!study_->has_script && table.columns.size() > 3) drop_column(table, 3);
    blocks_.emplace_back(std::move(table));
  }

  void add_orders() {
    const bool percent = solution_->task.goal.is_percent();
    for (const SideOrders& side : study_->orders) {
      DisplayTable table{.title = "What should I do at the table, playing " + words_.side(side.side) + "?",
                         .caption = fmt::format("Follow the first order that fits. Played in place of {}, {}",
                                                words_.play(), they_lose(side.loss, percent, study_->margin))};
      if (side.loss_to_reply.has_value())
        table.caption += ". Once the other side adapts, " + they_lose(side.loss_to_reply, percent, study_->margin);
      table.caption += R"(. Each formula below can be that choice's "script"; saved as a file, all are an overlay:)";
      table.to_copy = {R"({"strategies": {)" + rules::json_quoted(words_.side(side.side)) + ": {"};
      for (const ChoiceOrders& choice : side.choices) {
        for (const std::string& line : choice.lines)
          table.rows.push_back({&line == choice.lines.data() ? choice.choice : "", line});
        table.to_copy.push_back(fmt::format(R"(  {}: {{"script": {}}}{})", rules::json_quoted(choice.choice),
                                            rules::json_quoted(choice.script),
                                            &choice == &side.choices.back() ? "}}}" : ","));
      }
      blocks_.emplace_back(std::move(table));
    }
  }

  void add_trust() {
    DisplayTable table{.title = "How far can I trust it?"};
    const int first = solution_->first_free();
    for (const ReplyGain& reply : study_->replies) {
      const bool is_own = !solution_->all_free() && reply.side == first;
      table.rows.push_back(
          {(is_own ? "gain from more learning for " : "gain from a reply by ") + words_.side(reply.side),
           words_.change(reply.gain)});
    }
    for (std::size_t seed = 0; seed < study_->by_seed.size(); ++seed) {
      table.rows.push_back({fmt::format("{}, from seed {} alone", words_.score_name(first), seed + 1),
                            words_.score(study_->by_seed[seed])});
    }
    if (table.rows.empty()) return;
    table.caption = "A reply is sought for one side while the others keep their play.";
    if (!std::ranges::all_of(study_->replies, &ReplyGain::exact)) table.caption += " A longer search may gain more.";
    blocks_.emplace_back(std::move(table));
  }

 private:
  static void drop_column(DisplayTable& table, std::ptrdiff_t column) {
    table.columns.erase(table.columns.begin() + column);
    for (DataRow& row : table.rows) row.erase(row.begin() + column);
  }

  [[nodiscard]] std::vector<PlayStyle> styles(bool with_found) const {
    std::vector<PlayStyle> all{PlayStyle::random};
    if (study_->has_script) all.push_back(PlayStyle::script);
    if (with_found) all.push_back(PlayStyle::found);
    return all;
  }

  void add_balance_of(int side) {
    const bool alone = study_->choosers.size() == 1;
    DisplayTable table{.title = "How far does the balance move?",
                       .caption = "Each figure is " + words_.score_name(side) + ".",
                       .columns = {""}};
    if (!solution_->given->strategies.empty()) table.caption += " 'Script' is the play given, with its strategies.";
    Chart chart{.title = "Random, scripted and " + words_.style(PlayStyle::found) + " play",
                .caption = table.caption,
                .label_title = "play for " + words_.side(side),
                .value_title = "Score"};
    for (const PlayStyle own : styles(true)) {
      table.rows.push_back({words_.side(side) + ": " + words_.style(own)});
      chart.labels.push_back(words_.style(own));
    }
    for (const PlayStyle others : alone ? std::vector{PlayStyle::found} : styles(solution_->all_free())) {
      table.columns.push_back(alone ? "score" : words_.others(side) + ": " + words_.style(others));
      chart.series.push_back({table.columns.back()});
      auto row = table.rows.begin();
      for (const PlayStyle own : styles(true)) {
        const Pairing* pairing = study_->find(side, own, others);
        chart.series.back().values.push_back(words_.score(pairing != nullptr ? pairing->score : Estimate{}));
        (row++)->emplace_back(chart.series.back().values.back());
      }
    }
    if (!solution_->given->strategies.empty()) table.caption += " 'Script' includes the strategies that were given.";
    blocks_.emplace_back(std::move(table));
    blocks_.emplace_back(std::move(chart));
  }

  [[nodiscard]] std::string options_caption() const {
    const auto any = [&](OptionUse::Trial trial) {
      return std::ranges::find(study_->options, trial, &OptionUse::trial) != study_->options.end();
    };
    const bool adapt = solution_->all_free() && study_->choosers.size() > 1;
    std::string text = fmt::format(
        "'Taken' is out of the times that it was open. The cost is what its side loses when the game is solved again "
        "without it{}. It matters above {}.",
        adapt ? ", and the others adapt" : "",
        solution_->task.goal.is_percent() ? words_.size(certain(study_->margin))
                                          : fmt::format("{:.2g}", study_->margin));
    if (any(OptionUse::Trial::learned))
      text +=
          " A cost with a ± comes from a short spell of learning, and a longer one might change it by more than that.";
    if (any(OptionUse::Trial::at_random))
      text += " For a choice among figures, it is the cost of picking one at random.";
    if (study_->unwon.has_value()) {
      text += fmt::format(" The share of games with no winner is {} under {}, and {} {}.",
                          show(amount_of(study_->unwon, true)), words_.play(),
                          show(amount_of(study_->unwon_by_script, true)), words_.before(*study_));
    }
    return text;
  }

  const Solution* solution_;
  const PlayStudy* study_;
  SolveWording words_;
  std::vector<Block> blocks_;
};

}  // namespace

std::vector<Block> solve_blocks(const Solution& solution, const PlayStudy& study) {
  SolveTables tables(solution, study);
  tables.add_balance();
  tables.add_options();
  tables.add_skill();
  tables.add_orders();
  tables.add_trust();
  return tables.take();
}

}  // namespace sandtable::analysis
