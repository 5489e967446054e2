#include "bench/choosing/sample.hpp"

#include <bit>
#include <tuple>

#include "sim/engine/interpreter.hpp"
#include "sim/engine/random_table.hpp"

namespace sandtable::bench {
namespace {

constexpr std::size_t traced_steps = 25'000;

void trace_game(const sim::Stage& stage, sim::GameState& state, sim::RandomTable table,
                std::vector<const sim::Step*>& trace) {
  using rules::Op;
  state.restart(stage);
  for (sim::Cursor cursor = sim::Cursor::of(stage, state); cursor.at->op != Op::halt;) {
    trace.push_back(cursor.at);
    cursor = sim::run_any_instruction(stage, state, table, cursor);
  }
}

auto rank_of(const Run& run) {
  double saved = 0;
  for (const sim::Shape shape : run) saved += saving(shape);
  return std::pair(run.size(), saved);
}

}  // namespace

double saving(sim::Shape shape) {
  using enum sim::Fact;
  return 3.0 *
         (std::popcount(shape.facts) - static_cast<int>(shape.has(then_no)) + static_cast<int>(shape.has(one_word)));
}

bool Precedes::operator()(const Run& left, const Run& right) const {
  if (rank_of(left) != rank_of(right)) return rank_of(left) > rank_of(right);
  return std::ranges::lexicographical_compare(
      left, right, [](sim::Shape a, sim::Shape b) { return std::tie(a.op, a.facts) < std::tie(b.op, b.facts); });
}

Sample::Sample(rules::Program program, double weight, bool large_cast)
    : program_(std::make_unique<rules::Program>(std::move(program))),
      stage_(std::make_unique<sim::Stage>(*program_)),
      weight_(weight) {
  sim::GameState state(*stage_);
  sim::Ledger ledger(*program_);
  for (std::uint64_t game = 1; trace_.size() < traced_steps; ++game) {
    std::vector<std::uint64_t> streams = stream_keys(*stage_);
    trace_game(*stage_, state, {{ledger, 0}, streams.data(), sim::game_key(1, game)}, trace_);
  }
  if (large_cast) ++stage_->group_words;
}

bool Sample::place(const Run& run, Placing& placing) const {
  bool placed = false;
  placing.resize(stage_->steps.size());
  for (std::size_t number = 0; number < placing.size(); ++number) {
    const sim::Step& step = stage_->steps[number];
    if (step.op != run[0].op || (placing[number] != nullptr && !Precedes()(run, *placing[number]))) continue;
    if (!run_fits(run, *stage_, &step)) continue;
    placing[number] = &run;
    placed = true;
  }
  return placed;
}

double Sample::cost(const Placing& placing, std::vector<Mark>* marks) const {
  double total = 0;
  const Run* run = nullptr;
  std::size_t done = 0;
  for (std::size_t at = 0; at < trace_.size(); ++at) {
    const bool jumps =
        run == nullptr || done == run->size() || trace_[at] != next_in_run(*trace_[at - 1], (*run)[done - 1]);
    if (marks != nullptr) marks->push_back({total, jumps});
    if (jumps) {
      total += jump_cost;
      run = placing.empty() ? nullptr : placing[trace_[at] - stage_->steps.data()];
      done = 0;
    }
    if (run != nullptr) total -= saving((*run)[done++]);
  }
  if (marks != nullptr) marks->push_back({total, true});
  return total * weight();
}

}  // namespace sandtable::bench
