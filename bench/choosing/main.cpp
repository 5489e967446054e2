// Prints the list for sim/engine/sequences.hpp. bench/choose_runs builds and starts it.
//
//   choose_runs FOLDER WEIGHT:SCENARIO[+OVERLAY]...
#include <fmt/format.h>

#include <array>
#include <sstream>
#include <string>
#include <utility>

#include "bench/choosing/candidates.hpp"
#include "rules/book/load.hpp"

namespace sandtable::bench {
namespace {

constexpr std::size_t wanted_runs = 100;
constexpr double share_of_large_casts = 0.1;

// Adds the run that gains the most, again and again, and drops those that later ones have made nearly idle.
class Chooser {
 public:
  explicit Chooser(std::vector<Sample> samples) : samples_(std::move(samples)), placings_(samples_.size()) {}

  Runs choose() {
    for (std::size_t round = 1; round <= 2 * wanted_runs; ++round) {
      const double gain = add_best();
      if (round % 10 == 0 || chosen_.size() > wanted_runs) drop_worst(chosen_.size() > wanted_runs ? 1e9 : gain / 2);
      if (round % 25 == 0) tried_ = chosen_;
    }
    return chosen_;
  }

 private:
  double place_all() {
    double cost = 0;
    for (std::size_t index = 0; index < samples_.size(); ++index) {
      placings_[index].clear();
      for (const Run& run : chosen_) samples_[index].place(run, placings_[index]);
      cost += samples_[index].cost(placings_[index]);
    }
    return cost;
  }

  [[nodiscard]] double gain_of(const Run& run) const {
    double gain = 0;
    for (std::size_t index = 0; index < samples_.size(); ++index) {
      const Sample& sample = samples_[index];
      Sample::Placing placing = placings_[index];
      if (sample.place(run, placing)) gain += sample.cost(placings_[index]) - sample.cost(placing);
    }
    return worth(gain, run);
  }

  double add_best() {
    std::pair<double, Run> best;
    for (const Run& run : find_candidates(samples_, placings_, tried_)) {
      const double gain = gain_of(run);
      if (gain <= 0) tried_.insert(run);
      if (gain > best.first) best = {gain, run};
    }
    if (best.first > 0) chosen_.insert(best.second);
    place_all();
    return best.first;
  }

  void drop_worst(double unless_worth) {
    const double cost = place_all();
    std::pair<double, Run> worst(unless_worth, {});
    for (const Run& run : Runs(chosen_)) {
      chosen_.erase(run);
      if (const double loss = worth(place_all() - cost, run); loss < worst.first) worst = {loss, run};
      chosen_.insert(run);
    }
    chosen_.erase(worst.second);
    place_all();
  }

  std::vector<Sample> samples_;
  std::vector<Sample::Placing> placings_;
  Runs chosen_, tried_;
};

void add_samples(const std::string& folder, const std::string& argument, std::vector<Sample>& samples) {
  std::istringstream parts(argument);
  std::string weight;
  std::string scenario;
  std::getline(std::getline(parts, weight, ':'), scenario, '+');
  rules::RuleFiles files{folder + "/" + scenario + ".json", {}, folder};
  for (std::string overlay; std::getline(parts, overlay, '+');) files.overlays.push_back(overlay);
  const rules::Program program = rules::compile(rules::load_rulebook(files));
  samples.emplace_back(program, std::stod(weight), false);
  samples.emplace_back(program, std::stod(weight) * share_of_large_casts, true);
}

std::string spelled(sim::Shape shape) {
#define SANDTABLE_NAME(name) #name,
  constexpr std::array op_names{SANDTABLE_OPS(SANDTABLE_NAME)};
  constexpr std::array fact_names{SANDTABLE_FACTS(SANDTABLE_NAME)};
#undef SANDTABLE_NAME
  std::string text = op_names[static_cast<std::size_t>(shape.op)];
  for (std::size_t fact = 0; fact < fact_names.size(); ++fact) {
    if (shape.has(static_cast<sim::Fact>(fact))) text += fmt::format(" | {}", fact_names[fact]);
  }
  return text;
}

void print(const Run& run, bool last) {
  constexpr std::size_t room = 115;
  std::string line = "    Run<" + spelled(run[0]);
  for (std::size_t at = 1; at < run.size(); ++at) {
    const std::string next = spelled(run[at]);
    line += ',';
    if (line.size() + next.size() > room) fmt::print("{}\n", std::exchange(line, "       "));
    line += ' ' + next;
  }
  fmt::print("{}{}\n", line, last ? ">>;" : ">,");
}

}  // namespace
}  // namespace sandtable::bench

int main(int argc, char** argv) try {
  using namespace sandtable::bench;
  std::vector<Sample> samples;
  for (int index = 2; index < argc; ++index) add_samples(argv[1], argv[index], samples);
  const Runs runs = Chooser(std::move(samples)).choose();
  for (const Run& run : runs) print(run, &run == &*runs.rbegin());
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
