#include "sim/engine/stage.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "sim/player.hpp"
#include "sim/streams.hpp"

namespace sandtable::sim {
namespace {

constexpr std::int64_t most_game_steps = 20'000'000;
constexpr std::int64_t most_stack_slots = 4'000'000;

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

void fill_watch_lists(const rules::Code& code, std::span<const std::int32_t> memory,
                      std::vector<std::uint64_t>& words) {
  words.assign(code.watch_lists.size() * code.entities.group_words(), 0);
  for (const rules::WatchList& list : code.watch_lists) {
    for (int figure = 0; figure < code.entities.figures; ++figure) {
      const int value = memory[list.attribute + figure];
      if (list.low <= value && value <= list.high) words[list.first + figure / 64] |= std::uint64_t{1} << (figure % 64);
    }
  }
}

// The steps have been given all the room they need.
void add_step(Stage& stage, const rules::Instruction& instruction) {
  using rules::Op;
  Step& step = stage.steps.emplace_back(instruction);
  step.if_yes = rules::names_a_procedure(step.op) ? stage.steps.data() + step.k[0] : &step + instruction.yes;
  step.if_no = &step + instruction.no;
  if (step.op == Op::call) step.k[3] = static_cast<std::int32_t>(stage.steps.size()) - 1;
  if (step.op == Op::pick || step.op == Op::pick_listed)
    step.k[0] = step.k[0] * (stage.entities.sides + 1) - stage.entities.nobody();
  if (step.op == Op::if_walk_within || step.op == Op::keep_within || step.op == Op::keep_by_walk) {
    step.k[1] = static_cast<std::int32_t>(stage.reaches.size());
    stage.reaches.emplace_back(step.k[0]);
  }
}

void resize_stack(GameState& state, const Stage& stage, std::int64_t last_frame) {
  state.stack.resize(last_frame + stage.code->frame_size);
  state.last_frame = &state.stack[last_frame];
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

Step::Step(const rules::Instruction& instruction)
    : op(instruction.op),
      by_figure(instruction.by_figure),
      dice(instruction.dice),
      passing(instruction.passing),
      span(static_cast<std::uint32_t>(instruction.k[1]) - static_cast<std::uint32_t>(instruction.k[0])),
      out(instruction.out),
      in(instruction.in),
      k(instruction.k) {}

Stage::Stage(const rules::Program& played)
    : program(&played),
      code(played.code.get()),
      data(code->data.data()),
      entities(code->entities),
      group_words(entities.group_words()),
      step_limit(code->step_limit),
      ground(played.layout),
      scans(best_scans()),
      base_groups(list_base_groups(played, entities)) {
  steps.reserve(code->instructions.size());
  for (const rules::Instruction& instruction : code->instructions) add_step(*this, instruction);
  const auto misplaced = [&](const rules::FigureInfo& figure) { return !ground.can_deploy(figure.start); };
  if (std::ranges::any_of(played.figures, misplaced)) check_deployment(played);
  for (const rules::FigureInfo& figure : played.figures) {
    start.push_back(figure.start);
    start_regions.push_back(ground.locate(figure.start).region);
    homes.push_back(played.sides[figure.side].home);
  }
  fill_watch_lists(*code, code->memory, start_lists);
  start_regions.resize(start.size() + scan_padding);
  start.resize(start.size() + scan_padding);
}

GameState::GameState(const Stage& stage)
    : memory(stage.code->memory.size() + scan_padding),
      points(stage.start),
      regions(stage.start_regions),
      watch_lists(stage.start_lists) {
  resize_stack(*this, stage, std::int64_t{7} * stage.code->frame_size);
}

void GameState::restart(const Stage& stage) {
  std::ranges::copy(stage.code->memory, memory.begin());
  std::ranges::copy(stage.start, points.begin());
  std::ranges::copy(stage.start_regions, regions.begin());
  std::ranges::copy(stage.start_lists, watch_lists.begin());
  next = frame = 0;
  refill(stage);
}

void GameState::resume_from(const GameState& other, const Stage& stage) {
  std::ranges::copy(other.memory, memory.begin());
  points = other.points;
  regions = other.regions;
  watch_lists = other.watch_lists;
  next = other.next;
  frame = other.frame;
  std::copy_n(other.stack.begin(), frame + stage.code->frame_size, stack.begin());
  refill(stage);
}

void GameState::derive(const Stage& stage) {
  for (std::size_t figure = 0; figure < stage.homes.size(); ++figure)
    regions[figure] = stage.ground.locate(points[figure]).region;
  fill_watch_lists(*stage.code, memory, watch_lists);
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
  resize_stack(state, stage, std::min(2 * frame, most_stack_slots));
  return true;
}

std::vector<std::uint64_t> stream_keys(const Stage& stage) {
  const rules::Program& program = *stage.program;
  std::vector<std::uint64_t> keys;
  keys.reserve(stage.code->throw_kinds.size() * stage.entities.size());
  for (const std::string& kind : stage.code->throw_kinds) {
    for (const rules::FigureInfo& figure : program.figures) keys.push_back(stream_key(figure.name, kind));
    keys.push_back(0);
    for (const rules::SideInfo& side : program.sides) keys.push_back(stream_key("\tside " + side.name, kind));
    keys.push_back(stream_key("\tgame", kind));
  }
  return keys;
}

}  // namespace sandtable::sim
