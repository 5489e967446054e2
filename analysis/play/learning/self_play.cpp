#include "analysis/play/learning/self_play.hpp"

#include <algorithm>

#include "analysis/play/learning/pool.hpp"
#include "analysis/play/learning/reply.hpp"
#include "sim/learning/pruning.hpp"

namespace sandtable::analysis {
namespace {

class SelfPlay {
 public:
  SelfPlay(sim::Arena& arena, const Coach& coach, const std::vector<int>& sides, sim::Work allowed, BestSoFar& standing)
      : arena_(arena), coach_(coach), sides_(sides), allowed_(allowed), standing_(standing), pool_(arena) {}

  void run(int seeds) {
    const int rounds = seeds < 3 ? 2 : 3;
    const double members = 3 + 2 * seeds + rounds;
    const double solves = 1 + seeds + rounds;
    for_each_pairing_ = 0.14 * allowed_ / members / (arena_.sides() == 2 ? members : solves * count() / 1.5);
    const sim::Lineup given = standing_.best;
    for (int side = 0; side < arena_.sides(); ++side) {
      const sim::Tactics& tactics = given[side][0].first;
      pool_.add(side, tactics, tactics.from_book ? Role::rounded : Role::ordinary);
    }
    sim::Lineup thumbs = given;
    for (const int side : sides_) {
      pool_.add(side, {}, Role::ordinary);
      thumbs[side] = {{coach_.best_rules_of_thumb({arena_, side, given}, 0.03 * allowed_ / count()), 1}};
      pool_.add(side, thumbs[side][0].first, Role::ordinary);
    }
    solve_pool();
    for (int seed = 0; seed < seeds; ++seed) {
      learn_together(seed % 3 == 1 ? thumbs : given, seed % 3 == 2 ? 1 : 0.2F, 0.53 * allowed_ / seeds);
      solve_pool();
    }
    answer_each_other(rounds);
  }

 private:
  using Role = StrategyPool::Role;

  [[nodiscard]] double count() const { return static_cast<double>(sides_.size()); }

  [[nodiscard]] bool has_secrets() const {
    return std::ranges::any_of(arena_.choices(),
                               [](const rules::ChoiceInfo& choice) { return choice.is_used && !choice.sees_all; });
  }

  void solve_pool() { standing_.best = pool_.solve(standing_.best, for_each_pairing_); }

  // A mix may look secure only because the pool lacks the plan that beats it. So of two sides, each ends with one of
  // the mixes to which a reply was sought.
  void answer_each_other(int rounds) {
    std::vector<sim::Lineup> answered;
    sim::Lineup next = pool_.solve(standing_.best, for_each_pairing_, Role::rounded);
    for (int round = 0; round < rounds; ++round) {
      for (const int side : sides_) {
        Reply reply;
        seek_reply(coach_, {arena_, side, next}, 2, 0.3 * allowed_ / rounds / count(), reply);
        pool_.add(side, reply.best, Role::ordinary);
      }
      answered.push_back(next);
      next = pool_.solve(next, for_each_pairing_);
      if (arena_.sides() > 2) standing_.best = next;
    }
    if (arena_.sides() == 2) standing_.best = {pool_.securest(0, answered), pool_.securest(1, answered)};
  }

  void learn_together(const sim::Lineup& model, float doubt, sim::Work allowed) {
    std::vector<sim::Learner> learners;
    for (const int side : sides_)
      learners.push_back(coach_.learner(side, model, {.doubt = doubt}, 0.02 * allowed / count()));
    // Each side's aim moves as the others learn, so many small steps serve better than a few sure ones.
    const sim::Course course{
        .work = 0.94 * allowed, .most_steps = 4000, .rate = 0.04F, .first_curiosity = 0.3F, .lasting_curiosity = 0.02F};
    sim::train(arena_, learners, standing_.best, course);
    sim::Lineup learned = model;
    for (const sim::Learner& learner : learners) learned[learner.side] = {{learner.snapshot(false), 1}};
    for (const int side : sides_) {
      sim::Tactics& mixed = learned[side][0].first;
      const std::vector<sim::Records> records = coach_.decisions(side, learned, 0.02 * allowed / count());
      sim::Tactics firm;
      for (int choice = 0; choice < std::ssize(mixed.networks); ++choice) {
        if (!mixed.networks[choice]) continue;
        mixed.networks[choice] = sim::pruned(*mixed.networks[choice], records[choice], 0.01, arena_);
        auto greedy = std::make_shared<rules::Network>(*mixed.networks[choice]);
        greedy->greedy = true;
        firm = firm.with(choice, std::move(greedy));
      }
      // Mixing hides something only where there are secrets. Elsewhere it is a learner's slips, and slow to play.
      const bool mixes = has_secrets();
      pool_.add(side, mixed, mixes ? Role::rounded : Role::ordinary);
      pool_.add(side, firm, mixes ? Role::ordinary : Role::rounded);
    }
    standing_.by_seed.push_back(std::move(learned));
  }

  sim::Arena& arena_;
  const Coach& coach_;
  const std::vector<int>& sides_;
  sim::Work allowed_;
  BestSoFar& standing_;
  StrategyPool pool_;
  sim::Work for_each_pairing_ = 0;
};

}  // namespace

void play_each_other(sim::Arena& arena, const Coach& coach, const std::vector<int>& sides, int seeds, sim::Work allowed,
                     BestSoFar& standing) {
  SelfPlay(arena, coach, sides, allowed, standing).run(seeds);
}

}  // namespace sandtable::analysis
