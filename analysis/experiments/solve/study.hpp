// What a designer asks of the play that was found. Every figure is exact, or comes from the user's own seed, which the
// searches never throw. The work is set by the effort and the size of the game, and never by the clock.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "analysis/experiments/jobs/job.hpp"
#include "analysis/play/good_play.hpp"
#include "analysis/play/orders.hpp"

namespace sandtable::analysis {

// What came of the search, and of playing what it found.
struct Solution {
  const rules::Rulebook* given = nullptr;  // the rules as they were before
  PlayTask task;
  GoodPlay play;
  rules::Program program;  // of play.book
  sim::Games games;        // as asked for
  sim::Tally tally;
  std::optional<sim::ExactResult> exact;  // every row, or else those of Goal::rows
  bool all_exact = false;
  bool stopped = false;

  [[nodiscard]] Estimate score(int side) const;
  // The side whose score the report follows.
  [[nodiscard]] int first_free() const;
  [[nodiscard]] bool all_free() const;
  [[nodiscard]] bool is_learned() const { return play.found.method == Method::learning; }
  // Whether it is known that no side could do noticeably better.
  [[nodiscard]] bool is_best() const;
};

// `script` is the rules' scripts, or a strategy that came with the rules.
enum class PlayStyle : std::uint8_t { random, script, found };

struct Pairing {
  int side = 0;
  PlayStyle own = PlayStyle::found, others = PlayStyle::found;
  Estimate score;
  double luck = 0;  // the standard deviation of one game's score
};

struct OptionUse {
  // How the cost was found.
  enum class Trial : std::uint8_t {
    none,
    solved,     // exactly, under the ban
    learned,    // again, under the ban
    played,     // the same strategies under the ban, as they hardly take it
    at_random,  // of a choice among figures, which has no one option
  };
  int side = 0;
  std::string choice, option;
  Estimate taken, taken_by_script;  // of the times that it was open
  Estimate cost;
  Trial trial = Trial::none;
};

struct SideOrders {
  int side = 0;
  std::vector<ChoiceOrders> choices;
  Estimate loss;
  Estimate loss_to_reply;  // where that can be had exactly
};

struct ReplyGain {
  int side = 0;
  Estimate gain;
  bool exact = false;
};

struct PlayStudy {
  std::vector<int> choosers;  // the sides that made any choice
  bool has_script = false;
  std::uint64_t games = 0;  // behind each further figure that is not exact
  double margin = 0;        // the least change of score that counts as mattering
  std::vector<Pairing> pairings;
  Estimate unwon, unwon_by_script;  // the share of games that nobody won
  std::vector<OptionUse> options;
  std::vector<SideOrders> orders;
  std::vector<ReplyGain> replies;
  std::vector<Estimate> by_seed;  // the first free side's score
  std::vector<std::string> warnings;
  bool stopped = false;

  // Null if it was not played.
  [[nodiscard]] const Pairing* find(int side, PlayStyle own, PlayStyle others) const;
};

// Plays the strategies, or works their results out. After Ctrl-C it still plays a few games, on a runner of its own.
Solution play_solution(const rules::Rulebook& given, PlayTask task, GoodPlay play, sim::Games games,
                       sim::Runner& runner);

// After Ctrl-C, gives what was finished.
PlayStudy study_solution(const Solution& solution, sim::Runner& runner,
                         const std::function<void(double share_done)>& progress);

// With an empty study, only run's measures and how the play was found.
Report solve_report(const Job& job, const Solution& solution, const PlayStudy& study);

// What the strategy's file says of itself.
std::string about_strategy(const PlayTask& task, const FoundPlay& found);

}  // namespace sandtable::analysis
