// The counters behind measures. What a split can be (its type, its labels) is learnt from the events at which it
// is bound, so keys are only put together, and the plan finished, once all the rules have been read.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "rules/compile/bind/events.hpp"
#include "rules/compile/measure_plan.hpp"

namespace sandtable::rules {

struct Context;

// Something to add up whenever an event happens.
struct Tick {
  Text event;
  std::string identity;  // equal for ticks that differ only in their event or not at all
  Maker condition, amount;
  bool reads_roll = false;
  const Syntax* origin = nullptr;  // blamed if the total overflows
};

struct Split {
  std::string name;
  std::string identity;
  Maker value;
  Place place;
  bool splits_divisor = true;
  bool shares = false;  // parts a whole
  bool reads_roll = false;
  const Syntax* origin = nullptr;
};

class Counters {
 public:
  int add_measure(MeasureInfo info);
  // Counters with the same tick and splits are one counter.
  int counter(Context& context, const Tick& tick, const std::vector<Split>& splits = {});
  // One that no event adds to.
  int bare_counter(const std::vector<Split>& splits = {});
  void add_series(Context& context, int measure, const Tick& top, const Tick& bottom, const std::vector<Split>& splits);
  void add_series(int measure, int top, int bottom, const std::vector<Split>& splits = {}) {
    series_.push_back({measure, top, bottom, counters_[top], splits});
  }
  // Fixes a split's labels and their order, whatever the events turn out to give.
  void preset(const Split& split, Axis::Kind kind, std::vector<std::string> labels);

  [[nodiscard]] std::vector<MeasureInfo>& measures() { return measures_; }
  [[nodiscard]] std::vector<CounterLayout> layouts() const;
  [[nodiscard]] MeasurePlan plan() const;

 private:
  struct Dimension {
    Axis axis;
    Type type = Type::nothing;
    std::map<std::string, int> indices;
  };
  struct PlannedSeries {
    int measure = 0, top = 0, bottom = 0;
    std::vector<int> dimensions;
    std::vector<Split> splits;
  };

  int dimension(const Split& split);
  Ref index(Context& context, Ref value, const Split& split, int number);
  [[nodiscard]] Series finished(const PlannedSeries& planned) const;

  std::vector<MeasureInfo> measures_;
  std::vector<PlannedSeries> series_;
  std::vector<Dimension> dimensions_;
  std::vector<std::vector<int>> counters_;  // the dimensions of each
  std::map<std::string, int> dimension_ids_, counter_ids_;
};

}  // namespace sandtable::rules
