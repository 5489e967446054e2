// One moment of a game, in plain words. The rules supply their own words through "say"; the dice are added here.
#pragma once

#include <string>

#include "analysis/odds/chances.hpp"
#include "rules/compile/program.hpp"
#include "sim/trace.hpp"

namespace sandtable::analysis {

// The name of the figure or side that the moment is about, or "The game".
std::string subject_of(const rules::Program& program, const sim::Moment& moment);

std::string capitalised(std::string text);
// "(17, 12.5)", to one decimal place.
std::string show_point(rules::Point at);

// What is being thrown for, and how the throw went. Together they are one sentence.
struct ToldThrow {
  std::string purpose, outcome;
};

ToldThrow tell_test(const rules::Program& program, const sim::Moment& moment, PlainThrows& throws);
ToldThrow tell_table(const rules::Program& program, const sim::Moment& moment);
std::string tell_roll(const rules::Program& program, const sim::Moment& moment);
// With no subject, so that several can share a line: "agility 10 → 9", "now prone".
std::string tell_choice(const rules::Program& program, const sim::Moment& moment);
std::string tell_change(const sim::Moment& moment);
std::string tell_ending(const rules::Program& program, const sim::Trace& trace, int turn);

}  // namespace sandtable::analysis
