// What the figures of a study come to. Each verdict rests on the end of an interval that is least in its favour.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/experiments/solve/study.hpp"

namespace sandtable::analysis {

enum class OptionVerdict : std::uint8_t { trick, always, needed, minor, dead, unsure, untried };

OptionVerdict judge_option(const OptionUse& use, const PlayStudy& study);
std::string_view option_verdict_word(OptionVerdict verdict);

// Whether the play found leaves many games without a winner, where the scripts do not.
bool is_stand_off(const PlayStudy& study);

// Whether learning left a side that was free to improve with much to gain, or the seeds far apart.
bool is_unsettled(const PlayStudy& study, const std::vector<bool>& free);

// What a side gains by the play found, with the other sides' play held fixed.
struct SideSkill {
  int side = 0;
  Estimate over_random, over_script;
  double luck = 0;            // the standard deviation of one game's score
  bool never_varies = false;  // in enough games of the play found to be worth telling

  // Games of each kind of play that would show the gain at a table four times in five; none if it may be noise.
  [[nodiscard]] std::optional<std::uint64_t> games_to_notice(const Estimate& gain) const;
};

std::vector<SideSkill> skill_of_sides(const Solution& solution, const PlayStudy& study);

// A sentence or two for each of the designer's questions, in order.
std::vector<std::string> solve_findings(const Solution& solution, const PlayStudy& study);

}  // namespace sandtable::analysis
