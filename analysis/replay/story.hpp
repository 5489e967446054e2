// A traced game as lines to read. Whatever a link of a chain sets off stands one level deeper than its cause.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "rules/book/rulebook.hpp"
#include "rules/compile/program.hpp"
#include "sim/trace.hpp"

namespace sandtable::analysis {

struct StoryLine {
  enum class Kind : std::uint8_t { heading, words, dice, effect, chain_end, ending };
  Kind kind = Kind::words;
  std::string text;
  std::size_t moment = 0;  // the first that it tells of
  int figure = -1;         // whom it is about
  int depth = 0;
  int chain = 0;  // counted from 1 through the game; 0 outside one
  int link = 0;   // its number in the chain, on the line that opens a link
  bool opens_paragraph = false;
  std::size_t best_break = 0;  // where in the text to start a second row, if it needs one
};

struct Story {
  std::string title, subtitle;
  std::vector<StoryLine> lines;  // the last is the ending
};

// `everything` adds what the rules keep quiet, and each action and event by name.
Story tell(const rules::Rulebook& book, const rules::Program& program, const sim::Trace& trace,
           bool everything = false);

}  // namespace sandtable::analysis
