// The kinds of thing that a narrated program reports as it plays.
#pragma once

#include <cstdint>

namespace sandtable::rules {

enum class NoteKind : std::uint8_t {
  turn,           // a turn begins
  activation,     // a figure, a side or the game takes its place in a phase
  say,            // a "say" step
  roll,           // dice thrown outside any test or table
  test,           // before anything that follows from it
  table,          // after the row is found, before its steps
  result,         // what the last table gave, unless that is only the row's name
  change,         // of an attribute, to a different value
  move,           // of a figure
  event,          // announced
  enter,          // an action begins
  trigger,        // a trigger begins
  leave,          // the latest action or trigger ends; absent if the game ends first
  episode_open,   //
  episode_link,   // the event that the episode needs comes next: one more link in a chain
  episode_close,  //
  draw,           // of one card
  cards,          // anything else that is done with cards, in words
  option,         // one that is turned down; a trace folds these into the choice that follows
  choice,         // before anything that follows from it
};

}  // namespace sandtable::rules
