// When an order should apply: the one or two conditions that pick out the cases in which it would do better.
#pragma once

#include <cstdint>
#include <vector>

#include "analysis/play/orders/order.hpp"
#include "analysis/play/orders/watch.hpp"

namespace sandtable::analysis::orders {

// What would be gained, or lost, in one case.
struct Stake {
  std::size_t place = 0;  // among the cases
  double gain = 0;
};

struct Conditions {
  std::vector<Condition> all;
  double merit = 0;  // the gain in the cases that meet them, a little less if they are hard to remember
};

class ConditionFinder {
 public:
  // `marks` each give a number to every case. Things seen that tell most about them are also tried in pairs.
  ConditionFinder(const rules::ChoiceInfo& choice, const std::vector<Case>& cases,
                  const std::vector<std::vector<Stake>>& marks);

  [[nodiscard]] Conditions best(const std::vector<Stake>& stakes) const;

 private:
  // The cases, sorted into bins of equal width.
  struct Scale {
    Figured what;
    std::int64_t low = 0, width = 1;
    std::size_t size = 0;
    std::vector<std::uint8_t> bins;  // for each case
  };
  struct Cut {
    const Scale* scale = nullptr;  // null: every case is taken
    std::size_t bin = 0;
    bool at_least = true;
    double gain = 0, plainness = 1;

    [[nodiscard]] double merit() const { return gain * plainness; }
  };

  static Scale scale_of(const Figured& what, const std::vector<Case>& cases);
  static Cut best_cut(const Scale& scale, const std::vector<Stake>& stakes, double loss_weight);
  [[nodiscard]] Cut best_cut(const std::vector<Stake>& stakes, double loss_weight = 1) const;
  static std::vector<Stake> within(const Cut& cut, const std::vector<Stake>& stakes);
  static Conditions written(const std::vector<Cut>& cuts, double merit);

  std::vector<Scale> scales_;
};

}  // namespace sandtable::analysis::orders
