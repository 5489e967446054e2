#include "sim/engine/loaded_program.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sim/player.hpp"
#include "sim/streams.hpp"

namespace sandtable::sim {
namespace {

constexpr std::int64_t closing_steps_per_entity = 100;

std::vector<std::uint64_t> list_base_groups(const rules::Program& program, const rules::Entities& entities) {
  using rules::BaseGroup;
  std::vector<std::uint64_t> base_groups(static_cast<std::size_t>(rules::base_group_kinds) * (entities.sides + 1) *
                                         entities.group_words());
  for (int side = -1; side < entities.sides; ++side) {
    const auto add = [&](BaseGroup kind, int member) {
      base_groups[(static_cast<int>(kind) * (entities.sides + 1) + side + 1) * entities.group_words() + member / 64] |=
          std::uint64_t{1} << (member % 64);
    };
    for (int other = 0; other < entities.sides; ++other) add(BaseGroup::sides, entities.side(other));
    for (int figure = 0; figure < entities.figures; ++figure) {
      add(BaseGroup::everyone, figure);
      if (side >= 0) add(program.figures[figure].side == side ? BaseGroup::members : BaseGroup::enemies, figure);
    }
  }
  return base_groups;
}

void key_streams(const rules::Program& program, std::uint64_t* stream) {
  for (const std::string& kind : program.code->throw_kinds) {
    for (const rules::FigureInfo& figure : program.figures) *stream++ = stream_key(figure.name, kind);
    *stream++ = 0;
    for (const rules::SideInfo& side : program.sides) *stream++ = stream_key("\tside " + side.name, kind);
    *stream++ = stream_key("\tgame", kind);
  }
}

}  // namespace

void check_deployment(const rules::Program& program) {
  const rules::Layout& layout = program.layout;
  if (layout.size.x == 0) return;
  const Ground ground(layout);
  rules::Diagnostics faults;
  for (const rules::FigureInfo& figure : program.figures) {
    if (ground.can_deploy(figure.start)) continue;
    const auto water = std::ranges::find_if(
        layout.water, [&](const rules::Shape& shape) { return Area(shape).contains(figure.start); });
    const std::string where =
        water != layout.water.end()
            ? fmt::format("in the water of '{}'; move him to dry ground or onto a crossing", water->name)
            : fmt::format("off the table, which is {} by {}", layout.size.x, layout.size.y);
    faults.push_back({figure.place, fmt::format("{} is deployed at x {}, y {}, {}", figure.name, figure.start.x,
                                                figure.start.y, where)});
  }
  if (!faults.empty()) throw rules::BadInput(std::move(faults));
}

LoadedProgram::LoadedProgram(const rules::Program& source, Asker* open_sides)
    : program(&source),
      code(source.code.get()),
      data(code->data.data()),
      entities(code->entities),
      group_words(entities.group_words()),
      step_limit(code->step_limit),
      closing_steps(step_limit + closing_steps_per_entity * entities.size()),
      ground(source.layout),
      base_groups(list_base_groups(source, entities)),
      start(*code),
      asker(open_sides) {
  const auto misplaced = [&](const rules::FigureInfo& figure) { return !ground.can_deploy(figure.start); };
  if (std::ranges::any_of(source.figures, misplaced)) check_deployment(source);
  for (const rules::FigureInfo& figure : source.figures) {
    start.points()[homes.size()] = figure.start;
    homes.push_back(source.sides[figure.side].home);
  }
  std::ranges::copy(code->memory, start.memory());
  derive(start);
  key_streams(source, start.streams());
  start.refill(*code);
}

void LoadedProgram::derive(GameState& state) const {
  for (int figure = 0; figure < entities.figures; ++figure)
    state.regions()[figure] = ground.locate(state.points()[figure]).region;
  std::fill_n(state.watch_lists(), code->watch_lists.size() * group_words, 0);
  for (const rules::WatchList& list : code->watch_lists) {
    for (int figure = 0; figure < entities.figures; ++figure) {
      const int value = state.memory()[list.attribute + figure];
      if (list.low <= value && value <= list.high)
        state.watch_lists()[list.first + figure / 64] |= std::uint64_t{1} << (figure % 64);
    }
  }
}

}  // namespace sandtable::sim
