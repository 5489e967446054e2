#include "sim/exact/state_codec.hpp"

#include <algorithm>
#include <cstring>
#include <span>

#include "sim/engine/menus.hpp"

#include "sim/exact/varint.hpp"

namespace sandtable::sim {
namespace {

// The menu is part of a game only while it is being read.
template <typename State, typename Visit>
void visit_changing_words(const LoadedProgram& program, State& state, const Visit& visit) {
  const rules::Code& code = *program.code;
  const std::span memory(state.memory(), code.memory.size());
  const int menu = std::max(code.menus.first, program.entities.size());
  for (auto& word : memory.first(menu).subspan(program.entities.size())) visit(word);
  for (auto& word : memory.subspan(menu + code.menus.size)) visit(word);
  const rules::Op next = code.instructions[state.status().next].op;
  if (next == rules::Op::ask || next == rules::Op::consult) visit_menu(code.menus, state.memory(), visit);
}

}  // namespace

StateCodec::StateCodec(const LoadedProgram& program, const rules::Liveness& liveness)
    : program_(&program),
      liveness_(&liveness),
      live_(program.code->instructions.size()),
      moves_(std::ranges::any_of(program.code->instructions,
                                 [](const auto& one) { return one.has(rules::effect::moves); })) {}

const std::vector<rules::Register>& StateCodec::live_at(int instruction) {
  auto& known = live_[instruction];
  if (known) return *known;
  std::vector<rules::Register>& live = known.emplace();
  for (rules::Register reg = 1; reg < program_->code->frame_size; ++reg) {
    if (liveness_->is_live(instruction, reg)) live.push_back(reg);
  }
  return live;
}

// Calls visit(slot) for each live register of each frame, from the innermost, and for each return address.
template <typename State, typename Visit>
void StateCodec::visit_stack(State& state, const Visit& visit) {
  auto* stack = state.stack();
  int instruction = state.status().next;
  for (int frame = state.status().frame;;) {
    for (const int reg : live_at(instruction)) visit(stack[frame + reg]);
    if constexpr (!std::is_const_v<State>) stack[frame + rules::zero_register] = 0;
    if (frame == 0) return;
    visit(stack[frame - 1]);
    const rules::Instruction& call = program_->code->instructions[stack[frame - 1]];
    instruction = static_cast<int>(stack[frame - 1]) + 1;
    frame -= call.as<rules::op::call>().frame;
  }
}

std::string_view StateCodec::encode(const GameState& state) {
  const rules::Code& code = *program_->code;
  const std::size_t figures = moves_ ? code.entities.figures : 0;
  const std::size_t most = (2 + code.memory.size() + figures + state.status().frame + code.frame_size) * longest_varint;
  if (bytes_.size() < most) bytes_.resize(most);
  char* out = bytes_.data();
  put_varint(out, state.status().next);
  put_varint(out, state.status().frame);
  visit_changing_words(*program_, state, [&](std::int32_t word) { put_varint(out, static_cast<std::uint32_t>(word)); });
  std::memcpy(out, state.points(), figures * sizeof(Point));
  out += figures * sizeof(Point);
  visit_stack(state, [&](std::int64_t slot) { put_varint(out, slot); });
  return {bytes_.data(), static_cast<std::size_t>(out - bytes_.data())};
}

void StateCodec::decode(std::string_view bytes, GameState& state) {
  const std::size_t figures = moves_ ? program_->entities.figures : 0;
  const char* in = bytes.data();
  state.refill(*program_->code);
  state.status().next = static_cast<int>(get_varint(in));
  state.status().frame = static_cast<int>(get_varint(in));
  state.reserve_frame(state.status().frame);
  visit_changing_words(*program_, state, [&](std::int32_t& word) { word = static_cast<std::int32_t>(get_varint(in)); });
  std::memcpy(state.points(), in, figures * sizeof(Point));
  in += figures * sizeof(Point);
  program_->derive(state);
  visit_stack(state, [&](std::int64_t& slot) { slot = get_varint(in); });
}

}  // namespace sandtable::sim
