#include "sim/engine/fault.hpp"

#include <fmt/format.h>

#include <string>

namespace sandtable::sim {
namespace {

std::string cause_of(Fault::Kind kind) {
  switch (kind) {
    case Fault::Kind::overflow:
      return fmt::format("this overflows: a number went past {} either way", rules::largest_number);
    case Fault::Kind::division:
      return "this divides by 0";
    case Fault::Kind::nobody:
      return "this needs somebody, but there is nobody; ask 'if ... is not nobody' first";
    case Fault::Kind::no_area:
      return "this needs an area, but there is none; ask 'if ... is not no_area' first";
    case Fault::Kind::wide_split:
      return fmt::format(
          "in a split by two numbers the first is at most {} either way, and in one by three the first "
          "two are at most {}; put the largest last, or divide it into bands, as in 'range / 5'",
          rules::largest_inner_number(2), rules::largest_inner_number(3));
    case Fault::Kind::no_footing:
      return "this puts a figure in water or off the table";
    case Fault::Kind::too_many_dice:
      return fmt::format("this throws more than the limit of {} dice at once", rules::most_dice);
    case Fault::Kind::impossible_die:
      return fmt::format("this throws a die that does not have 1 to {} faces", rules::most_faces);
    case Fault::Kind::too_many_faces:
      return fmt::format(
          "these dice show more different faces than the {} that a 'let' can keep; ask its question in "
          "the same formula, as in '30d100 count 51+'",
          rules::most_kept_faces);
    case Fault::Kind::no_such_card:
      return "the card is not there to be taken; ask first, as in 'if card in hand then discard card from hand'";
    case Fault::Kind::loop_within_itself:
      return "this loop began again, for the same cards, before it had finished";
    case Fault::Kind::no_row:
      return "no row of the table fits; end it with a row that has no \"if\" or \"up_to\"";
    case Fault::Kind::no_option:
      return "the choice had no open option, and this cannot be 'none'; give the choice an option that has no \"if\"";
    case Fault::Kind::too_many_options:
      return fmt::format("this offers more than the limit of {} numbers to choose from; choose tens, and multiply",
                         rules::most_number_options);
    case Fault::Kind::too_many_keys:
      return "a measure is split by too many different numbers; divide them into bands, as in 'range / 5'";
    default:
      return "the counting at the end of the game met the step limit; raise the turn's \"step_limit\"";
  }
}

}  // namespace

rules::Diagnostic Fault::describe(const rules::Code& code) const {
  const rules::Syntax* origin = code.sources[instruction->source].origin;
  return {origin != nullptr ? origin->place() : rules::Place{}, cause_of(kind)};
}

void fail(Fault::Kind kind, const rules::Instruction* instruction) {
  throw Fault{kind, instruction};  // NOLINT(hicpp-exception-baseclass): each way of playing turns it into BadInput.
}

}  // namespace sandtable::sim
