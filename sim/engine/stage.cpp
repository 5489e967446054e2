#include "sim/engine/stage.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sim/player.hpp"
#include "sim/streams.hpp"

namespace sandtable::sim {
namespace {

constexpr std::int64_t most_game_steps = 20'000'000;
constexpr std::int64_t most_stack_slots = 4'000'000;

std::vector<std::uint64_t> list_crowds(const rules::Program& program, const rules::Cast& cast) {
  using rules::Crowd;
  std::vector<std::uint64_t> crowds(static_cast<std::size_t>(rules::crowd_kinds) * (cast.sides + 1) *
                                    cast.group_words());
  for (int side = -1; side < cast.sides; ++side) {
    const auto add = [&](Crowd kind, int member) {
      crowds[(static_cast<int>(kind) * (cast.sides + 1) + side + 1) * cast.group_words() + member / 64] |=
          std::uint64_t{1} << (member % 64);
    };
    for (int other = 0; other < cast.sides; ++other) add(Crowd::sides, cast.side(other));
    for (int figure = 0; figure < cast.figures; ++figure) {
      add(Crowd::everyone, figure);
      if (side >= 0) add(program.figures[figure].side == side ? Crowd::members : Crowd::enemies, figure);
    }
  }
  return crowds;
}

std::string cause_of(Fault::Kind kind) {
  switch (kind) {
    case Fault::Kind::overflow:
      return fmt::format("this overflows: a number went past {} either way", rules::largest_number);
    case Fault::Kind::division:
      return "this divides by 0";
    case Fault::Kind::nobody:
      return "this needs somebody, but there is nobody; ask 'if ... is not nobody' first";
    case Fault::Kind::no_footing:
      return "this puts a figure in water or off the table";
    case Fault::Kind::too_many_dice:
      return fmt::format("this throws more than the limit of {} dice at once", rules::most_dice);
    case Fault::Kind::no_row:
      return "no row of the table fits; end it with a row that has no \"if\" or \"up_to\"";
    case Fault::Kind::too_many_keys:
      return "a measure is split by too many different numbers; divide them into bands, as in 'range / 5'";
    default:
      return "the counting at the end of the game met the step limit; raise the turn's \"step_limit\"";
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
    const auto water =
        std::ranges::find_if(layout.water, [&](const rules::Shape& shape) { return contains(shape, figure.start); });
    const std::string where =
        water != layout.water.end()
            ? fmt::format("in the water of '{}'; move him to dry ground or onto a crossing", water->name)
            : fmt::format("off the table, which is {} by {}", layout.size.x, layout.size.y);
    faults.push_back({figure.place, fmt::format("{} is deployed at x {}, y {}, {}", figure.name, figure.start.x,
                                                figure.start.y, where)});
  }
  if (!faults.empty()) throw rules::BadInput(std::move(faults));
}

Stage::Stage(const rules::Program& played)
    : program(&played),
      code(played.code.get()),
      data(code->data.data()),
      cast(code->cast),
      group_words(cast.group_words()),
      ground(played.layout),
      scans(best_scans()),
      crowds(list_crowds(played, cast)) {
  steps.reserve(code->instructions.size());
  for (const rules::Instruction& instruction : code->instructions) steps.push_back({instruction});

  for (Step& step : steps) {
    step.if_yes = &step + step.yes;
    step.if_no = &step + step.no;
  }
  const auto misplaced = [&](const rules::FigureInfo& figure) { return !ground.can_deploy(figure.start); };
  if (std::ranges::any_of(played.figures, misplaced)) check_deployment(played);
  const std::size_t row = played.figures.size() + scan_padding;
  start.resize(2 * row);
  for (const rules::FigureInfo& figure : played.figures) {
    start[homes.size()] = figure.start.x;
    start[homes.size() + row] = figure.start.y;
    homes.push_back(played.sides[figure.side].home);
  }
}

GameState::GameState(const Stage& stage)
    : memory(stage.code->memory.size() + scan_padding),
      places(stage.start),
      positions{places.data(), places.data() + places.size() / 2},
      stack(std::size_t{8} * stage.code->frame_size) {}

void GameState::restart(const Stage& stage) {
  std::ranges::copy(stage.code->memory, memory.begin());
  std::ranges::copy(stage.start, places.begin());
  next = frame = 0;
  refill(stage);
}

void GameState::resume_from(const GameState& other, const Stage& stage) {
  std::ranges::copy(other.memory, memory.begin());
  std::ranges::copy(other.places, places.begin());
  next = other.next;
  frame = other.frame;
  std::copy_n(other.stack.begin(), frame + stage.code->frame_size, stack.begin());
  refill(stage);
}

void GameState::refill(const Stage& stage) {
  fuel = stage.code->step_limit;
  game_fuel = most_game_steps;
  closing = met_limit = false;
}

rules::Diagnostic Fault::describe(const Stage& stage) const {
  const rules::Syntax* origin = stage.code->origins[instruction - stage.steps.data()];
  return {origin != nullptr ? origin->place() : rules::Place{}, cause_of(kind)};
}

void fail(Fault::Kind kind, const Step* instruction) {
  throw Fault{kind, instruction};  // NOLINT(hicpp-exception-baseclass): each way of playing turns it into BadInput.
}

bool grow_stack(GameState& state, const Stage& stage, std::int64_t frame) {
  if (frame > most_stack_slots) return false;
  const std::int64_t size = std::min(2 * frame, most_stack_slots) + stage.code->frame_size;
  state.stack.resize(std::max(state.stack.size(), static_cast<std::size_t>(size)));
  return true;
}

std::vector<std::uint64_t> stream_keys(const Stage& stage) {
  const rules::Program& program = *stage.program;
  std::vector<std::uint64_t> keys;
  keys.reserve(stage.code->throw_kinds.size() * stage.cast.size());
  for (const std::string& kind : stage.code->throw_kinds) {
    for (const rules::FigureInfo& figure : program.figures) keys.push_back(stream_key(figure.name, kind));
    keys.push_back(0);
    for (const rules::SideInfo& side : program.sides) keys.push_back(stream_key("\tside " + side.name, kind));
    keys.push_back(stream_key("\tgame", kind));
  }
  return keys;
}

}  // namespace sandtable::sim
