// Turns the rulebook's measures, and the built-in ones, into counters that listen for events.
#pragma once

#include "rules/compile/bind/context.hpp"

namespace sandtable::rules {

// The counters that the interpreter itself adds to.
struct OwnCounters {
  int dice = 0, limit = 0;
};

OwnCounters plan_measures(Context& context);

// Counts a table's rows under the name `event`, unless that is being done already.
void count_table(Context& context, const Table& table, const std::string& event);

// Refuses a new event's name if a test, a table or an episode has it.
void check_event_name(const Context& context, const Syntax& syntax, const std::string& name);

}  // namespace sandtable::rules
