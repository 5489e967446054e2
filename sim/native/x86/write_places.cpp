// Positions and straight distances, rounded at every step as sim/ground/geometry.hpp rounds them.
#include <bit>

#include "sim/engine/scans.hpp"
#include "sim/native/x86/translator.hpp"

namespace sandtable::sim {

x86::Mem Translator::position(Register figure) {
  write(op::require_somebody{figure});
  return element(held::block, static_cast<std::int64_t>(program_->start.layout().points), figure, 0, 8, x86::rax);
}

void Translator::load_point(x86::Xmm target, std::int32_t place) {
  if (rules::is_figure_place(place)) {
    out_.movq(target, position(rules::place_register(place)));
  } else {
    out_.movq(target, cache_.read(place, x86::rax));
  }
}

// Into xmm0.
void Translator::square_distance(std::int32_t from, std::int32_t to) {
  load_point(x86::xmm0, from);
  load_point(x86::xmm1, to);
  out_.subps(x86::xmm0, x86::xmm1);
  out_.mulps(x86::xmm0, x86::xmm0);
  out_.pshufd(x86::xmm1, x86::xmm0, 1);
  out_.addss(x86::xmm0, x86::xmm1);
}

bool Translator::write(op::position o) {
  const x86::Mem point = position(o.figure);
  out_.mov(cache_.write(o.result), point);
  return true;
}

bool Translator::write(op::range o) {
  square_distance(o.from, o.to);
  out_.sqrtss(x86::xmm0, x86::xmm0);
  out_.minss(x86::xmm0, constant(std::bit_cast<std::uint32_t>(longest_length), 4));
  out_.addss(x86::xmm0, constant(std::bit_cast<std::uint32_t>(half_up), 4));
  out_.cvttss2si(cache_.write(o.result), x86::xmm0);
  return true;
}

// Most are settled by the straight line, which no walk is shorter than.
bool Translator::write(op::if_walk_within o) {
  const std::optional<std::int64_t> reach = cache_.constant(o.reach);
  if (!reach) return false;
  square_distance(o.from, o.to);
  const asmjit::Label settled = out_.newLabel();
  out_.comiss(x86::xmm0, constant(std::bit_cast<std::uint32_t>(Reach(*reach + o.offset).never), 4));
  out_.jb(slow_path(settled));
  out_.test(x86::rsp, x86::rsp);  // clears the zero flag, which the slow path sets for yes
  out_.bind(settled);
  branch(Condition::kZero);
  return true;
}

}  // namespace sandtable::sim
