#include "rules/strategy/table_policy.hpp"

#include <doctest/doctest.h>

#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "rules/strategy/policy_table.hpp"
#include "rules/strategy/sure_picks.hpp"

namespace sandtable::rules {
namespace {

using TableWeights = std::vector<std::uint32_t>;

constexpr const char* stance_table = R"({"options": ["fire", "wait"],
  "asks": [{"sees": "gap"}, {"sees": "foe", "labels": ["steady", "shaken"]}, {"word": "red.score"}],
  "tree": ["0<10 0 1<1", "0:2,1:1 2<-3 0 1"]})";

ChoiceInfo stance_choice() {
  ChoiceInfo choice{.name = "stance", .options = {"fire", "wait"}, .sees_all = true};
  choice.seen.push_back({.name = "gap"});
  choice.seen.push_back({.name = "foe", .kind = Seen::Kind::label, .labels = {"steady", "shaken"}});
  choice.table_words = {"blue.score", "red.score"};
  return choice;
}

Json policy_json_from(const std::string& text) {
  return parse_json(std::make_shared<Source>(Source{"play.json", text}));
}

// Empty where the script is left to settle it.
TableWeights weights_by(const Policy& policy, const std::vector<std::int32_t>& options,
                        const std::vector<std::int32_t>& seen, const std::vector<std::int32_t>& table = {0, 0}) {
  TableWeights weights(options.size(), 99);
  return policy.weigh({.options = options, .seen = seen, .table = table}, weights) ? weights : TableWeights{};
}

TEST_CASE("a table answers by its tree, beyond the cases that it was made from too") {
  Diagnostics warnings;
  const auto policy = read_table_policy(policy_json_from(stance_table), stance_choice(), warnings);
  CHECK(warnings.empty());
  CHECK(policy->reads_table());
  CHECK(weights_by(*policy, {0, 1}, {-500, 1}) == TableWeights{1, 0});
  CHECK(weights_by(*policy, {0, 1}, {9, 0}) == TableWeights{1, 0});
  CHECK(weights_by(*policy, {0, 1}, {10, 0}) == TableWeights{2, 1});
  CHECK(weights_by(*policy, {0, 1}, {500, 1}, {-9, -3}) == TableWeights{0, 1});
  CHECK(weights_by(*policy, {0, 1}, {500, 1}, {9, -4}) == TableWeights{1, 0});
  CHECK(weights_by(*policy, {1}, {10, 0}) == TableWeights{1});
  CHECK(weights_by(*policy, {1}, {9, 0}).empty());
}

TEST_CASE("a table's sure picks are those of its tree") {
  // The second gap is too wide to share a look-up with the other questions.
  for (const std::int32_t far : {20, 2000}) {
    auto json = nlohmann::json::parse(stance_table);
    json["tree"] = {"0<10 0 0<" + std::to_string(far), "1<1 0:2,1:1 2<-3 0 1", "0:1,1:5"};
    Diagnostics warnings;
    const auto policy = read_table_policy(policy_json_from(json.dump()), stance_choice(), warnings);
    const SurePicks* picks = policy->sure_picks();
    REQUIRE(picks != nullptr);
    REQUIRE(picks->levels.size() == 3);
    for (const std::int32_t gap : {-500, 9, 10, 11, far - 1, far, 5000}) {
      for (std::int32_t other = 0; other < 12; ++other) {
        const std::vector<std::int32_t> options{0, 1};
        const std::vector<std::int32_t> seen{gap, other % 2};
        const std::vector<std::int32_t> table{0, -(other / 2)};
        TableWeights expected = table[1] < -3 ? TableWeights{1, 0} : TableWeights{0, 1};
        if (seen[1] == 0) expected = {2, 1};
        if (gap < 10) expected = {1, 0};
        if (gap >= far) expected = {1, 5};
        CHECK(weights_by(*policy, options, seen, table) == expected);
        const bool is_mixed = expected[0] > 0 && expected[1] > 0;
        const int found = picks->find({.options = options, .seen = seen, .table = table});
        CHECK(std::max(found, picks->unsure) == (is_mixed ? picks->unsure : static_cast<int>(expected[1])));
      }
    }
  }
}

TEST_CASE("a table is written as it was read") {
  Diagnostics warnings;
  const PolicyTable table = parse_policy_table(policy_json_from(stance_table), stance_choice(), warnings);
  auto expected = nlohmann::ordered_json::parse(stance_table);
  expected["tree"] = {"0<10 0 1<1 0:2,1:1 2<-3 0 1"};
  CHECK(policy_table_json(table, stance_choice()) == expected);
}

TEST_CASE("a table goes by names when the rules have moved them") {
  ChoiceInfo moved = stance_choice();
  moved.options = {"charge", "wait", "fire"};
  std::swap(moved.seen[0], moved.seen[1]);
  moved.seen[0].labels = {"shaken", "routed", "steady"};
  Diagnostics warnings;
  const auto policy = read_table_policy(policy_json_from(stance_table), moved, warnings);
  CHECK(warnings.empty());
  CHECK(weights_by(*policy, {0, 1, 2}, {2, 10}) == TableWeights{0, 1, 2});
  CHECK(weights_by(*policy, {0, 1, 2}, {0, 10}) == TableWeights{0, 1, 0});
  CHECK(weights_by(*policy, {0, 1, 2}, {1, 10}).empty());
}

TEST_CASE("a table still plays where it fits, and says what does not") {
  ChoiceInfo less = stance_choice();
  less.seen.pop_back();
  Diagnostics warnings;
  const auto policy = read_table_policy(policy_json_from(stance_table), less, warnings);
  REQUIRE(warnings.size() == 1);
  CHECK(warnings[0].message.find("does not see 'foe'") != std::string::npos);
  CHECK(policy->sure_picks() == nullptr);
  CHECK(weights_by(*policy, {0, 1}, {9}) == TableWeights{1, 0});
  CHECK(weights_by(*policy, {0, 1}, {10}).empty());
}

TEST_CASE("a table cannot read the whole table of a choice that has a sees") {
  ChoiceInfo secret = stance_choice();
  secret.sees_all = false;
  Diagnostics warnings;
  CHECK(!read_table_policy(policy_json_from(stance_table), secret, warnings)->reads_table());
  CHECK(warnings.size() == 1);
}

TEST_CASE("a table asks which options are open, and what is seen of each") {
  ChoiceInfo target{.name = "target", .among = ChoiceInfo::Among::figures, .options = {"Ann", "Bob", "Cid"}};
  target.seen_of_option = {{.name = "hurt"}, {.name = "gap"}};
  Diagnostics warnings;
  const auto policy = read_table_policy(policy_json_from(R"({"options": ["Ann", "Bob", "Cid"],
    "asks": [{"open": "Cid"}, {"sees": "gap", "of": "Cid"}], "tree": ["0<1 1 1<7 2 0"]})"),
                                        target, warnings);
  const auto weights_for = [&](const std::vector<std::int32_t>& options, const std::vector<std::int32_t>& of_each) {
    TableWeights weights(options.size());
    CHECK(policy->weigh({.options = options, .seen_of_options = of_each}, weights));
    return weights;
  };
  CHECK(weights_for({0, 1}, {0, 0, 0, 0}) == TableWeights{0, 1});
  CHECK(weights_for({0, 2}, {9, 9, 9, 6}) == TableWeights{0, 1});
  CHECK(weights_for({0, 2}, {0, 0, 0, 7}) == TableWeights{1, 0});
}

TEST_CASE("a damaged table is refused") {
  const auto with_tree = [](const std::string& tree) {
    return R"({"options": ["fire"], "asks": [{"sees": "gap"}], "tree": [")" + tree + "\"]}";
  };
  std::vector<std::string> damaged{"[]", "{}", R"({"options": [], "asks": [{}], "tree": []})",
                                   R"({"options": [[]], "asks": [], "tree": ["0"]})",
                                   R"({"options": ["fire"], "asks": [], "tree": ["0"], "more": 1})"};
  for (const char* tree :
       {"", "0<1 0", "0 0", "1", "-1", "1<1 0 0", "-1<1 0 0", "0<x 0 0", "0:0", "0:9999999", "0,", "0x"})
    damaged.push_back(with_tree(tree));
  for (const std::string& text : damaged) {
    INFO(text);
    Diagnostics warnings;
    CHECK_THROWS_AS(read_table_policy(policy_json_from(text), stance_choice(), warnings), BadInput);
  }
}

}  // namespace
}  // namespace sandtable::rules
