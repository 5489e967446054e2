// A pool part of the way through its steps, as a mixture of handfuls. The dice of a handful are independent, and come
// in groups of like ones, which is what makes its chances quick to work out.
#pragma once

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "sim/engine/pool_throw.hpp"

namespace sandtable::sim {

using FaceChances = std::vector<std::pair<Shown, double>>;  // of one die, from the lowest
using Handful = std::map<int, int>;                         // how many dice of each FaceChances, by its number
using PoolMixture = std::map<Handful, double>;
using SortedDice = std::vector<std::int64_t>;  // as kept_face gives them

// The chance that each number of the dice, from 0, show something that has this chance on one.
std::vector<double> binomial_chances(int dice, double chance);

int dice_in(const Handful& handful);

class PoolMixer {
 public:
  explicit PoolMixer(const PoolThrow& asked) : asked_(&asked) {}

  // The pool before its steps.
  Handful first_handful();
  // A newly thrown die of that kind.
  int fresh(int kind);
  [[nodiscard]] const FaceChances& faces(int die) const { return *dice_[die]; }

  // Adds the mean number of dice that the step throws to `thrown`.
  PoolMixture after(const PoolMixture& before, const rules::PoolStep& step, double& thrown);
  // Every way that the dice can lie.
  std::map<SortedDice, double> sorted_throws(const PoolMixture& mixture);

  // Throws TooManyStates once there has been too much work, in multiplications or their like.
  void spend(double work);

 private:
  struct Split {
    double chance = 0;  // that the die fits
    int fitting = 0, other = 0;
  };

  int number_for(FaceChances faces);
  int number_for(const std::map<Shown, double>& faces) { return number_for(FaceChances(faces.begin(), faces.end())); }
  int lying(Shown die) { return number_for(FaceChances{{die, 1.0}}); }
  Split split(int die, const rules::PoolStep& step);
  int thrown_again(int die, const rules::PoolStep& step, double& thrown);
  PoolMixture exploded(int die, int count, const rules::PoolStep& step);
  PoolMixture after_ranking(const PoolMixture& before, const rules::PoolStep& step, double& thrown);
  void add_sorted_throws(const Handful& handful, double chance, std::map<SortedDice, double>& throws);

  const PoolThrow* asked_;
  std::map<FaceChances, int> numbers_;
  std::vector<const FaceChances*> dice_;
  double work_ = 0;
};

// A face of one group of a handful, and its chance on a die that shows none of the faces before it.
struct FaceTurn {
  Shown face = 0;
  std::size_t group = 0;
  double share = 0;
};
std::vector<FaceTurn> faces_in_turn(const PoolMixer& mixer, const Handful& handful, bool from_highest);

}  // namespace sandtable::sim
