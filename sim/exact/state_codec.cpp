#include "sim/exact/state_codec.hpp"

#include <algorithm>
#include <cstring>
#include <span>

namespace sandtable::sim {
namespace {

constexpr std::size_t longest_varint = 10;

void put_varint(char*& out, std::int64_t number) {
  auto bits = static_cast<std::uint64_t>(number);
  for (; bits >= 0x80; bits >>= 7U) *out++ = static_cast<char>(bits | 0x80U);
  *out++ = static_cast<char>(bits);
}

std::int64_t get_varint(const char*& in) {
  std::uint64_t bits = 0;
  for (unsigned shift = 0;; shift += 7) {
    const auto byte = static_cast<unsigned char>(*in++);
    bits |= std::uint64_t{byte & 0x7fU} << shift;
    if (byte < 0x80) return static_cast<std::int64_t>(bits);
  }
}

template <typename State>
auto changing_words(const Stage& stage, State& state) {
  return std::span(state.memory).first(stage.code->memory.size()).subspan(stage.entities.size());
}

// Calls visit(slot) for each live register of each frame, from the innermost, and for each way back.
template <typename State, typename Visit>
void visit_stack(const rules::Code& code, Liveness& liveness, State& state, const Visit& visit) {
  int instruction = state.next;
  for (int frame = state.frame;;) {
    for (const int reg : liveness.live_at(instruction)) visit(state.stack[frame + reg]);
    if constexpr (!std::is_const_v<State>) state.stack[frame + rules::zero_register] = 0;
    if (frame == 0) return;
    visit(state.stack[frame - 1]);
    const auto call = static_cast<int>(state.stack[frame - 1]);
    frame -= code.instructions[call].k[1];
    instruction = call + 1;
  }
}

}  // namespace

StateCodec::StateCodec(const Stage& stage, Liveness& liveness) : stage_(&stage), liveness_(&liveness) {
  using rules::Op;
  const rules::Code& code = *stage.code;
  moves_ = std::ranges::any_of(code.instructions, [](const rules::Instruction& one) {
    return one.op == Op::place || one.op == Op::advance || one.op == Op::withdraw;
  });
}

std::string_view StateCodec::encode(const GameState& state) {
  const std::size_t figures = moves_ ? stage_->entities.figures : 0;
  const std::size_t most =
      (2 + state.memory.size() + figures + state.frame + stage_->code->frame_size) * longest_varint;
  if (bytes_.size() < most) bytes_.resize(most);
  char* out = bytes_.data();
  put_varint(out, state.next);
  put_varint(out, state.frame);
  for (const std::int32_t word : changing_words(*stage_, state)) put_varint(out, static_cast<std::uint32_t>(word));
  std::memcpy(out, state.points.data(), figures * sizeof(Point));
  out += figures * sizeof(Point);
  visit_stack(*stage_->code, *liveness_, state, [&](std::int64_t slot) { put_varint(out, slot); });
  return {bytes_.data(), static_cast<std::size_t>(out - bytes_.data())};
}

void StateCodec::decode(std::string_view bytes, GameState& state) {
  const std::size_t figures = moves_ ? stage_->entities.figures : 0;
  const char* in = bytes.data();
  state.refill(*stage_);
  state.next = static_cast<int>(get_varint(in));
  state.frame = static_cast<int>(get_varint(in));
  if (state.frame + stage_->code->frame_size > std::ssize(state.stack)) grow_stack(state, *stage_, state.frame);
  for (std::int32_t& word : changing_words(*stage_, state)) word = static_cast<std::int32_t>(get_varint(in));
  std::memcpy(state.points.data(), in, figures * sizeof(Point));
  in += figures * sizeof(Point);
  state.derive(*stage_);
  visit_stack(*stage_->code, *liveness_, state, [&](std::int64_t& slot) { slot = get_varint(in); });
}

}  // namespace sandtable::sim
