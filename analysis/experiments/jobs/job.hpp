// A run, a sweep or a table of match-ups, described well enough to report it without the rule files: what journals and
// shards hold.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <variant>
#include <vector>

#include "analysis/estimates/estimate.hpp"
#include "analysis/estimates/limits_met.hpp"
#include "analysis/writers/report.hpp"
#include "rules/compile/measure_plan.hpp"
#include "sim/player.hpp"

namespace sandtable::analysis {

// One direction of a sweep's grid. Its names move together.
struct SweepAxis {
  std::vector<std::string> names;
  std::size_t size = 0;
  bool scattered = false;             // its points are in no order, so no curve runs along it
  std::vector<std::string> labelled;  // those of the names whose values are labels, even if they look like numbers
  std::vector<std::string> in_step;   // of scattered points: those of the names that move with the name before
};

struct SweepColumn {
  std::string name, title;
  bool percent = false;
  bool leads = false;  // it is charted and shown in the terminal
  bool wins = false;   // a side's share of the games
};

enum class SweepLayout : std::uint8_t { wide, long_form, pivot };

// How the options of a job of match-ups stand to each other.
enum class Seating : std::uint8_t {
  none,       // it is a run or a sweep
  unlike,     // each side has its own
  alike,      // both have the same, in the same order
  both_seats  // and each is judged by its results from both seats together
};

struct Job {
  std::string title;
  Provenance provenance;
  std::vector<std::string> measures;  // as given to --measure
  bool all = false;                   // show every measure
  std::string precision;              // the goals in words; empty if the number of games is fixed
  bool exact = false;

  // A run is one point, with none of these.
  std::vector<SweepAxis> axes;  // the last changes fastest
  std::vector<SweepColumn> columns;
  std::string points_hash;  // of every value and overlay that the points take
  SweepLayout layout = SweepLayout::wide;
  std::string best_play;  // how play is sought at each point, in words; empty if the scripts play

  RuleSheet rules;

  // Match-ups have two axes and no columns.
  Seating seating = Seating::none;
  std::string terms;  // "armies of 600 points"; may be empty

  [[nodiscard]] bool is_run() const { return axes.empty(); }
  [[nodiscard]] std::size_t points() const;
  [[nodiscard]] std::vector<std::string> varied_names() const;
  // The numbers of the columns that lead, or of as many as can be charted.
  [[nodiscard]] std::vector<std::size_t> leading_columns() const;
};

// "per_round=10, boxes=8".
std::string describe_point(const Job& job, const std::vector<std::string>& values);

// The first way in which `other` would give other results, as in "its seed is 2, not 1"; empty if there is none.
std::string first_difference(const Job& job, const Job& other);

struct SideWins {
  std::string side;
  Estimate share;
};

struct PointResult {
  std::size_t point = 0;
  std::vector<std::string> values;  // one for each varied name
  std::string left_out;             // why it was not played, if it was not
  std::vector<Estimate> estimates;  // one for each column
  LimitsMet met;
  bool precise = true;
  double unsolved = 0;         // the chance that an exact solution did not follow
  std::vector<SideWins> wins;  // of every side, whichever are columns; none in the first files of format 1
  std::string method;          // by which play was found, if it was
};

// Some of a point's games, where the rest are in other shards.
struct PointPart {
  std::size_t point = 0;
  std::vector<std::string> values;
  rules::MeasurePlan plan;
  sim::Tally tally;
  std::string method;
};

using Record = std::variant<PointResult, PointPart>;
using RecordSink = std::function<void(const Record&)>;

std::size_t point_of(const Record& record);

}  // namespace sandtable::analysis
