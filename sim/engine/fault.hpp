// An error in play.
#pragma once

#include <cstdint>

#include "rules/compile/code.hpp"
#include "rules/text/diagnostic.hpp"

namespace sandtable::sim {

struct Fault {
  enum class Kind : std::uint8_t {
    overflow,
    division,
    nobody,
    no_area,
    no_footing,
    too_many_dice,
    impossible_die,
    too_many_faces,
    no_such_card,
    loop_within_itself,
    no_row,
    no_option,
    too_many_options,
    too_many_keys,
    wide_split,
    too_many_steps
  };
  Kind kind = Kind::overflow;
  const rules::Instruction* instruction = nullptr;

  [[nodiscard]] rules::Diagnostic describe(const rules::Code& code) const;
};

[[noreturn, gnu::cold, gnu::noinline]] void fail(Fault::Kind kind, const rules::Instruction* instruction);

}  // namespace sandtable::sim
