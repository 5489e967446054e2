#include "rules/strategy/policy_table.hpp"

#include <fmt/format.h>

#include <charconv>
#include <map>
#include <optional>

#include <nlohmann/json.hpp>

#include "rules/strategy/policy.hpp"
#include "rules/text/numbers.hpp"

namespace sandtable::rules {
namespace {

using TableQuestion = PolicyTable::Question;

std::string table_option_name(const ChoiceInfo& choice, std::int32_t option) {
  return choice.among == ChoiceInfo::Among::numbers ? std::to_string(option) : choice.options[option];
}

nlohmann::ordered_json table_question_json(const TableQuestion& question, const ChoiceInfo& choice) {
  const int named = static_cast<int>(choice.table_words.size());
  if (question.kind == TableQuestion::Kind::open) return {{"open", table_option_name(choice, question.option)}};
  if (question.kind == TableQuestion::Kind::word) {
    if (question.index >= named) return {{"word_after", question.index - named}};
    return {{"word", choice.table_words[question.index]}};
  }
  const bool of_option = question.kind == TableQuestion::Kind::of_option;
  const Seen& seen = (of_option ? choice.seen_of_option : choice.seen)[question.index];
  nlohmann::ordered_json json{{"sees", seen.name}};
  if (of_option) json["of"] = table_option_name(choice, question.option);
  if (seen.kind == Seen::Kind::label) json["labels"] = seen.labels;
  return json;
}

class PolicyTableReader {
 public:
  PolicyTableReader(const ChoiceInfo& choice, Diagnostics& warnings) : choice_(&choice), warnings_(&warnings) {}

  PolicyTable read(const Json& json) {
    check_keys(json, {"options", "asks", "tree"});
    for (const Json& name : list(json, "options")) options_.push_back(option_named(name));
    for (const Json& ask : list(json, "asks")) {
      table_.old_labels.emplace_back();
      table_.questions.push_back(question(ask));
    }
    for (const Json& line : list(json, "tree")) read_line(line);
    if (wanted_ > 0) throw BadInput(json.find("tree")->text.place, "this tree is cut short; " + std::string(remedy));
    return std::move(table_);
  }

 private:
  static constexpr std::string_view remedy = "have 'solve --strategy' write the file again";

  static void check_keys(const Json& json, const std::vector<std::string>& keys) {
    if (!json.is(Json::Kind::object)) throw BadInput(json.text.place, fmt::format("expected {{...}}; {}", remedy));
    for (const Json& item : json.items) {
      if (std::ranges::find(keys, item.key.value) != keys.end()) continue;
      throw BadInput(item.key_place(),
                     fmt::format("unknown key '{}'{}", item.key.value, suggestion(item.key.value, keys)));
    }
  }

  static const std::vector<Json>& list(const Json& json, std::string_view key) {
    const Json* found = json.find(key);
    if (found != nullptr && found->is(Json::Kind::list)) return found->items;
    throw BadInput((found != nullptr ? *found : json).text.place,
                   fmt::format("a table needs a list under \"{}\"; {}", key, remedy));
  }

  static const std::string& text(const Json& json) {
    if (json.is(Json::Kind::string) || json.is(Json::Kind::number)) return json.text.value;
    throw BadInput(json.text.place, fmt::format("expected text in quotes; {}", remedy));
  }

  template <typename Items, typename Name = std::identity>
  static std::optional<int> place_of(const Items& items, const std::string& wanted, Name name = {}) {
    const auto found = std::ranges::find(items, wanted, name);
    return found == items.end() ? std::nullopt : std::optional(static_cast<int>(found - items.begin()));
  }

  void warn(const Json& name, std::string_view what) {
    const std::string message =
        fmt::format("the choice '{}' {} '{}', so its script is followed where this table needs that", choice_->name,
                    what, name.text.value);
    if (std::ranges::find(*warnings_, message, &Diagnostic::message) == warnings_->end())
      warnings_->push_back({name.text.place, message, Severity::warning});
  }

  std::optional<int> option_named(const Json& name) {
    const std::optional<int> option = choice_->among == ChoiceInfo::Among::numbers
                                          ? parse_whole_number(text(name))
                                          : place_of(choice_->options, text(name));
    if (!option) warn(name, "has no option");
    return option;
  }

  TableQuestion question(const Json& ask) {
    using Kind = TableQuestion::Kind;
    check_keys(ask, {"sees", "of", "labels", "open", "word", "word_after"});
    if (ask.find("sees") != nullptr) return thing_seen(ask);
    if (const Json* name = ask.find("open")) {
      const std::optional<int> option = option_named(*name);
      return {option ? Kind::open : Kind::unknown, 0, option.value_or(0)};
    }
    const Json* word = ask.find("word");
    const Json* after = ask.find("word_after");
    const int distance = after == nullptr ? -1 : parse_whole_number(text(*after)).value_or(-1);
    if (word == nullptr && (distance < 0 || distance > 1'000'000))
      throw BadInput(ask.text.place, fmt::format("this does not say what is asked; {}", remedy));
    const std::optional<int> index = word != nullptr ? place_of(choice_->table_words, text(*word))
                                                     : static_cast<int>(choice_->table_words.size()) + distance;
    if (index && choice_->sees_all) return {Kind::word, *index};
    warn(word != nullptr ? *word : *after, word != nullptr ? "does not see" : "does not see the table's word");
    return {Kind::unknown};
  }

  TableQuestion thing_seen(const Json& ask) {
    using Kind = TableQuestion::Kind;
    const Json& name = *ask.find("sees");
    const Json* of = ask.find("of");
    const std::vector<Seen>& things = of != nullptr ? choice_->seen_of_option : choice_->seen;
    const std::optional<int> index = place_of(things, text(name), &Seen::name);
    const std::optional<int> option = of != nullptr ? option_named(*of) : 0;
    const bool labelled = ask.find("labels") != nullptr;
    const bool fits = index && labelled == (things[*index].kind == Seen::Kind::label);
    if (!fits) warn(name, "does not see");
    if (!fits || !option) return {Kind::unknown};
    if (labelled) {
      std::vector<std::string> old;
      for (const Json& label : list(ask, "labels")) old.push_back(text(label));
      if (old != things[*index].labels) {
        for (const std::string& label : things[*index].labels)
          table_.old_labels.back().push_back(place_of(old, label).value_or(-1));
      }
    }
    return {of != nullptr ? Kind::of_option : Kind::seen, *index, *option};
  }

  void read_line(const Json& line) {
    const std::string_view all = text(line);
    for (std::size_t first = all.find_first_not_of(' '); first != std::string_view::npos;) {
      const std::string_view word = all.substr(first, all.find(' ', first) - first);
      if (wanted_ == 0 || !read_node(word)) {
        throw BadInput(line.text.part(first, word.size()),
                       fmt::format("this is no part of the tree as it was written; {}", remedy));
      }
      wanted_ += table_.tree.back().question == PolicyTable::leaf ? -1 : 1;
      first = all.find_first_not_of(' ', first + word.size());
    }
  }

  static bool take_number(std::string_view& rest, std::int32_t& number) {
    const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), number);
    rest.remove_prefix(end - rest.data());
    return error == std::errc();
  }

  static bool take_mark(std::string_view& rest, char mark) {
    if (!rest.starts_with(mark)) return false;
    rest.remove_prefix(1);
    return true;
  }

  bool read_node(std::string_view word) {
    PolicyTable::Node node;
    if (word.find('<') != std::string_view::npos) {
      const bool read = take_number(word, node.question) && take_mark(word, '<') && take_number(word, node.number);
      table_.tree.push_back(node);
      return read && word.empty() && node.question >= 0 && node.question < std::ssize(table_.questions);
    }
    const auto [known, fresh] = plays_.try_emplace(word, static_cast<std::int32_t>(plays_.size()));
    table_.tree.push_back({PolicyTable::leaf, known->second});
    return !fresh || read_play(word, table_.plays.emplace_back());
  }

  bool read_play(std::string_view word, PolicyTable::Play& play) const {
    do {
      std::int32_t place = 0;
      std::int32_t weight = 1;
      if (!take_number(word, place) || place < 0 || place >= std::ssize(options_)) return false;
      if (take_mark(word, ':') && !take_number(word, weight)) return false;
      if (weight < 1 || static_cast<std::uint32_t>(weight) > Policy::most_weight) return false;
      if (options_[place]) play.push_back({*options_[place], static_cast<std::uint32_t>(weight)});
    } while (take_mark(word, ','));
    return word.empty();
  }

  const ChoiceInfo* choice_;
  Diagnostics* warnings_;
  std::vector<std::optional<int>> options_;
  std::map<std::string_view, std::int32_t> plays_;
  int wanted_ = 1;  // trees that are still to come
  PolicyTable table_;
};

}  // namespace

nlohmann::ordered_json policy_table_json(const PolicyTable& table, const ChoiceInfo& choice) {
  constexpr std::size_t line_length = 100;
  std::map<std::int32_t, int> places;
  for (const PolicyTable::Play& play : table.plays) {
    for (const PolicyTable::Weighed& one : play) places[one.option] = 0;
  }
  std::vector<std::string> options;
  for (auto& [option, place] : places) {
    place = static_cast<int>(options.size());
    options.push_back(table_option_name(choice, option));
  }
  std::vector<std::string> plays;
  for (const PolicyTable::Play& play : table.plays) {
    std::string& word = plays.emplace_back();
    for (const PolicyTable::Weighed& one : play) {
      word += fmt::format("{}{}", word.empty() ? "" : ",", places[one.option]);
      if (play.size() > 1) word += fmt::format(":{}", one.weight);
    }
  }
  std::vector<std::string> lines;
  for (const PolicyTable::Node& node : table.tree) {
    if (lines.empty() || lines.back().size() >= line_length) lines.emplace_back();
    if (!lines.back().empty()) lines.back() += ' ';
    lines.back() +=
        node.question == PolicyTable::leaf ? plays[node.number] : fmt::format("{}<{}", node.question, node.number);
  }
  nlohmann::ordered_json json{{"options", options}, {"asks", nlohmann::ordered_json::array()}, {"tree", lines}};
  for (const TableQuestion& question : table.questions) json["asks"].push_back(table_question_json(question, choice));
  return json;
}

PolicyTable parse_policy_table(const Json& json, const ChoiceInfo& choice, Diagnostics& warnings) {
  return PolicyTableReader(choice, warnings).read(json);
}

}  // namespace sandtable::rules
