// What is said when two overlays that know nothing of each other touch the same thing. Nothing is said of a file
// that changes the scenario, or a file that it includes.
#pragma once

#include <vector>

#include "rules/book/merge/draft.hpp"
#include "rules/book/merge/layers.hpp"
#include "rules/text/faults.hpp"

namespace sandtable::rules {

// In each of these, `old` is what has been merged so far, and `patch` comes from the layer numbered `layer`.
class Clashes {
 public:
  Clashes(const std::vector<Layer>& layers, Faults& faults) : layers_(layers), faults_(faults) {}

  [[nodiscard]] bool is_stranger(std::size_t a, std::size_t b) const { return are_strangers(layers_[a], layers_[b]); }

  void both_set(const Draft& old, const Json& patch, std::size_t layer);
  // Throws BadInput if the two entries differ.
  void both_add(const Draft& old, const Json& patch, std::size_t layer) const;
  void removed(const Draft& old, const Json& patch, std::size_t layer);
  void set_after_removal(const Draft& old, const Json& patch);

 private:
  [[nodiscard]] const Draft* strangers_work(const Draft& draft, std::size_t layer) const;

  const std::vector<Layer>& layers_;
  Faults& faults_;
};

}  // namespace sandtable::rules
