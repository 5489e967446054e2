#include "rules/strategy/table_policy.hpp"

#include <algorithm>
#include <utility>

#include "rules/strategy/policy_table.hpp"

namespace sandtable::rules {
namespace {

class TablePolicy : public Policy {
 public:
  explicit TablePolicy(PolicyTable table) : table_(std::move(table)), if_not_(table_.tree.size()) {
    std::vector<std::uint32_t> waiting;
    for (std::uint32_t at = 0; at < table_.tree.size(); ++at) {
      if (table_.tree[at].question != PolicyTable::leaf) {
        waiting.push_back(at);
      } else if (!waiting.empty()) {
        if_not_[waiting.back()] = at + 1;
        waiting.pop_back();
      }
    }
    lay_out_grid();
  }

  [[nodiscard]] bool weigh(const Decision& decision, std::span<std::uint32_t> weights) const override {
    const int play = grid_.empty() ? play_by_tree(decision) : play_by_grid(decision);
    if (play < 0) return false;
    std::uint32_t any = 0;
    for (std::size_t place = 0; place < decision.options.size(); ++place) {
      std::uint32_t weight = 0;
      for (const PolicyTable::Weighed& one : table_.plays[play])
        weight = one.option == decision.options[place] ? one.weight : weight;
      weights[place] = weight;
      any |= weight;
    }
    return any != 0;
  }

  [[nodiscard]] bool reads_table() const override { return reads_table_; }

 private:
  using Kind = PolicyTable::Question::Kind;

  // The answers that the tree tells apart. Any beyond them are like the nearest.
  struct Extent {
    std::int64_t least = std::numeric_limits<std::int32_t>::max(), most = std::numeric_limits<std::int32_t>::min();
    std::size_t stride = 0;
  };

  [[nodiscard]] int play_by_tree(const Decision& decision) const {
    std::uint32_t at = 0;
    while (table_.tree[at].question != PolicyTable::leaf) {
      const PolicyTable::Node& node = table_.tree[at];
      const PolicyTable::Question& question = table_.questions[node.question];
      if (question.kind == Kind::unknown) return -1;
      std::int32_t answer = question.answer(decision);
      const std::vector<std::int32_t>& old = table_.old_labels[node.question];
      if (answer >= 0 && answer < std::ssize(old)) {
        answer = old[answer];
        if (answer < 0) return -1;
      }
      at = answer < node.number ? at + 1 : if_not_[at];
    }
    return table_.tree[at].number;
  }

  [[nodiscard]] int play_by_grid(const Decision& decision) const {
    std::size_t cell = 0;
    for (std::size_t index = 0; index < extents_.size(); ++index) {
      const Extent& extent = extents_[index];
      const std::int64_t answer = table_.questions[index].answer(decision);
      cell += static_cast<std::size_t>(std::clamp(answer, extent.least, extent.most) - extent.least) * extent.stride;
    }
    return grid_[cell];
  }

  // A walk down a deep tree is slow, because its branches cannot be foreseen. A few questions fit in an array.
  void lay_out_grid() {
    constexpr double most_cells = 8e6;
    const auto changed = [](const std::vector<std::int32_t>& old) { return !old.empty(); };
    if (table_.plays.size() > 256 || table_.questions.size() > 8 || std::ranges::any_of(table_.old_labels, changed) ||
        std::ranges::count(table_.questions, Kind::unknown, &PolicyTable::Question::kind) > 0)
      return;
    extents_.resize(table_.questions.size());
    for (const PolicyTable::Node& node : table_.tree) {
      if (node.question == PolicyTable::leaf) continue;
      Extent& extent = extents_[node.question];
      extent = {std::min(extent.least, std::int64_t{node.number} - 1),
                std::max<std::int64_t>(extent.most, node.number)};
    }
    double cells = 1;
    for (Extent& extent : extents_) {
      extent.least = std::min(extent.least, extent.most);
      extent.stride = static_cast<std::size_t>(cells);
      cells *= static_cast<double>(extent.most - extent.least + 1);
      if (cells > most_cells) return;
    }
    grid_.resize(static_cast<std::size_t>(cells));
    std::vector<std::vector<Extent>> boxes{extents_};
    for (const PolicyTable::Node& node : table_.tree) {
      if (node.question == PolicyTable::leaf) {
        fill_box(boxes.back(), 0, static_cast<std::uint8_t>(node.number));
        boxes.pop_back();
        continue;
      }
      std::vector<Extent> yes = boxes.back();
      yes[node.question].most = std::min(yes[node.question].most, std::int64_t{node.number} - 1);
      boxes.back()[node.question].least = std::max<std::int64_t>(yes[node.question].least, node.number);
      boxes.push_back(std::move(yes));
    }
  }

  void fill_box(std::span<const Extent> box, std::size_t cell, std::uint8_t play) {
    if (box.empty()) {
      grid_[cell] = play;
      return;
    }
    const Extent& whole = extents_[box.size() - 1];
    for (std::int64_t answer = box.back().least; answer <= box.back().most; ++answer)
      fill_box(box.first(box.size() - 1), cell + static_cast<std::size_t>(answer - whole.least) * whole.stride, play);
  }

  PolicyTable table_;
  bool reads_table_ = std::ranges::count(table_.questions, Kind::word, &PolicyTable::Question::kind) > 0;
  std::vector<std::uint32_t> if_not_;  // by node
  std::vector<Extent> extents_;        // by question
  std::vector<std::uint8_t> grid_;     // of plays; empty if it would be too large
};

}  // namespace

std::shared_ptr<const Policy> read_table_policy(const Json& json, const ChoiceInfo& choice, Diagnostics& warnings) {
  return std::make_shared<const TablePolicy>(parse_policy_table(json, choice, warnings));
}

}  // namespace sandtable::rules
