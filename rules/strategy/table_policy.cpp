#include "rules/strategy/table_policy.hpp"

#include <algorithm>
#include <utility>

#include "rules/strategy/policy_table.hpp"
#include "rules/strategy/sure_picks.hpp"

namespace sandtable::rules {
namespace {

class TablePolicy final : public Policy {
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
    const int play = play_in(decision);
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

  // Policy's own is not compiled for speed.
  [[nodiscard, gnu::flatten]] int pick(const Decision& decision, std::span<std::uint32_t> room,
                                       std::uint64_t bits) const override {
    return weigh(decision, room) ? pick_by_weight(room, bits) : follow_script;
  }

  [[nodiscard]] bool reads_table() const override { return reads_table_; }
  [[nodiscard]] bool reads_seen(std::size_t index) const override { return asks(Kind::seen, index); }
  [[nodiscard]] bool reads_seen_of_option(std::size_t index) const override { return asks(Kind::of_option, index); }
  [[nodiscard]] const SurePicks* sure_picks() const override { return picks_ ? &*picks_ : nullptr; }

 private:
  using Kind = PolicyTable::Question::Kind;

  [[nodiscard]] bool asks(Kind kind, std::size_t index) const {
    return std::ranges::any_of(table_.questions, [&](const PolicyTable::Question& question) {
      return question.kind == kind && std::cmp_equal(question.index, index);
    });
  }

  // A sure pick has mostly been taken before the policy is asked, so what is left is a mix.
  [[nodiscard]] int play_in(const Decision& decision) const {
    if (!picks_) return play_by_tree(decision);
    const int found = picks_->find(decision);
    return found <= picks_->unsure ? picks_->unsure - found : play_by_tree(decision);
  }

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
  std::optional<SurePicks> picks_ = rules::sure_picks(table_);
  std::vector<std::uint32_t> if_not_;  // by node
};

}  // namespace

std::shared_ptr<const Policy> read_table_policy(const Json& json, const ChoiceInfo& choice, Diagnostics& warnings) {
  return std::make_shared<const TablePolicy>(parse_policy_table(json, choice, warnings));
}

}  // namespace sandtable::rules
