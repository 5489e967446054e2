// Sets other play beside the play that was found: exactly where that is cheap, and otherwise on the user's dice.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/experiments/solve/study.hpp"

namespace sandtable::analysis {

// A copy of `book` in which the side plays as it does in `other`.
rules::Rulebook with_side_from(rules::Rulebook book, const std::string& side, const rules::Rulebook& other);

// a - b, from games that may or may not be the same.
Estimate unpaired_difference(const Estimate& a, const Estimate& b);
Estimate times(double sense, const Estimate& estimate);

class Umpire {
 public:
  // Both must outlive it.
  Umpire(const Solution& solution, sim::Runner& runner);

  // For each further figure. Long games get fewer.
  [[nodiscard]] sim::Games games() const { return games_; }

  // The rows of Goal::rows under the book's own play.
  [[nodiscard]] std::optional<sim::ExactResult> work_out(const rules::Rulebook& book,
                                                         const rules::Program& program) const;

  // How much better off the side is under that book's play than under the play found.
  [[nodiscard]] Estimate gain(int side, const rules::Rulebook& book) const;
  [[nodiscard]] Estimate gain(int side, const GoodPlay& play) const;

  // These search again for the free sides, as one of so many searches that share a part of the effort.
  struct Share {
    double of_effort = 0;
    std::size_t searches = 1;
  };
  [[nodiscard]] std::optional<GoodPlay> solve_again(const rules::Rulebook& book, const std::vector<bool>& free,
                                                    Share share) const;
  [[nodiscard]] GoodPlay learn_again(const rules::Rulebook& book, const std::vector<bool>& free, Share share) const;

  // A short spell of learning can leave a side weaker than it was, so the side and its foe may each keep their old
  // play. This gives the pairing that they would come to, as judged on dice of its own.
  [[nodiscard]] rules::Rulebook soundest_pairing(int side, const rules::Rulebook& old,
                                                 const rules::Rulebook& learned) const;

 private:
  [[nodiscard]] Estimate sampled_gain(int side, const rules::Program& program, sim::Games games) const;
  [[nodiscard]] Estimate gain(int side, const rules::Program& program,
                              const std::optional<sim::ExactResult>& exact) const;

  const Solution* solution_;
  sim::Runner* runner_;
  sim::Games games_;
};

// Each option of each free side, with how often it is taken, and what banning it costs. `script` is what the rules' own
// play came to. Entries are added before their costs are known, so that they are there after Ctrl-C.
void study_options(const Solution& solution, const Umpire& umpire, const rules::Program& script_program,
                   const sim::Tally& script, PlayStudy& study, const std::function<void(double)>& progress);

}  // namespace sandtable::analysis
