#include "analysis/experiments/compare/compare.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <tuple>

#include "analysis/experiments/changed_rules.hpp"
#include "analysis/experiments/contrast.hpp"

namespace sandtable::analysis {
namespace {

constexpr std::uint64_t least_slice = 2'000;

void add_once(std::vector<std::string>& names, const std::vector<std::string>& more) {
  for (const std::string& name : more) {
    if (std::ranges::find(names, name) == names.end()) names.push_back(name);
  }
}

std::vector<const rules::Program*> programs_of(const CompareRequest& request) {
  std::vector<const rules::Program*> programs{&request.base.program};
  for (const Version& variant : request.variants) programs.push_back(&variant.program);
  return programs;
}

// A typed name need only be known to one version.
std::vector<std::string> typed_measures(sim::Runner& runner, const CompareRequest& request) {
  const std::vector<const rules::Program*> programs = programs_of(request);
  // Which numbers a pattern such as "chain_length_share.*" stands for is known only from play.
  const sim::Games glimpse{request.effort.seed, 1, std::min(request.effort.trials, least_slice)};
  std::vector<std::vector<rules::RowId>> seen;
  seen.reserve(programs.size());
  for (const rules::Program* program : programs) seen.push_back(Evidence(runner.play(*program, glimpse)).seen());

  std::vector<std::string> rejoined = request.measures;
  for (const rules::Program* program : programs) rejoined = rejoin_names(program->plan, rejoined);
  std::vector<std::string> names;
  for (const std::string& typed : rejoined) {
    bool known = false;
    for (std::size_t i = 0; i < programs.size(); ++i) {
      const std::vector<Quantity> found = quantities_called(programs[i]->plan, typed, seen[i]);
      add_once(names, names_of(found));
      known = known || !found.empty();
    }
    if (!known) select_quantities(programs.back()->plan, {typed}, "--measure", seen.back());  // refuses it
  }
  return names;
}

std::vector<std::string> goal_measures(const CompareRequest& request) {
  std::vector<std::string> names;
  for (const PrecisionGoal& goal : request.effort.goals) {
    // A difference needs the measure on both sides.
    for (const rules::Program* program : programs_of(request)) goal_quantity(program->plan, goal);
    names.push_back(goal_quantity(request.base.program.plan, goal).name);
  }
  return names;
}

// Largest first, then those with no change to rank.
double rank_of(const ComparedMeasure& measure) {
  const double size = std::abs(measure.difference.effect_size());
  if (!std::isnan(size)) return -size;
  return measure.difference.change.has_value() ? 0 : 1;
}

void judge(Comparison& comparison) {
  std::vector<double> p_values;
  for (const ComparedVariant& variant : comparison.variants) {
    for (const ComparedMeasure& measure : variant.measures) p_values.push_back(measure.difference.p_value);
  }
  const std::vector<bool> real = real_among(p_values);
  std::size_t next = 0;
  for (ComparedVariant& variant : comparison.variants) {
    for (ComparedMeasure& measure : variant.measures) measure.real = real[next++];
    std::ranges::stable_sort(variant.measures, {}, rank_of);
  }
}

// The games so far, of the base against each variant.
class PairedPlay {
 public:
  PairedPlay(const CompareRequest& request, std::vector<std::string> names)
      : request_(&request), names_(std::move(names)), tallies_(request.variants.size()) {
    for (const Version& variant : request.variants) {
      contrasts_.emplace_back(request.base.program, variant.program, names_);
    }
  }

  [[nodiscard]] std::uint64_t games() const { return tallies_.front().base.games; }

  // In slices that all variants finish before any is counted, so that a stop loses little and favours none.
  void play(sim::Runner& runner, sim::Games batch) {
    while (batch.count > 0) {
      const sim::Games slice{batch.seed, batch.first, std::min(batch.count, std::max(least_slice, games() / 4))};
      std::vector<sim::PairedTally> played(contrasts_.size());
      runner.for_each(played.size(), [&](std::size_t i) { played[i] = play_variant(runner, i, slice); });
      for (std::size_t i = 0; i < played.size(); ++i) tallies_[i].merge(played[i]);
      batch.first += slice.count;
      batch.count -= slice.count;
    }
  }

  // Over the variants: one that more games could still mend, before one that never varied; then the widest.
  [[nodiscard]] Estimate least_precise(const PrecisionGoal& goal, const std::string& name) const {
    const auto index = static_cast<std::size_t>(std::ranges::find(names_, name) - names_.begin());
    const auto rank = [&](const Estimate& change) {
      const bool unmet = change.support == Support::few_games || !(change.half_width() <= goal.half_width);
      return std::tuple(unmet && change.support != Support::unvaried, change.is_rough(), change.half_width());
    };
    Estimate worst = certain(0);
    for (std::size_t variant = 0; variant < contrasts_.size(); ++variant) {
      const Estimate change = differences(variant)[index].change;
      if (std::isnan(change.half_width())) return change;
      if (rank(change) > rank(worst)) worst = change;
    }
    return worst;
  }

  void conclude(Comparison& comparison) const {
    comparison.base = tallies_.front().base;
    for (std::size_t variant = 0; variant < contrasts_.size(); ++variant) {
      comparison.variants.push_back({measures(variant), tallies_[variant].variant});
    }
    judge(comparison);
  }

 private:
  [[nodiscard]] sim::PairedTally play_variant(sim::Runner& runner, std::size_t variant, sim::Games games) const {
    try {
      return contrasts_[variant].play(runner, games);
    } catch (const rules::BadInput& error) {
      runner.play(request_->base.program, games);  // throws if the fault is the base's own
      refuse_under(error, "in the variant " + request_->variants[variant].name);
    }
  }

  [[nodiscard]] std::vector<Difference> differences(std::size_t variant) const {
    std::vector<Difference> found = contrasts_[variant].differences(tallies_[variant]);
    if (request_->variants[variant].rules_hash != request_->base.rules_hash) return found;
    // Under the same rules no game that is yet unplayed could differ either.
    for (Difference& difference : found) {
      if (difference.change.value != 0) continue;
      difference.change = certain(0);
      difference.identical = true;
    }
    return found;
  }

  [[nodiscard]] std::vector<ComparedMeasure> measures(std::size_t variant) const {
    using Presence = ComparedMeasure::Presence;
    const std::vector<Difference> found = differences(variant);
    std::vector<ComparedMeasure> compared;
    for (std::size_t i = 0; i < found.size(); ++i) {
      const std::optional<Quantity>& in_base = contrasts_[variant].in_base(i);
      const std::optional<Quantity>& in_variant = contrasts_[variant].in_variant(i);
      const bool asked_for = !request_->measures.empty();
      if (!asked_for && !found[i].base.has_value() && !found[i].variant.has_value()) continue;
      if (in_base) {
        compared.push_back({*in_base, in_variant ? Presence::both : Presence::base_only, found[i]});
      } else if (in_variant) {
        compared.push_back({*in_variant, Presence::variant_only, found[i]});
      }
    }
    return compared;
  }

  const CompareRequest* request_;
  std::vector<std::string> names_;
  std::vector<Contrast> contrasts_;
  std::vector<sim::PairedTally> tallies_;
};

}  // namespace

const ComparedMeasure* ComparedVariant::find(const std::string& name) const {
  const auto found = std::ranges::find_if(measures, [&](const auto& measure) { return measure.quantity.name == name; });
  return found == measures.end() ? nullptr : &*found;
}

Comparison compare(sim::Runner& runner, const CompareRequest& request) {
  const std::vector<std::string> goals = goal_measures(request);
  Comparison comparison;
  add_once(comparison.leading, goals);
  add_once(comparison.leading, request.measures.empty() ? names_of(leading_quantities(request.base.program.plan))
                                                        : typed_measures(runner, request));
  std::vector<std::string> names = comparison.leading;
  if (request.measures.empty()) {
    for (const rules::Program* program : programs_of(request)) {
      add_once(names, names_of(default_quantities(program->plan)));
    }
  }

  PairedPlay contest(request, names);
  try {
    comparison.precise = play_in_batches(request.effort, [&](sim::Games batch) {
      contest.play(runner, batch);
      std::vector<Estimate> changes;
      changes.reserve(goals.size());
      for (std::size_t i = 0; i < goals.size(); ++i) {
        changes.push_back(contest.least_precise(request.effort.goals[i], goals[i]));
      }
      return changes;
    });
  } catch (const sim::Interrupted&) {
    if (contest.games() == 0) throw;
    comparison.stopped = true;
  }
  contest.conclude(comparison);
  return comparison;
}

}  // namespace sandtable::analysis
