// Positions and straight distances, rounded at every step as sim/ground/geometry.hpp rounds them.
#include <bit>

#include "sim/engine/scans.hpp"
#include "sim/native/x86/translator.hpp"

namespace sandtable::sim {

x86::Mem Translator::position(Register figure) {
  write(op::require_somebody{figure});
  return element(held::block, static_cast<std::int64_t>(program_->start.layout().points), figure, 0, 8, x86::rax);
}

x86::Mem Translator::region(std::int32_t place) {
  const auto first = static_cast<std::int64_t>(program_->start.layout().regions);
  return element(held::block, first, rules::place_register(place), 0, 4, x86::rax);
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

// Where figures are few, it is quicker to measure them all than to loop over the members.
bool Translator::write(op::keep_within o) {
  constexpr int most_figures = 32;
  const int figures = program_->entities.figures;
  const std::optional<std::int64_t> known = cache_.constant(o.reach);
  if (!known || !groups_are_one_word() || figures > most_figures) return false;
  const x86::Xmm centre = x86::xmm3;
  const x86::Xmm square = x86::xmm4;
  load_point(centre, o.centre);
  out_.movlhps(centre, centre);
  out_.movss(square, constant(std::bit_cast<std::uint32_t>(Reach(*known + o.offset).square), 4));
  out_.shufps(square, square, 0);
  out_.xor_(x86::eax, x86::eax);
  const auto square_two = [&](x86::Xmm target, int first) {
    out_.movups(target,
                x86::ptr(held::block, static_cast<int>(program_->start.layout().points + first * sizeof(Point))));
    out_.subps(target, centre);
    out_.mulps(target, target);
  };
  for (int first = 0; first < figures; first += 4) {
    square_two(x86::xmm0, first);
    square_two(x86::xmm1, first + 2);
    out_.movaps(x86::xmm2, x86::xmm0);
    out_.shufps(x86::xmm0, x86::xmm1, x86::shuffleImm(2, 0, 2, 0));
    out_.shufps(x86::xmm2, x86::xmm1, x86::shuffleImm(3, 1, 3, 1));
    out_.addps(x86::xmm0, x86::xmm2);
    out_.cmpps(x86::xmm0, square, x86::CmpImm::kLT);
    out_.movmskps(x86::ecx, x86::xmm0);
    if (first > 0) out_.shl(x86::ecx, first);
    out_.or_(x86::eax, x86::ecx);
  }
  out_.and_(x86::rax, cache_.read(o.group, x86::rcx));
  give(o.group, x86::rax);
  return true;
}

}  // namespace sandtable::sim
