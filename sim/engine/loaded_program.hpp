// A program with what the engines work out from it before play. It is constant once made.
#pragma once

#include <cstdint>
#include <vector>

#include "rules/compile/code.hpp"
#include "rules/compile/program.hpp"
#include "sim/engine/game_state.hpp"
#include "sim/ground.hpp"

namespace sandtable::sim {

class Asker;  // see menus.hpp

struct LoadedProgram {
  explicit LoadedProgram(const rules::Program& source, Asker* open_sides = nullptr);  // which must outlive it

  // Where that kind of group begins in `base_groups`, in groups, before the viewer's side is added.
  [[nodiscard]] std::int64_t base_group_index(int kind) const {
    return kind * (entities.sides + 1) - entities.nobody();
  }
  // Works out the state's regions and watch lists again, from its points and memory.
  void derive(GameState& state) const;

  const rules::Program* program;
  const rules::Code* code;
  const std::int32_t* data;
  rules::Entities entities;
  std::int64_t group_words, step_limit;
  std::int64_t closing_steps;  // that the final count may use
  Ground ground;
  std::vector<std::uint64_t> base_groups;  // by kind, then by the side (or nobody) that sees it
  std::vector<rules::Edge> homes;          // by figure
  GameState start;
  Asker* asker;  // if null, the open sides of sampled games follow their scripts
};

}  // namespace sandtable::sim
