#include "analysis/experiments/solve/verdicts.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "analysis/experiments/solve/umpire.hpp"

namespace sandtable::analysis {
namespace {

// Five points, where the sides play to win.
double large_change(const PlayStudy& study) { return 2.5 * study.margin; }

// As when it is sure to lose. Which options it then takes is an accident of their order.
bool fares_alike_whatever_it_does(int side, const PlayStudy& study) {
  const Pairing* found = study.find(side, PlayStyle::found, PlayStyle::found);
  const Pairing* random = study.find(side, PlayStyle::random, PlayStyle::found);
  if (found == nullptr || random == nullptr) return false;
  const Estimate gain = times(1, unpaired_difference(found->score, random->score));
  return gain.low == 0 && gain.high == 0;
}

}  // namespace

OptionVerdict judge_option(const OptionUse& use, const PlayStudy& study) {
  constexpr double hardly_ever = 0.01;
  constexpr double nearly_always = 0.95;
  constexpr double far_more_often = 0.2;
  if (!use.cost.has_value()) return OptionVerdict::untried;
  if (use.cost.low > study.margin) {
    const bool script_misses_it = study.has_script && use.taken.low > use.taken_by_script.high + far_more_often;
    if (script_misses_it && use.cost.low > large_change(study)) return OptionVerdict::trick;
    return use.taken.low >= nearly_always ? OptionVerdict::always : OptionVerdict::needed;
  }
  if (!(use.cost.high < study.margin)) return OptionVerdict::unsure;
  if (fares_alike_whatever_it_does(use.side, study)) return OptionVerdict::minor;
  const bool costs_nothing = use.cost.low < study.margin / 20;
  return use.taken.high < hardly_ever && costs_nothing ? OptionVerdict::dead : OptionVerdict::minor;
}

std::string_view option_verdict_word(OptionVerdict verdict) {
  constexpr std::array<std::string_view, 7> words{"trick", "always", "needed", "minor", "dead", "unsure", "untried"};
  return words.at(static_cast<std::size_t>(verdict));
}

bool is_stand_off(const PlayStudy& study) {
  return study.unwon.low > 0.25 && study.unwon.low > study.unwon_by_script.high + 0.1;
}

bool is_unsettled(const PlayStudy& study, const std::vector<bool>& free) {
  const double much = large_change(study);
  const auto gains_much = [&](const ReplyGain& reply) { return free[reply.side] && reply.gain.low > much; };
  const auto is_far_above_another = [&](const Estimate& score) {
    return std::ranges::any_of(study.by_seed, [&](const Estimate& other) { return score.low - other.high > much; });
  };
  return std::ranges::any_of(study.replies, gains_much) || std::ranges::any_of(study.by_seed, is_far_above_another);
}

std::optional<std::uint64_t> SideSkill::games_to_notice(const Estimate& gain) const {
  constexpr double z_for_power = 0.8416212335729143;
  if (!(gain.low > 0)) return std::nullopt;
  const double root = (z_95 + z_for_power) * luck / gain.value;
  double games = std::max(std::ceil(2 * root * root), 1.0);
  if (!(games < 1e15)) return std::nullopt;
  // To two digits, as it is only a guide.
  std::uint64_t unit = 1;
  while (games >= 100) {
    games /= 10;
    unit *= 10;
  }
  return static_cast<std::uint64_t>(std::llround(games)) * unit;
}

std::vector<SideSkill> skill_of_sides(const Solution& solution, const PlayStudy& study) {
  std::vector<SideSkill> all;
  for (const int side : study.choosers) {
    const Pairing* found = study.find(side, PlayStyle::found, PlayStyle::found);
    const Pairing* random = study.find(side, PlayStyle::random, PlayStyle::found);
    const Pairing* script = study.find(side, PlayStyle::script, PlayStyle::found);
    if (found == nullptr || random == nullptr) continue;
    const auto gain_over = [&](const Pairing& other) {
      const Estimate gain = times(solution.task.goal.sense(side), unpaired_difference(found->score, other.score));
      // Mixed play is only near the best, and what is left of the gap would show as skill.
      const double left_over = std::min(4 * solution.play.found.gap.value_or(0), study.margin / 100);
      return gain.low == gain.high && std::abs(gain.value) < left_over ? certain(0) : gain;
    };
    SideSkill& skill = all.emplace_back();
    skill.side = side;
    skill.over_random = gain_over(*random);
    constexpr std::uint64_t enough_alike = 100;
    skill.never_varies = found->luck == 0 && solution.tally.games >= enough_alike;
    double variances = found->luck * found->luck + random->luck * random->luck;
    double kinds = 2;
    if (study.has_script && script != nullptr) {
      skill.over_script = gain_over(*script);
      variances += script->luck * script->luck;
      ++kinds;
    }
    skill.luck = std::sqrt(variances / kinds);
  }
  return all;
}

}  // namespace sandtable::analysis
