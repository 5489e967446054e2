// Tells where in a program a run of shapes can stand for the instructions.
#pragma once

#include <span>

#include "sim/engine/shape.hpp"
#include "sim/engine/stage.hpp"

namespace sandtable::sim {

// The registers whose values a run has at hand.
struct AtHand {
  rules::Register last = rules::no_register, kept = rules::no_register;

  [[nodiscard]] AtHand after(const Step& step, Shape shape) const;
};

// All that holds of the step, or that a run may choose.
Shape shape_of(const Stage& stage, const Step& step, AtHand hand);

// Whether the step, in that shape, can do without what is in the register.
bool spares(const Step& step, Shape shape, rules::Register reg);

// Where a run goes on after the step; null if that is known only in play.
const Step* next_in_run(const Step& step, Shape shape);

bool run_fits(std::span<const Shape> run, const Stage& stage, const Step* first);

}  // namespace sandtable::sim
