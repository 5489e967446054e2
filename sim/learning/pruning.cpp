#include "sim/learning/pruning.hpp"

#include <algorithm>
#include <cmath>

#include "sim/learning/student.hpp"

namespace sandtable::sim {
namespace {

// Compares networks with the one that made some records, on an even sample of them.
class Likeness {
 public:
  Likeness(const Records& records, std::size_t most, Arena& arena) : records_(records), arena_(arena) {
    const std::size_t stride = 1 + records.size() / most;
    for (std::size_t record = 0; record < records.size(); record += stride) {
      if (records.taken(record) != Records::unknown) sample_.push_back(record);
    }
  }

  [[nodiscard]] bool empty() const { return sample_.empty(); }

  [[nodiscard]] double share_changed(const rules::Network& network) const {
    std::vector<float> scores;
    std::vector<float> chances;
    double moved = 0;
    Work work = 0;
    for (const std::size_t record : sample_) {
      const rules::Decision decision = records_.decision(record);
      scores.resize(decision.options.size());
      chances.resize(scores.size());
      network.assess(decision, scores, chances);
      for (std::size_t option = 0; option < chances.size(); ++option) {
        moved += std::abs(chances[option] - records_.chances(record)[option]) / 2;
      }
      work += work_to_score(network, decision);
    }
    arena_.spend(work);
    return moved / static_cast<double>(sample_.size());
  }

  // The input's mean row takes its place.
  [[nodiscard]] rules::Network without(rules::Network network, const rules::Curve& curve) const {
    rules::Units total;
    float count = 0;
    for (const std::size_t record : sample_) {
      const rules::Decision decision = records_.decision(record);
      for (std::size_t option = 0; option < decision.options.size(); ++option, ++count) {
        network.add_row(curve, curve.knots.blend(network.input(curve, decision, option)), total);
      }
    }
    network.rows[0].add(total, 1 / count);
    for (auto* curves : {&network.shared, &network.own}) {
      std::erase_if(*curves, [&](const rules::Curve& other) { return other.first_row == curve.first_row; });
    }
    return network;
  }

 private:
  const Records& records_;
  Arena& arena_;
  std::vector<std::size_t> sample_;
};

}  // namespace

std::shared_ptr<const rules::Network> pruned(const rules::Network& network, const Records& records, double changed,
                                             Arena& arena) {
  const std::size_t inputs = network.shared.size() + network.own.size();
  const Likeness likeness(records, std::clamp<std::size_t>(40'000 / (inputs + 1), 300, 2000), arena);
  auto kept = std::make_shared<rules::Network>(network);
  if (likeness.empty()) return kept;
  std::vector<std::pair<double, const rules::Curve*>> by_harm;
  for (const auto* curves : {&network.shared, &network.own}) {
    for (const rules::Curve& curve : *curves) {
      // A file tells by this curve which options it knows.
      if (curve.of == rules::Curve::Of::option && network.weights.knots.size() > 1) continue;
      by_harm.emplace_back(likeness.share_changed(likeness.without(network, curve)), &curve);
    }
  }
  std::ranges::stable_sort(by_harm, {}, [](const auto& entry) { return entry.first; });
  for (const auto& [harm, curve] : by_harm) {
    if (harm > changed) break;
    rules::Network smaller = likeness.without(*kept, *curve);
    if (likeness.share_changed(smaller) <= changed) *kept = std::move(smaller);
  }
  kept->round_to_grain();
  return kept;
}

std::shared_ptr<const rules::Network> distilled(const rules::Network& network, const rules::ChoiceInfo& choice,
                                                const Records& records, Arena& arena) {
  constexpr int units = 4;
  constexpr int steps = 600;
  std::vector<NetworkInput> inputs = inputs_met(choice, records);
  std::erase_if(inputs, [&](const NetworkInput& input) { return !network.reads(input.curve.of, input.curve.index); });
  Student student(choice, inputs, units, arena.fresh_bits());
  student.imitate(records, 0, steps, arena);
  return student.snapshot(network.greedy);
}

}  // namespace sandtable::sim
