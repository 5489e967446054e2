// Positions and straight distances, rounded at every step as sim/ground/geometry.hpp rounds them.
#include <bit>

#include "sim/engine/scans.hpp"
#include "sim/native/x86/translator.hpp"

namespace sandtable::sim {
namespace {

[[gnu::flatten]] Spot advance_spot(const Ground& ground, Spot from, Spot to, float length) noexcept {
  return ground.advance(from, located(ground, to), length);
}

}  // namespace

x86::Mem Translator::position(Register figure) {
  write(op::require_somebody{figure});
  return element(held::block, static_cast<std::int64_t>(program_->start.layout().points), figure, 0, 8, x86::rax);
}

x86::Mem Translator::region(std::int32_t place) {
  const auto first = static_cast<std::int64_t>(program_->start.layout().regions);
  return element(held::block, first, rules::place_register(place), 0, 4, x86::rax);
}

void Translator::load_point(const x86::Xmm& target, std::int32_t place) {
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
  square_difference();
}

// Of the points in xmm0 and xmm1, into xmm0.
void Translator::square_difference() {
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

// Most are settled by the straight line: no walk is shorter, and within an open region it is the walk.
bool Translator::write(op::if_walk_within o) {
  const std::optional<std::int64_t> known = cache_.constant(o.reach);
  if (!known) return false;
  const Reach reach(*known + o.offset);
  square_distance(o.from, o.to);
  const asmjit::Label settled = out_.newLabel();
  out_.comiss(x86::xmm0, constant(std::bit_cast<std::uint32_t>(reach.never), 4));
  out_.setae(x86::dl);
  if (rules::is_figure_place(o.from) && rules::is_figure_place(o.to)) {
    out_.mov(x86::ecx, region(o.from));
    out_.cmp(x86::ecx, region(o.to));
    out_.sete(x86::al);
    out_.movzx(x86::eax, x86::al);
    out_.shl(x86::eax, x86::cl);
    out_.test(x86::eax, static_cast<std::int32_t>(program_->ground.open_regions()));
    out_.setnz(x86::al);
    out_.or_(x86::dl, x86::al);
  }
  out_.test(x86::dl, x86::dl);
  out_.jz(slow_path(settled));
  out_.comiss(x86::xmm0, constant(std::bit_cast<std::uint32_t>(reach.square), 4));
  out_.setae(x86::dl);
  out_.test(x86::dl, x86::dl);  // as the slow path does, this sets the zero flag for yes
  out_.bind(settled);
  branch(Condition::kZero);
  return true;
}

bool Translator::write(op::if_inside o) {
  const Area& area = program_->ground.area(o.area);
  const auto point = [&](Point at) { return constant(std::bit_cast<std::uint64_t>(at)); };
  load_point(x86::xmm0, o.at);
  if (area.is_round()) {
    out_.movq(x86::xmm1, point(area.centre()));
    square_difference();
    out_.comiss(x86::xmm0, constant(std::bit_cast<std::uint32_t>(area.outer_square()), 4));
    branch(Condition::kUnsignedLT);
  } else {
    out_.movq(x86::xmm1, point(area.outer().low));
    out_.movlhps(x86::xmm1, x86::xmm0);
    out_.movhps(x86::xmm0, point(area.outer().high));
    out_.cmpps(x86::xmm1, x86::xmm0, x86::CmpImm::kLE);
    out_.movmskps(x86::eax, x86::xmm1);
    out_.cmp(x86::eax, 0b1111);
    branch(Condition::kEqual);
  }
  return true;
}

// A point's region is looked up by the function that is called.
void Translator::load_spot(const x86::Xmm& at, const x86::Gpq& region_id, std::int32_t place) {
  load_point(at, place);
  if (rules::is_figure_place(place)) {
    out_.mov(region_id.r32(), region(place));
  } else {
    out_.mov(region_id.r32(), unlocated);
  }
}

void Translator::move_figure(Register figure, const x86::Xmm& at, const x86::Gpd& region_id) {
  const StateLayout& layout = program_->start.layout();
  out_.movq(element(held::block, static_cast<std::int64_t>(layout.points), figure, 0, 8, x86::rax), at);
  out_.mov(region(figure), region_id);
}

bool Translator::write(op::put o) {
  if (!rules::is_figure_place(o.to)) return false;
  load_spot(x86::xmm0, x86::rcx, o.to);
  move_figure(o.figure, x86::xmm0, x86::ecx);
  return true;
}

// Moves are so common that it pays to pass their operands in registers.
bool Translator::write(op::advance o) {
  out_.xorps(x86::xmm2, x86::xmm2);
  cache_.read_into(x86::rax, o.distance);
  out_.add(x86::rax, o.offset);
  out_.cvtsi2ss(x86::xmm2, x86::rax);
  load_spot(x86::xmm0, x86::rcx, rules::figure_place(o.figure));
  load_spot(x86::xmm1, x86::rdx, o.goal);
  cache_.spill(at_);
  out_.mov(x86::rdi, &program_->ground);
  out_.mov(x86::esi, x86::ecx);
  write_call(out_, constant(entry_of<advance_spot>()));
  out_.mov(x86::ecx, x86::eax);
  move_figure(o.figure, x86::xmm0, x86::ecx);
  return true;
}

}  // namespace sandtable::sim
