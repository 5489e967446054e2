#include <algorithm>
#include <utility>

#include "rules/compile/emit/passes.hpp"
#include "rules/compile/flow.hpp"

namespace sandtable::rules {
namespace {

// Of a procedure's first 64 `position` instructions, a bit for each whose result still is where its figure stands.
class CurrentPositions {
 public:
  CurrentPositions(const Instructions& code, const Entities& entities) : before_(code.size(), ~std::uint64_t{0}) {
    for (int at = 0; at < std::ssize(code) && taken_.size() < 64; ++at) {
      if (code[at].op == Op::position) taken_.emplace_back(at, code[at].as<op::position>());
    }
    before_[0] = 0;
    for (bool changed = !taken_.empty(); std::exchange(changed, false);) {
      for (int at = 0; at < std::ssize(code); ++at) {
        const std::uint64_t current = after(code[at], at, entities);
        for_each_successor(code, at, [&](int next) {
          changed = (before_[next] & ~current) != 0 || changed;
          before_[next] &= current;
        });
      }
    }
  }

  // The place itself, if it is not known to be a figure's.
  [[nodiscard]] std::int32_t as_figure(int at, std::int32_t place) const {
    for (std::size_t index = 0; index < taken_.size(); ++index) {
      const op::position& taken = taken_[index].second;
      if (((before_[at] >> index) & 1U) != 0 && taken.result == place) return figure_place(taken.figure);
    }
    return place;
  }

 private:
  [[nodiscard]] std::uint64_t after(const Instruction& here, int at, const Entities& entities) const {
    if (here.has(effect::moves | effect::calls)) return 0;
    std::uint64_t current = before_[at];
    for (std::size_t index = 0; index < taken_.size(); ++index) {
      const auto& [where, taken] = taken_[index];
      const std::uint64_t bit = std::uint64_t{1} << index;
      if (where == at && taken.result != taken.figure) {
        current |= bit;
      } else if ((current & bit) != 0 &&
                 (writes(here, taken.result, entities) || writes(here, taken.figure, entities))) {
        current &= ~bit;
      }
    }
    return current;
  }

  std::vector<std::pair<int, op::position>> taken_;
  std::vector<std::uint64_t> before_;
};

}  // namespace

void forward_positions(Instructions& code, const Entities& entities) {
  const CurrentPositions positions(code, entities);
  for (int at = 0; at < std::ssize(code); ++at) {
    const auto& slots = info(code[at].op).slots;
    for (std::size_t operand = 0; operand < most_operands; ++operand) {
      std::int32_t& place = code[at].operands[operand];
      if (slots[operand].role == Role::place) place = positions.as_figure(at, place);
    }
  }
}

}  // namespace sandtable::rules
