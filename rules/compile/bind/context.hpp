// What the binder builds up while it turns a rulebook into the intermediate form.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "rules/compile/bind/card_plan.hpp"
#include "rules/compile/bind/choice_state.hpp"
#include "rules/compile/bind/counters.hpp"
#include "rules/compile/bind/events.hpp"
#include "rules/compile/bind/names.hpp"
#include "rules/compile/bind/profile_index.hpp"
#include "rules/compile/builder.hpp"

namespace sandtable::rules {

// Where an attribute lives: its owner's word is memory[offset + owner].
struct Slot {
  int offset = 0;
  Owner of = Owner::game;
  Type type = Type::number;
  const Labels* labels = nullptr;
};

// The hidden words of an episode. Those from `first` are cleared when it opens. `opener` holds one more than who opened
// it.
struct EpisodeWords {
  int depth = 0, opener = 0, first = 0, used = 0, needs = -1;
  Type opened_by = Type::nothing;
  std::vector<Slot> labels;
};

// A list of steps, waiting to be bound for one set of argument types.
struct PendingProcedure {
  int procedure = 0;
  Scope scope;
};

struct Context {
  Context(const Rulebook& rules, bool narrating) : book(rules), narrate(narrating), names(rules), profiles(names) {}

  // Runs `work`, keeping any error for later, so that one compilation reports them all.
  template <typename Work>
  Ref attempt(const Work& work) {
    try {
      return work();
    } catch (const BadInput& error) {
      effort += 200;  // an error costs about as much as so many formulas
      report(error.diagnostics());
      return nullptr;
    }
  }
  // Whether the trial meets no error. None is kept.
  bool succeeds(const std::function<Ref()>& trial);
  void report(const Diagnostics& found);
  Slot allocate(Owner of, Type type = Type::number, const Labels* labels = nullptr);
  int throw_kind(const std::string& name);

  const Rulebook& book;
  bool narrate = false;
  bool question = false;   // one throw only: nothing follows from it
  bool observing = false;  // see Observing
  Bindings given;          // a question's overrides

  Names names;
  ProfileIndex profiles;
  CardPlan cards;
  ChoiceState choices;
  Builder build;
  Code code;
  std::vector<Slot> attributes;
  Slot beaten;
  std::vector<EpisodeWords> episodes;
  std::map<std::string, Slot> running_totals;  // by measure
  Events events;
  Counters counters;

  std::deque<Procedure> procedures;
  std::map<std::pair<const Steps*, std::vector<int>>, int> instances;
  std::deque<PendingProcedure> pending;
  std::map<int, std::shared_ptr<Gifts>> gifts;  // by procedure
  std::optional<int> gift_word, first_side_word;
  int ending = 0, closing = 0;          // procedures
  std::vector<const Entry*> unfolding;  // the values, tests and tables being written out, outermost first
  int depth = 0;
  std::size_t effort = 0;  // formulas bound and errors met, neither of which need make a node

  Diagnostics errors, warnings, remarks, idle_gaps;  // the last three as in Program
  std::set<std::string> observed_tables;
  std::set<std::tuple<const Source*, std::size_t, std::string>> reported;
};

// While one lasts, formulas only watch the game, as a measure's do, so a table that they look up is neither counted
// nor narrated.
class Observing {
 public:
  explicit Observing(Context& context) : context_(&context), before_(std::exchange(context.observing, true)) {}
  Observing(const Observing&) = delete;
  Observing& operator=(const Observing&) = delete;
  ~Observing() { context_->observing = before_; }

 private:
  Context* context_;
  bool before_;
};

// A rule is bound once for each use, but a place needs only one such finding.
void add_once(Diagnostics& found, Diagnostic finding);

}  // namespace sandtable::rules
