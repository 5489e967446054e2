#include "analysis/play/learn.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/play/learning/reply.hpp"
#include "analysis/play/learning/self_play.hpp"
#include "rules/strategy/learned_policy.hpp"

namespace sandtable::analysis {
namespace {

constexpr sim::Work work_for_one_side = 22e9, work_for_several = 40e9;

nlohmann::ordered_json json_as_read(const rules::Json& json) {
  using Kind = rules::Json::Kind;
  if (json.is(Kind::string)) return json.text.value;
  if (json.is(Kind::null)) return nullptr;
  if (json.is(Kind::number) || json.is(Kind::boolean)) return nlohmann::ordered_json::parse(json.text.value);
  auto copy = json.is(Kind::list) ? nlohmann::ordered_json::array() : nlohmann::ordered_json::object();
  for (const rules::Json& item : json.items) {
    (json.is(Kind::list) ? copy.emplace_back() : copy[item.key.value]) = json_as_read(item);
  }
  return copy;
}

nlohmann::ordered_json book_plan_json(const rules::Plan& plan) {
  using Kind = rules::ChoicePlan::Kind;
  auto json = nlohmann::ordered_json::object();
  for (const rules::ChoicePlan& part : plan.choices) {
    nlohmann::ordered_json& way = json[part.choice.value];
    if (part.kind == Kind::random) way = "random";
    if (part.kind == Kind::script) way["script"] = part.script.text().value;
    if (part.policy) way[part.kind == Kind::table ? "table" : "learned"] = json_as_read(*part.policy);
  }
  return json;
}

nlohmann::ordered_json tactics_json(const sim::Tactics& tactics, const std::vector<rules::ChoiceInfo>& choices) {
  auto json = nlohmann::ordered_json::object();
  for (int choice = 0; choice < std::ssize(choices); ++choice) {
    if (const rules::Network* network = tactics.network(choice)) {
      json[choices[choice].name]["learned"] = rules::learned_policy_json(*network, choices[choice]);
    }
  }
  return json;
}

nlohmann::ordered_json mixture_json(const sim::Mixture& mixture, const rules::Strategy* in_book,
                                    const std::vector<rules::ChoiceInfo>& choices) {
  auto mix = nlohmann::ordered_json::array();
  const auto add = [&](double weight, nlohmann::ordered_json plan) {
    mix.emplace_back()["weight"] = std::max(1LL, std::llround(weight));
    mix.back()["plan"] = std::move(plan);
  };
  constexpr double whole = 1000;
  for (const auto& [tactics, share] : mixture) {
    if (!tactics.from_book) {
      add(share * whole, tactics_json(tactics, choices));
      continue;
    }
    double total = 0;
    for (const rules::Plan& plan : in_book->plans) total += plan.weight;
    const double scale = mixture.size() == 1 ? 1 : share * whole / total;
    for (const rules::Plan& plan : in_book->plans) add(scale * plan.weight, book_plan_json(plan));
  }
  if (mix.size() == 1) return mix[0]["plan"];
  nlohmann::ordered_json json;
  json["mix"] = std::move(mix);
  return json;
}

nlohmann::ordered_json lineup_json(const sim::Lineup& lineup, const Problem& problem, const sim::Arena& arena) {
  auto json = nlohmann::ordered_json::object();
  for (int side = 0; side < arena.sides(); ++side) {
    if (!problem.free[side]) continue;
    json[problem.book->sides[side].name] =
        mixture_json(lineup[side], problem.book->strategy_of(problem.book->sides[side].name), arena.choices());
  }
  return json;
}

int seeds_for_effort(double effort) {
  if (effort < 0.5) return 2;
  return effort < 3 ? 3 : 6;
}

// Gives false if it was stopped.
bool improve_standing(const Problem& problem, sim::Arena& arena, sim::Work allowed, BestSoFar& standing) {
  const int seeds = seeds_for_effort(problem.effort);
  std::vector<int> sides;
  Reply reply;
  bool finished = true;
  try {
    const Coach coach(arena, standing.best, problem.free, 0.015 * allowed);
    for (int side = 0; side < arena.sides(); ++side) {
      if (problem.free[side] && coach.decides(side)) sides.push_back(side);
    }
    if (sides.size() > 1) play_each_other(arena, coach, sides, seeds, allowed, standing);
    if (sides.size() == 1) {
      reply.best = standing.best[sides[0]][0].first;
      seek_reply(coach, {arena, sides[0], standing.best}, seeds, allowed, reply);
    }
  } catch (const sim::Interrupted&) {
    finished = false;
  }
  if (sides.size() == 1) {
    const Tryout tryout{arena, sides[0], standing.best};
    standing.best = tryout.with(reply.best);
    for (const sim::Tactics& tactics : reply.by_seed) standing.by_seed.push_back(tryout.with(tactics));
  }
  return finished;
}

}  // namespace

FoundPlay learn(const Problem& problem, sim::Runner& runner) {
  const bool several = std::count(problem.free.begin(), problem.free.end(), true) > 1;
  const sim::Work allowed = problem.effort * (several ? work_for_several : work_for_one_side);
  const auto payoff = [&](const sim::ChoosingPlayer& finished, int side) {
    double total = problem.payoffs[side].constant;
    for (const auto& [row, worth] : problem.payoffs[side].rows) total += worth * finished.count(row);
    return total;
  };
  const auto progress = [&](sim::Work done) {
    if (problem.progress) problem.progress("Learning", std::min(1.0, done / allowed));
  };
  sim::Arena arena({problem.book, problem.free, problem.seed, payoff, progress}, runner);

  BestSoFar standing;
  for (int side = 0; side < arena.sides(); ++side) {
    const sim::Tactics tactics{.from_book = problem.free[side] &&
                                            problem.book->strategy_of(problem.book->sides[side].name) != nullptr};
    standing.best.push_back({{tactics, 1}});
  }
  FoundPlay found;
  found.stopped = !improve_standing(problem, arena, allowed, standing);
  found.strategies = lineup_json(standing.best, problem, arena);
  for (const sim::Lineup& lineup : standing.by_seed) found.by_seed.push_back(lineup_json(lineup, problem, arena));
  return found;
}

}  // namespace sandtable::analysis
