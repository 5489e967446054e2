// What the binder knows of choices. What a player sees is known only once every `choose` has been met, so rules with
// strategies or open sides are bound twice: first as a survey, with the scripts alone.
#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "rules/compile/ir.hpp"
#include "rules/strategy/choice.hpp"

namespace sandtable::rules {

struct SurePicks;

// An argument, or a name made by `let`.
struct NamedValue {
  std::string name;
  Type type = Type::nothing;
  std::vector<std::string> labels;
};

// What all the uses of one choice have shown.
struct ChoiceFacts {
  ChoiceInfo info;
  std::vector<const Syntax*> sites;
  Type chooser = Type::figure;  // a side, if it ever is
  Type option = Type::nothing;
  std::string profiles;            // the set or deck that the options are of, if any
  std::vector<NamedValue> named;   // those in scope at every site
  std::vector<NamedValue> sights;  // as in Choice::sees
  int most_options = 0, most_locals = 0;
};

struct ChoiceSurvey {
  std::vector<ChoiceFacts> choices;
  std::vector<std::string> labels;
  bool reads_turn = false, has_first_side = false;
};

struct BannedOption {
  int side = -1;  // or all
  Text option;
};

// How one plan makes one choice: by a policy, or a script of its own, or at random, or else by the rules' script.
struct WayToChoose {
  int policy = -1;
  const SurePicks* picks = nullptr;  // of the policy, if they are laid out
  int first_entry = 0;               // of those, in the data
  const Formula* script = nullptr;
  bool at_random = false;
};

struct ChoiceSetting {
  std::string event, stream;
  std::vector<BannedOption> bans;
  std::vector<WayToChoose> ways;                   // by plan
  int made = 0, taken = 0, offered = 0, open = 0;  // counters
};

// While there is one, a question about nobody is put to a stand-in, and sets `flag`.
struct StandIn {
  Ref flag = nullptr;
  bool is_used = false;
};

struct ChoiceState {
  const ChoiceSurvey* survey = nullptr;  // null during the survey itself
  ChoiceSurvey found;
  std::vector<ChoiceSetting> settings;
  std::vector<int> open_sides;  // 0 or 1 for each, or empty
  std::optional<int> plan_words, phase_word;
  std::deque<Formula> drawn_up;  // the formulas of what is seen where there is no "sees"
  std::set<const Labels*> may_be_none;
  StandIn* stand_in = nullptr;
  bool in_script = false, is_counted = false;
};

}  // namespace sandtable::rules
