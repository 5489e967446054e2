#include "analysis/play/learning/reply.hpp"

#include <algorithm>

#include "sim/learning/pruning.hpp"

namespace sandtable::analysis {
namespace {

class ReplySearch {
 public:
  ReplySearch(const Coach& coach, const Tryout& tryout, sim::Work allowed, Reply& reply)
      : coach_(coach), tryout_(tryout), allowed_(allowed), reply_(reply) {}

  void run(int seeds) {
    reply_.best = fallback_ = best_of({reply_.best, sim::Tactics{}}, 0.01);
    const sim::Tactics thumbs = coach_.best_rules_of_thumb(tryout_, 0.08 * allowed_);
    offer(thumbs, 0.01);
    std::vector<sim::Learner> learners;
    for (int seed = 0; seed < seeds; ++seed) {
      learners.push_back(start(seed, thumbs, 0.02 / seeds));
      const sim::Course course{.work = 0.40 * allowed_ / seeds,
                               .most_steps = 400,
                               .rate = 0.04F,
                               .first_curiosity = 0.5F,
                               .lasting_curiosity = 0.05F};
      reply_.by_seed.push_back(trained(learners.back(), course, 0.02 / seeds));
      offer(reply_.by_seed.back(), 0.02 / seeds);
    }
    const std::size_t leader = tryout_.winner(reply_.by_seed, 0.03 * allowed_);
    sim::Tactics& furthest = reply_.by_seed[leader];
    if (has_room_to_improve(furthest)) {
      const sim::Course course{.work = 0.28 * allowed_,
                               .most_steps = 500,
                               .rate = 0.02F,
                               .first_curiosity = 0.08F,
                               .lasting_curiosity = 0.02F};
      furthest = best_of({trained(learners[leader], course, 0.01), furthest}, 0.02);
    }
    const sim::Tactics best = best_of({reply_.best, furthest}, 0.02);
    if (best != fallback_) reply_.best = clearly_beats_fallback(best, 0.01) ? best : reply_.best;
    if (reply_.best != fallback_) {
      const sim::Tactics simple = simplified(reply_.best, 0.08);
      reply_.best = clearly_beats_fallback(simple, 0.02) ? simple : fallback_;
    }
  }

 private:
  // Each `share` is of the work allowed.
  [[nodiscard]] sim::Tactics best_of(const std::vector<sim::Tactics>& entrants, double share) const {
    return entrants[tryout_.winner(entrants, share * allowed_)];
  }

  [[nodiscard]] bool clearly_beats_fallback(const sim::Tactics& tactics, double share) const {
    const SampleMean gain = tryout_.gain(fallback_, tactics, share * allowed_);
    return gain.mean > 2 * gain.error;
  }

  void offer(const sim::Tactics& tactics, double share) {
    const SampleMean gain = tryout_.gain(reply_.best, tactics, share * allowed_);
    if (gain.mean > 2 * gain.error) reply_.best = tactics;
  }

  [[nodiscard]] sim::Learner start(int seed, const sim::Tactics& thumbs, double share) const {
    constexpr float doubt = 0.15F;
    const int side = tryout_.side;
    if (seed % 3 == 0) return coach_.learner(side, tryout_.lineup, {.doubt = doubt}, share * allowed_);
    const Coach::Start how =
        seed % 3 == 1 ? Coach::Start{.doubt = doubt, .keeps_scripts = true} : Coach::Start{.doubt = 1};
    return coach_.learner(side, tryout_.with(thumbs), how, share * allowed_);
  }

  // Against fixed play it is mostly best always to take the highest score, but not where too little is seen.
  [[nodiscard]] sim::Tactics trained(sim::Learner& learner, const sim::Course& course, double share) const {
    sim::train(tryout_.arena, {&learner, 1}, tryout_.lineup, course);
    return best_of({learner.snapshot(true), learner.snapshot(false)}, share);
  }

  // Not if it nearly always gets as much as any game gave.
  [[nodiscard]] bool has_room_to_improve(const sim::Tactics& tactics) const {
    const int side = tryout_.side;
    const std::vector<double> payoffs = tryout_.play({tactics}, 0.005 * allowed_)[0].payoffs[side];
    const double highest = std::max(coach_.highest_payoff(side), std::ranges::max(payoffs));
    return highest - sample_mean(payoffs).mean >= 0.002 * coach_.spread(side);
  }

  // Each choice is made in the simplest way that loses next to nothing.
  [[nodiscard]] sim::Tactics simplified(sim::Tactics tactics, double share) const {
    const double slack = 0.004 * coach_.spread(tryout_.side);
    const auto is_learned = [](const auto& network) { return network && network->units > 1; };
    const auto learned = static_cast<double>(std::ranges::count_if(tactics.networks, is_learned));
    if (learned == 0) return tactics;
    const sim::Work for_each_try = share * allowed_ / learned / 5;
    const std::vector<sim::Records> records = coach_.decisions(tryout_.side, tryout_.with(tactics), for_each_try);
    for (int choice = 0; choice < std::ssize(tactics.networks); ++choice) {
      const std::shared_ptr<const rules::Network> whole = tactics.networks[choice];
      if (!is_learned(whole)) continue;
      const auto serves = [&](const std::shared_ptr<const rules::Network>& simpler) {
        // A quick look is enough to turn most down.
        const sim::Tactics changed = tactics.with(choice, simpler);
        const SampleMean glance = tryout_.gain(tactics, changed, for_each_try / 6);
        if (glance.mean + 2 * glance.error < -slack) return false;
        if (tryout_.gain(tactics, changed, for_each_try).mean < -slack) return false;
        tactics = changed;
        return true;
      };
      if (serves(nullptr)) continue;
      for (const double changed : {0.2, 0.05, 0.01}) {
        const auto lean = sim::pruned(*whole, records[choice], changed, tryout_.arena);
        if (serves(sim::distilled(*lean, tryout_.arena.choices()[choice], records[choice], tryout_.arena))) break;
        if (changed < 0.1 && serves(lean)) break;
      }
    }
    return tactics;
  }

  const Coach& coach_;
  const Tryout& tryout_;
  sim::Work allowed_;
  Reply& reply_;
  sim::Tactics fallback_;
};

}  // namespace

void seek_reply(const Coach& coach, const Tryout& tryout, int seeds, sim::Work allowed, Reply& reply) {
  ReplySearch(coach, tryout, allowed, reply).run(seeds);
}

}  // namespace sandtable::analysis
