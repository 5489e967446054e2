// A rulebook compiled for one purpose. Constant once made, so any number of threads may play it.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "rules/book/rulebook.hpp"
#include "rules/compile/layout.hpp"
#include "rules/compile/measure_plan.hpp"
#include "rules/strategy/choice.hpp"

namespace sandtable::rules {

struct Code;  // what only the engines read; see code.hpp

struct FigureInfo {
  std::string name;
  int side = 0;
  Point start;
  Place place;
};

struct SideInfo {
  std::string name;
  Edge home = Edge::none;
};

struct AttributeInfo {
  std::string name;
  Owner of = Owner::figure;
  bool track = false, quiet = false;
  std::vector<std::string> gone;
  std::vector<std::string> start;  // as text, for each figure or side, or once for the game
};

struct Program {
  std::string title, turn_name;
  std::vector<FigureInfo> figures;  // those fielded, in order of deployment
  std::vector<SideInfo> sides;
  std::vector<AttributeInfo> attributes;
  std::vector<std::string> events;  // that a trigger can be on, with their arguments
  std::vector<ChoiceInfo> choices;  // as in Rulebook::choices
  Layout layout;
  MeasurePlan plan;
  Diagnostics warnings;   // names in overlays that nothing reads, and gaps in tables that games can fall in
  Diagnostics remarks;    // for a proofreader: other unread names, rows that no throw can reach
  Diagnostics idle_gaps;  // gaps between a table's headings that no game can fall in with these settings
  std::vector<std::string> observed_tables;  // looked up by a measure or the like, which counts no use of them
  std::shared_ptr<const Code> code;
};

struct CompileOptions {
  bool narrate = false;  // the same games, with notes for sim::trace
  bool optimise = true;  // the same games either way; tests compare the two
  // A number or condition, asked when each game ends. It can also use `winner`, the name of any event or
  // per-game measure (this game's count), and of any per-episode measure (this game's largest).
  std::optional<Text> probe;
  std::vector<bool> open_sides;  // by side: its choices are put to the caller; see sim/choosing.hpp
};

// Throws BadInput with every fault found.
Program compile(const Rulebook& book, const CompileOptions& options = {});

// The bytecode as text, each stretch under the rule that it came from.
std::string listing(const Program& program);

// One throw, with no game round it.
struct Question {
  struct Given {
    std::string name;  // an argument, a value to override, any new name, or "range" or "walk" to fix all such
    Text formula;
  };
  Text subject;        // a formula, or the bare name of a test, table or action
  std::string figure;  // who throws; empty: the first deployed. An argument not given is his nearest enemy.
  std::vector<Given> given;
  std::optional<Text> after;  // for an action: a formula to ask once it is done, in place of what it gives
  bool as_loss = false;       // the answer is by how much that fell
};

// A program whose only measure, "odds", is a share by outcome: a number, passed or failed, or a row.
Program compile_question(const Rulebook& book, const Question& question);

}  // namespace sandtable::rules
