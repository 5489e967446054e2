#include "analysis/experiments/sensitivity/readings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <numeric>
#include <optional>
#include <set>
#include <utility>

#include "analysis/experiments/changed_rules.hpp"
#include "analysis/experiments/contrast.hpp"
#include "rules/text/numbers.hpp"
#include "sim/streams.hpp"

namespace sandtable::analysis {
namespace {

// Neighbouring edges have overlapping ranges, so two that were sampled the wrong way round trade values.
void put_edges_in_order(const std::vector<Factor>& factors, std::vector<std::string>& values) {
  const auto crossed = [&](std::size_t a, std::size_t b) {
    const auto number = rules::parse_number;
    return !factors[a].column.empty() && factors[a].column == factors[b].column &&
           number(factors[a].today) < number(factors[b].today) && number(values[a]) > number(values[b]);
  };
  for (bool traded = true; std::exchange(traded, false);) {
    for (std::size_t a = 0; a < factors.size(); ++a) {
      for (std::size_t b = 0; b < factors.size() && !factors[a].column.empty(); ++b) {
        if (!crossed(a, b)) continue;
        std::swap(values[a], values[b]);
        traded = true;
      }
    }
  }
}

// A Latin hypercube, by reading and then factor: each factor's range is cut into as many parts as there are readings,
// and the parts are dealt out in an order of its own. Sobol points would make some pairs of factors move together.
std::vector<std::vector<double>> deal_readings(const SensitivityRequest& request) {
  std::vector<std::vector<double>> points(request.readings);
  std::vector<std::size_t> parts(request.readings);
  for (const Factor& factor : request.factors) {
    std::uint64_t position = sim::stream_key(factor.name, "readings");
    const auto next = [&] { return sim::next_bits(position, sim::scramble(request.seed)); };
    std::iota(parts.begin(), parts.end(), 0);
    // std::shuffle differs between libraries.
    for (std::size_t left = parts.size(); left > 1; --left) std::swap(parts[left - 1], parts[next() % left]);
    for (std::size_t i = 0; i < parts.size(); ++i) {
      const double within = static_cast<double>(next() >> 32U) * 0x1p-32;
      points[i].push_back((static_cast<double>(parts[i]) + within) / static_cast<double>(parts.size()));
    }
  }
  return points;
}

// Compiles the reading at any point of the unit cube, loading each set of rivals once.
class ReadingCompiler {
 public:
  explicit ReadingCompiler(const SensitivityRequest& request) : request_(&request) {}

  ChangedRules at(const std::vector<double>& point) {
    const std::vector<Factor>& factors = request_->factors;
    std::vector<std::string> values;
    std::vector<std::string> rivals;
    for (std::size_t i = 0; i < factors.size(); ++i) {
      values.push_back(factors[i].value_at(point[i]));
      if (factors[i].source == Factor::Source::rival && values[i] == factors[i].to()) {
        rivals.push_back(factors[i].rival_file);
      }
    }
    put_edges_in_order(factors, values);
    const Rivalled& rivalled = with_rivals(rivals);
    std::vector<rules::Setting> settings;
    for (std::size_t i = 0; i < factors.size(); ++i) {
      if (rivalled.free.contains(factors[i].name) && factors[i].source != Factor::Source::rival &&
          values[i] != factors[i].today) {
        settings.push_back({factors[i].name, values[i], "--vary"});
      }
    }
    return {rivalled.book, settings, rivals};
  }

 private:
  struct Rivalled {
    rules::Rulebook book;
    std::set<std::string> free;  // the knobs that the rivals left alone; sampling the others would undo them
  };

  const Rivalled& with_rivals(const std::vector<std::string>& rivals) {
    const std::scoped_lock lock(mutex_);
    if (const auto known = books_.find(rivals); known != books_.end()) return known->second;
    Rivalled loaded{rivals.empty() ? request_->book : request_->load_with(rivals)};
    for (const rules::Knob& knob : rules::list_knobs(loaded.book)) {
      const auto factor = std::ranges::find(request_->factors, knob.name, &Factor::name);
      if (factor != request_->factors.end() && factor->today == knob.value) loaded.free.insert(knob.name);
    }
    return books_.emplace(rivals, std::move(loaded)).first->second;
  }

  const SensitivityRequest* request_;
  std::mutex mutex_;
  std::map<std::vector<std::string>, Rivalled> books_;
};

struct Reading {
  std::vector<Estimate> measures;
  std::vector<Estimate> centres;                 // the same, on the games that the effects are measured on
  std::vector<std::vector<Difference>> effects;  // by factor, then measure; empty where an end could not be played
  std::optional<rules::BadInput> fault;          // the first
};

// Each reading has games of its own, so that the readings' errors are independent.
Reading play_reading(sim::Runner& runner, const SensitivityRequest& request, ReadingCompiler& compiler,
                     std::size_t number, const std::vector<double>& point) {
  const std::vector<std::string> names = names_of(request.measures);
  const auto own_games = [&](std::uint64_t count) { return sim::Games{request.seed, 1 + number * count, count}; };
  Reading reading{.effects = std::vector<std::vector<Difference>>(point.size())};
  const auto attempt = [&](const auto& work) {
    try {
      work();
    } catch (const rules::BadInput& fault) {
      if (!reading.fault) reading.fault = fault;
    }
  };
  attempt([&] {
    const ChangedRules changed = compiler.at(point);
    const rules::Program& program = changed.program();
    const sim::Tally tally = changed.play(runner, own_games(request.games_per_reading()));
    const sim::Tally centre = changed.play(runner, own_games(request.pairs_per_reading()));
    for (const std::string& name : names) {
      reading.measures.push_back(estimate_named(program, name, tally));
      reading.centres.push_back(estimate_named(program, name, centre));
    }
  });
  for (std::size_t factor = 0; factor < point.size(); ++factor) {
    attempt([&] {
      std::vector<double> moved = point;
      moved[factor] = 0;
      const ChangedRules from = compiler.at(moved);
      moved[factor] = 1;
      reading.effects[factor] =
          from.change_to(compiler.at(moved), names, runner, own_games(request.pairs_per_reading()));
    });
  }
  return reading;
}

// The readings are the sample. They are more even than random ones, so the intervals err on the wide side.
Difference mean_effect(const std::vector<Reading>& readings, std::size_t factor, std::size_t measure) {
  std::vector<double> from;
  std::vector<double> to;
  std::vector<double> changes;
  bool identical = true;
  for (const Reading& reading : readings) {
    if (reading.effects[factor].empty() || !reading.effects[factor][measure].change.has_value()) continue;
    const Difference& difference = reading.effects[factor][measure];
    from.push_back(difference.base.value);
    to.push_back(difference.variant.value);
    changes.push_back(difference.change.value);
    identical = identical && difference.identical;
  }
  Difference mean{estimate_mean(from), estimate_mean(to), estimate_mean(changes)};
  const auto moved = std::ranges::count_if(changes, [](double change) { return change != 0; });
  if (moved > 0 && static_cast<double>(moved) < enough_games) mean.change.support = Support::few_games;
  mean.p_value = p_value_of(mean.change, changes.size());
  mean.identical = identical && !changes.empty();
  return mean;
}

void note_faults(const std::vector<Reading>& readings, Sensitivity& found) {
  const auto faulty = [](const Reading& reading) { return reading.fault.has_value(); };
  const auto first = std::ranges::find_if(readings, faulty);
  if (first == readings.end()) return;
  if (std::ranges::all_of(readings, [](const Reading& reading) { return reading.measures.empty(); })) {
    throw rules::BadInput(*first->fault);
  }
  found.warnings.push_back(
      fmt::format("in {} of {} readings some values could not be played, and are left out. The first: {}",
                  std::ranges::count_if(readings, faulty), readings.size(), cause_of(*first->fault)));
}

}  // namespace

void sample_readings(sim::Runner& runner, const SensitivityRequest& request, Sensitivity& found) {
  ReadingCompiler compiler(request);
  const std::vector<std::vector<double>> points = deal_readings(request);
  std::vector<Reading> readings;
  try {
    runner.in_order(request.readings, [&](std::size_t i) -> sim::Runner::LastStep {
      return [&, reading = play_reading(runner, request, compiler, i, points[i])] { readings.push_back(reading); };
    });
  } catch (const sim::Interrupted&) {
    found.stopped = true;
  }
  found.finished = readings.size();
  note_faults(readings, found);

  for (std::size_t i = 0; i < found.measures.size(); ++i) {
    MeasureEffects& measure = found.measures[i];
    for (std::size_t factor = 0; factor < request.factors.size(); ++factor) {
      measure.effects.push_back({request.factors[factor], mean_effect(readings, factor, i)});
    }
    std::vector<double> centres;
    for (const Reading& reading : readings) {
      if (reading.measures.empty()) continue;
      if (reading.measures[i].has_value()) measure.readings.push_back(reading.measures[i]);
      if (reading.centres[i].has_value()) centres.push_back(reading.centres[i].value);
    }
    measure.centre = estimate_mean(centres);
    std::ranges::stable_sort(measure.readings, {}, &Estimate::value);
  }
}

}  // namespace sandtable::analysis
