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
  }

  [[nodiscard]] bool weigh(const Decision& decision, std::span<std::uint32_t> weights) const override {
    const int play = play_by_tree(decision);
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
  [[nodiscard]] const PolicyTable* table() const override { return &table_; }

 private:
  using Kind = PolicyTable::Question::Kind;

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

  PolicyTable table_;
  bool reads_table_ = std::ranges::count(table_.questions, Kind::word, &PolicyTable::Question::kind) > 0;
  std::vector<std::uint32_t> if_not_;  // by node
};

}  // namespace

std::shared_ptr<const Policy> read_table_policy(const Json& json, const ChoiceInfo& choice, Diagnostics& warnings) {
  return std::make_shared<const TablePolicy>(parse_policy_table(json, choice, warnings));
}

}  // namespace sandtable::rules
