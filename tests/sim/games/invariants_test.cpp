// What must hold in any game, tried on every shipped scenario with every variant that fits it.
#include <doctest/doctest.h>

#include <filesystem>
#include <map>
#include <set>

#include "sim/ground.hpp"
#include "sim/player.hpp"
#include "tests/sim/games/scripted.hpp"

namespace sandtable::test {
namespace {

constexpr std::uint64_t audit_seed = 7;
constexpr std::uint64_t audited_games = 13;

using Counts = std::map<std::string, std::int64_t>;

Names files_in(const std::filesystem::path& folder) {
  std::set<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (entry.path().extension() == ".json") names.insert(entry.path().stem().string());
  }
  return {names.begin(), names.end()};
}

bool fits(const Setup& setup) {
  try {
    return rules::compile(setup.book()).warnings.empty();
  } catch (const rules::BadInput&) {
    return false;
  }
}

// Follows one game's moments, and checks that each starts from where the last left off.
class Audit {
 public:
  explicit Audit(const rules::Program& program) : program_(program), ground_(program.layout) {
    for (const rules::AttributeInfo& attribute : program.attributes) values_[attribute.name] = attribute.start;
    for (const rules::FigureInfo& figure : program.figures) places_.push_back(figure.start);
  }

  void follow(const sim::Moment& moment) {
    if (moment.kind == Note::turn) REQUIRE(moment.number == ++turn_);
    if (moment.kind == Note::change) {
      REQUIRE(std::exchange(values_.at(moment.name).at(moment.who), moment.after) == moment.before);
    }
    if (moment.kind == Note::move) {
      REQUIRE(sim::distance(std::exchange(places_.at(moment.who), moment.to), moment.from) == 0);
      REQUIRE(ground_.can_stand(moment.to));
    }
    if (moment.kind == Note::test) {
      REQUIRE(moment.passed == (moment.at_most ? moment.number <= moment.target : moment.number >= moment.target));
    }
    if (!moment.faces.empty() && moment.owner == rules::Owner::figure) REQUIRE_FALSE(is_gone(moment.who));
  }

 private:
  [[nodiscard]] bool is_gone(int figure) const {
    return std::ranges::any_of(program_.attributes, [&](const rules::AttributeInfo& attribute) {
      return !attribute.gone.empty() && std::ranges::count(attribute.gone, values_.at(attribute.name).at(figure)) > 0;
    });
  }

  const rules::Program& program_;
  sim::Ground ground_;
  std::map<std::string, Names> values_;
  std::vector<rules::Point> places_;
  int turn_ = 0;
};

std::int64_t total_of(const rules::Program& program, const sim::Tally& tally, const std::string& cell) {
  INFO(cell);
  const std::optional<rules::Cell> found = rules::find_cell(program.plan, cell);
  REQUIRE(found);
  return static_cast<std::int64_t>(tally.sums(found->top).sum);
}

void check_shares(const rules::Program& program, const sim::Tally& tally) {
  using Kind = rules::MeasureInfo::Kind;
  std::vector<rules::RowId> seen;
  for (const auto& [row, moments] : tally.rows) seen.push_back(row);
  std::map<std::pair<int, rules::RowId>, sim::Wide> parts;
  for (const rules::Cell& cell : rules::list_cells(program.plan, seen)) {
    const Kind kind = program.plan.measures[program.plan.series[cell.series].measure].kind;
    if (kind == Kind::outcome) parts[{-1, cell.bottom}] += tally.sums(cell.top).sum;
    if (kind == Kind::share || kind == Kind::distribution)
      parts[{cell.series, cell.bottom}] += tally.sums(cell.top).sum;
  }
  for (const auto& [whole, sum] : parts) CHECK((sum == tally.sums(whole.second).sum));
}

sim::Tally run_of(const rules::Program& program) {
  sim::Player player(program);
  player.play({.seed = audit_seed, .count = audited_games});
  return player.take();
}

void check_invariants(const Setup& setup) {
  const rules::Program narrated = setup.narrated();
  Counts recount;
  for (std::uint64_t game = 1; game <= audited_games; ++game) {
    INFO("game ", game);
    const sim::Trace trace = sim::trace(narrated, audit_seed, game);
    REQUIRE(trace.ending != sim::Trace::Ending::fault);
    REQUIRE(trace.ending != sim::Trace::Ending::step_limit);
    if (trace.winner >= 0) ++recount["win_rate." + narrated.sides[trace.winner].name];
    Audit audit(narrated);
    for (const sim::Moment& moment : trace.moments) {
      audit.follow(moment);
      if (moment.kind == Note::turn) ++recount["turns"];
      if (moment.kind == Note::test) ++recount["test." + moment.name + ".taken"];
      if (moment.kind == Note::test && moment.passed) ++recount["test." + moment.name + ".pass_rate"];
      if (moment.kind == Note::table) ++recount["table." + moment.name + "." + moment.row];
      recount["dice"] += std::ssize(moment.faces);
    }
  }
  const rules::Program plain = rules::compile(setup.book());
  const sim::Tally tally = run_of(plain);
  for (const auto& cell : recount) CHECK_MESSAGE(total_of(plain, tally, cell.first) == cell.second, cell.first);
  check_shares(plain, tally);
}

TEST_CASE("every shipped scenario keeps the invariants, alone, with each variant that fits, and with them all") {
  const Names variants = files_in(scenarios_dir() / "variants");
  std::set<std::string> played;
  for (const std::string& scenario : files_in(scenarios_dir())) {
    INFO(scenario);
    check_invariants({scenario});
    Setup stacked{scenario};
    for (const std::string& variant : variants) {
      INFO(variant);
      if (!fits({scenario, {variant}})) continue;
      check_invariants({scenario, {variant}});
      stacked.overlays.push_back(variant);
      played.insert(variant);
    }
    if (stacked.overlays.size() > 1) check_invariants(stacked);
  }
  CHECK(played.size() == variants.size());
}

TEST_CASE("the order of the variants changes no game") {
  Setup stacked{"bridge_ambush", files_in(scenarios_dir() / "variants")};
  const sim::Tally forward = run_of(rules::compile(stacked.book()));
  std::ranges::reverse(stacked.overlays);
  CHECK((run_of(rules::compile(stacked.book())) == forward));
}

TEST_CASE("the skirmish's own measures, recounted from replayed games, equal the run's") {
  const Setup setup{"bridge_ambush"};
  const rules::Program narrated = setup.narrated();
  Counts recount;
  for (std::uint64_t game = 1; game <= audited_games; ++game) {
    std::set<int> routed;
    int reactions = 0;
    for (const sim::Moment& moment : sim::trace(narrated, audit_seed, game).moments) {
      const rules::FigureInfo& man = narrated.figures.at(moment.who);
      if (moment.kind == Note::test && moment.name == "hit" && moment.passed)
        ++recount["hit_rate." + narrated.sides[man.side].name];
      if (moment.kind == Note::test && moment.name == "morale" && !moment.passed) routed.insert(moment.who);
      if (moment.kind == Note::change && moment.after == "out") ++recount["out_rate"];
      if (moment.kind == Note::table && moment.name == "reaction") ++reactions;
      if (moment.kind != Note::episode_close || reactions == 0) continue;
      ++recount["chains"];
      ++recount["chain_length_share." + std::to_string(reactions)];
      recount["chain_length"] += std::exchange(reactions, 0);
    }
    recount["rout_rate"] += std::ssize(routed);
  }
  const rules::Program plain = rules::compile(setup.book());
  const sim::Tally tally = run_of(plain);
  CHECK(recount.size() > 10);
  for (const auto& cell : recount) CHECK_MESSAGE(total_of(plain, tally, cell.first) == cell.second, cell.first);
}

}  // namespace
}  // namespace sandtable::test
