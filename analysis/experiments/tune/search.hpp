// Chooses which candidates to try and how many games each deserves. A small space is tried in full. A large one is
// sampled, and then a surface through the results points to better settings, round after round. Last comes a race,
// in which games go only to candidates that could still win.
#pragma once

#include <functional>
#include <vector>

#include "analysis/experiments/tune/field.hpp"
#include "analysis/experiments/tune/surface.hpp"

namespace sandtable::analysis {

class Search {
 public:
  // All of these must outlive it. `on_progress` is called after each batch.
  Search(sim::Runner& runner, const TuneRequest& request, const TunePlan& plan, const Aims& aims,
         std::function<void(const Field&)> on_progress);

  // Throws Interrupted, after which the field holds what was done.
  void run();

  [[nodiscard]] const Field& field() const { return field_; }
  [[nodiscard]] bool exhaustive() const { return request_->space.size() <= static_cast<double>(plan_->candidates); }
  // Those most worth confirming.
  [[nodiscard]] std::vector<Candidate> finalists() const;

 private:
  void play(const Field::Order& order);
  void try_everything();
  void explore();
  void follow_surfaces();
  [[nodiscard]] std::vector<Surface> fit_surfaces() const;
  [[nodiscard]] Field::Order propose(const std::vector<Surface>& surfaces, std::size_t round,
                                     std::uint64_t games) const;
  [[nodiscard]] bool worth_playing(const Candidate& candidate) const;
  [[nodiscard]] Field::Order next_heat() const;
  [[nodiscard]] bool settled(const Candidate& candidate) const;
  [[nodiscard]] std::uint64_t first_batch() const;
  [[nodiscard]] std::uint64_t most_games() const { return (plan_->trials + 1) / 2; }

  sim::Runner* runner_;
  const TuneRequest* request_;
  const TunePlan* plan_;
  const Aims* aims_;
  std::function<void(const Field&)> on_progress_;
  Field field_;
};

}  // namespace sandtable::analysis
