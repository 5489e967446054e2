#include "rules/compile/bind/counters.hpp"

#include <fmt/format.h>

#include <set>
#include <utility>

#include "rules/compile/bind/areas.hpp"
#include "rules/compile/bind/bind.hpp"

namespace sandtable::rules {
namespace {

constexpr std::int64_t most_labelled_cells = 200'000;
constexpr std::int64_t most_cells_beside_two_numbers = 1000;  // leaves the last number up to 100

std::vector<std::string> fielded_names(const Rulebook& book) {
  std::vector<std::string> names;
  for (const Side& side : book.sides) {
    for (int index = 0; index < side.count; ++index) names.push_back(side.figures[index].name);
  }
  return names;
}

// A split whose labels an earlier one of the measure has used says its name in its cells.
void name_clashing_splits(std::vector<Series>& all) {
  std::set<std::pair<int, std::string>> used;
  for (Series& series : all) {
    if (series.axes.size() != 1 || series.axes[0].named_in_cells) continue;
    Axis& axis = series.axes[0];
    for (const std::string& label : axis.labels) {
      if (!used.emplace(series.measure, label).second) axis.named_in_cells = true;
    }
  }
}

// One that is too large would be counted under another pair of numbers.
Ref checked_inner_number(Builder& build, Ref number, int numbers, const Split& split) {
  const int most = largest_inner_number(numbers);
  if (number->low >= -most && number->high <= most) return number;
  Refs steps;
  number = build.hold(number, steps);
  steps.push_back(build.query(op::require_key{.most = most}, Type::nothing, {number}, split.origin));
  return build.after(std::move(steps), number);
}

}  // namespace

int Counters::add_measure(MeasureInfo info) {
  measures_.push_back(std::move(info));
  return static_cast<int>(measures_.size()) - 1;
}

int Counters::bare_counter(const std::vector<Split>& splits) {
  std::vector<int>& numbers = counters_.emplace_back();
  for (const Split& split : splits) numbers.push_back(dimension(split));
  return static_cast<int>(counters_.size()) - 1;
}

int Counters::dimension(const Split& split) {
  const auto [entry, fresh] = dimension_ids_.try_emplace(split.identity, static_cast<int>(dimensions_.size()));
  if (fresh) dimensions_.emplace_back();
  return entry->second;
}

void Counters::preset(const Split& split, Axis::Kind kind, std::vector<std::string> labels) {
  Dimension& known = dimensions_[dimension(split)];
  known.axis = {.kind = kind, .labels = std::move(labels)};
  for (const std::string& label : known.axis.labels) known.indices.emplace(label, known.indices.size());
}

Ref Counters::index(Context& context, Ref value, const Split& split, int number) {
  Dimension& known = dimensions_[number];
  Builder& build = context.build;
  if (known.type != Type::nothing && known.type != value->type) {
    throw BadInput(split.place, fmt::format("'{}' is {} at one event and {} at another", split.name,
                                            type_name(known.type), type_name(value->type)));
  }
  const bool fresh = std::exchange(known.type, value->type) == Type::nothing;
  switch (value->type) {
    case Type::number:
      known.axis = {.kind = Axis::Kind::number, .named_in_cells = true};
      return value;
    case Type::flag:
      known.axis = {.labels = {"no", "yes"}, .named_in_cells = true};
      return value;
    case Type::figure:
      if (fresh)
        known.axis = {.kind = Axis::Kind::figure, .labels = fielded_names(context.book), .named_in_cells = true};
      return value;
    case Type::side:
      known.axis = {.kind = Axis::Kind::side, .labels = context.names.sides.names()};
      return build.plus(value, -context.code.entities.side(0));
    case Type::label:
      for (const std::string& label : context.names.labels.names(*value->labels)) {
        if (known.indices.emplace(label, known.indices.size()).second) known.axis.labels.push_back(label);
      }
      return build.by_label(value, [&](int id) { return known.indices.at(context.names.labels.names()[id]); });
    case Type::area: {
      std::vector<int> places(context.names.areas.items().size() + 1);
      for (const int area : possible_areas(context, value)) {
        const std::string& name = context.names.areas.items()[area].name;
        if (known.indices.emplace(name, known.indices.size()).second) known.axis.labels.push_back(name);
        places[area] = known.indices.at(name);
      }
      return build.lookup(places, 0, value);
    }
    default:
      throw BadInput(split.place, fmt::format("a measure cannot be split by {}", type_name(value->type)));
  }
}

int Counters::counter(Context& context, const Tick& tick, const std::vector<Split>& splits) {
  std::vector<int> numbers;
  std::string identity = event_name(tick.event) + '\n' + tick.identity;
  for (const Split& split : splits) {
    numbers.push_back(dimension(split));
    identity += '\n' + std::to_string(numbers.back());
  }
  const auto [entry, fresh] = counter_ids_.try_emplace(identity, static_cast<int>(counters_.size()));
  const int id = entry->second;
  if (!fresh) return id;
  counters_.push_back(numbers);
  const auto make = [this, &context, tick, splits, numbers, id](Scope& scope) {
    Builder& build = context.build;
    const Ref condition = tick.condition ? tick.condition(scope) : build.flag(true);
    Refs parts{tick.amount ? tick.amount(scope) : build.constant(1)};
    Refs steps;
    std::vector<std::size_t> numbered;
    Ref has_a_part = build.flag(true);  // nobody has none, as in a drawn game split by its winner
    for (std::size_t at = 0; at < splits.size(); ++at) {
      Ref value = splits[at].value(scope);
      if ((value->type == Type::figure || value->type == Type::side) && !value->somebody) {
        value = build.hold(value, steps);
        has_a_part = build.both(has_a_part, build.negation(build.equal(value, nobody(context))));
      }
      if (value->type == Type::area) {
        value = build.hold(value, steps);
        has_a_part = build.both(has_a_part, build.negation(build.equal(value, no_area(context))));
      }
      if (value->type == Type::number) numbered.push_back(at);
      parts.push_back(index(context, value, splits[at], numbers[at]));
    }
    for (std::size_t at = 0; at + 1 < numbered.size(); ++at) {
      Ref& inner = parts[1 + numbered[at]];
      inner = checked_inner_number(build, inner, static_cast<int>(numbered.size()), splits[numbered[at]]);
    }
    const auto placed = std::ranges::find_if(splits, &Split::origin);
    const Syntax* origin = tick.origin == nullptr && placed != splits.end() ? placed->origin : tick.origin;
    const Ref count = build.when(has_a_part, build.effect(Node::Kind::count, id, std::move(parts), origin));
    return build.when(condition, build.after(std::move(steps), count));
  };
  const bool reads_roll = tick.reads_roll || std::ranges::any_of(splits, &Split::reads_roll);
  context.events.listen({.event = tick.event, .make = make, .reads_roll = reads_roll});
  return id;
}

void Counters::add_series(Context& context, int measure, const Tick& top, const Tick& bottom,
                          const std::vector<Split>& splits) {
  std::vector<Split> of_divisor;
  std::ranges::copy_if(splits, std::back_inserter(of_divisor), &Split::splits_divisor);
  const int top_counter = counter(context, top, splits);
  const int bottom_counter = counter(context, bottom, of_divisor);
  series_.push_back({measure, top_counter, bottom_counter, counters_[top_counter], splits});
}

std::vector<CounterLayout> Counters::layouts() const {
  std::vector<CounterLayout> all;
  for (const std::vector<int>& numbers : counters_) {
    CounterLayout layout{.strides = std::vector<int>(numbers.size())};
    const auto is_number = [&](int dimension) { return dimensions_[dimension].axis.kind == Axis::Kind::number; };
    const int open = static_cast<int>(std::ranges::count_if(numbers, is_number));
    std::int64_t stride = 1;  // plan() refuses those that are too large
    for (const bool numbered : {false, true}) {
      for (std::size_t at = 0; at < numbers.size(); ++at) {
        if (is_number(numbers[at]) != numbered) continue;
        layout.strides[at] = static_cast<int>(stride);
        stride *= numbered ? inner_number_span(open) : std::ssize(dimensions_[numbers[at]].axis.labels);
      }
    }
    layout.size = open > 0 ? 0 : static_cast<int>(stride);
    all.push_back(std::move(layout));
  }
  return all;
}

Series Counters::finished(const PlannedSeries& planned) const {
  Series series{.measure = planned.measure, .top = planned.top, .bottom = planned.bottom};
  std::int64_t cells = 1;
  const auto numbered = std::ranges::count_if(
      planned.dimensions, [&](int dimension) { return dimensions_[dimension].axis.kind == Axis::Kind::number; });
  const std::int64_t most_cells = numbered > 1 ? most_cells_beside_two_numbers : most_labelled_cells;
  for (std::size_t at = 0; at < planned.splits.size(); ++at) {
    const Split& split = planned.splits[at];
    Axis axis = dimensions_[planned.dimensions[at]].axis;
    axis.name = split.name;
    axis.splits_divisor = split.splits_divisor;
    axis.named_in_cells = axis.named_in_cells && !split.shares;
    cells *= std::max<std::int64_t>(1, static_cast<std::int64_t>(axis.labels.size()));
    if (cells > most_cells) {
      throw BadInput(split.place, fmt::format("this split has more than the limit of {} parts", most_cells));
    }
    if (axis.kind == Axis::Kind::number && split.shares && numbered < std::ssize(planned.splits)) {
      throw BadInput(split.place, "a share by a number can be split further only by other numbers; leave out \"by\"");
    }
    series.axes.push_back(std::move(axis));
  }
  std::stable_partition(series.axes.begin(), series.axes.end(),
                        [](const Axis& axis) { return axis.kind != Axis::Kind::number; });
  return series;
}

MeasurePlan Counters::plan() const {
  MeasurePlan plan{.measures = measures_, .counters = static_cast<int>(counters_.size())};
  for (const PlannedSeries& planned : series_) plan.series.push_back(finished(planned));
  std::ranges::stable_sort(plan.series, {}, &Series::measure);
  name_clashing_splits(plan.series);
  return plan;
}

}  // namespace sandtable::rules
