#include "tests/support/grammar.hpp"

#include <algorithm>
#include <iterator>
#include <random>
#include <sstream>
#include <stdexcept>
#include <utility>

namespace sandtable::test {
namespace {

constexpr int deepest_recursion = 4;
constexpr int largest_choice = 255;

std::vector<std::string> words_in(const std::string& text) {
  std::istringstream stream(text);
  return {std::istream_iterator<std::string>(stream), {}};
}

}  // namespace

class Grammar::Expansion {
 public:
  Expansion(const Grammar& grammar, const std::string& rule, std::string_view choices, const Tags& tags)
      : grammar_(grammar), choices_(choices) {
    add_rule(rule, {.tags = tags});
  }

  [[nodiscard]] const std::string& text() const { return text_; }
  // For each byte that was read, how many were read for its rule in all.
  [[nodiscard]] const std::vector<std::size_t>& spans() const { return spans_; }

 private:
  struct Scope {
    Tags tags;
    std::set<std::string> open_rules;
    int recursion = 0;
    bool simplest = false;
  };

  int next_choice(const Scope& scope) {
    if (scope.simplest || spans_.size() == choices_.size()) return 0;
    spans_.push_back(1);
    return static_cast<unsigned char>(choices_[spans_.size() - 1]);
  }

  static int scaled(int choice, int count) { return std::max(choice - 1, 0) * count / largest_choice; }

  [[nodiscard]] bool fits(const Form& form, const Scope& scope) const {
    const auto holds = [&](const std::string& tag) { return scope.tags.contains(tag) || lasting_tags_.contains(tag); };
    return std::ranges::all_of(
        form.needs, [&](const std::string& need) { return need[0] == '-' ? !holds(need.substr(1)) : holds(need); });
  }

  [[nodiscard]] const Form& form_of(const std::string& rule, int choice, const Scope& scope) const {
    const auto found = grammar_.rules_.find(rule);
    if (found == grammar_.rules_.end()) throw std::logic_error("the grammar has no rule " + rule);
    std::vector<const Form*> tickets;
    for (const Form& form : found->second) {
      if (fits(form, scope)) tickets.insert(tickets.end(), static_cast<std::size_t>(form.weight), &form);
    }
    if (tickets.empty()) throw std::logic_error("no form of " + rule + " fits");
    if (tickets.size() > largest_choice) throw std::logic_error("the weights of " + rule + " come to more than 255");
    return *tickets[scaled(choice, static_cast<int>(tickets.size()))];
  }

  void add_rule(const std::string& rule, Scope scope) {
    const bool again = !scope.open_rules.insert(rule).second;
    if (again && ++scope.recursion > deepest_recursion) scope.simplest = true;
    const std::size_t first = spans_.size();
    const int choice = next_choice(scope);
    scope.simplest = choice == 0;
    add_form(form_of(rule, choice, scope).text, scope);
    if (first < spans_.size()) spans_[first] = spans_.size() - first;
  }

  void add_form(const std::string& form, const Scope& scope) {
    std::size_t done = 0;
    for (std::size_t sign = form.find('$'); sign != std::string::npos; sign = form.find('$', done)) {
      text_.append(form, done, sign - done);
      if (form[sign + 1] == '(') {
        done = form.find(')', sign) + 1;
        add_bracket(words_in(form.substr(sign + 2, done - sign - 3)), scope);
      } else {
        done = std::min(form.find_first_not_of("abcdefghijklmnopqrstuvwxyz_", sign + 1), form.size());
        add_rule(form.substr(sign + 1, done - sign - 1), scope);
      }
    }
    text_.append(form, done);
  }

  void add_bracket(const std::vector<std::string>& words, Scope scope) {
    const std::string& head = words.at(0);
    if (const std::size_t dots = head.find(".."); dots != std::string::npos) {
      const int low = std::stoi(head);
      text_ += std::to_string(low + scaled(next_choice(scope), std::stoi(head.substr(dots + 2)) - low + 1));
      return;
    }
    if (head[0] == '+') {
      for (const std::string& word : words) lasting_tags_.insert(word.substr(1));
      return;
    }
    for (const std::string& word : words) {
      if (word[0] == '+') scope.tags.insert(word.substr(1));
      if (word[0] == '-') scope.tags.erase(word.substr(1));
    }
    add_rule(head, std::move(scope));
  }

  const Grammar& grammar_;
  std::string_view choices_;
  Tags lasting_tags_;
  std::string text_;
  std::vector<std::size_t> spans_;
};

Grammar::Grammar(const std::string& source) {
  std::istringstream lines(source);
  std::string rule;
  for (std::string line; std::getline(lines, line);) {
    if (line.empty() || line[0] == '#') continue;
    const std::size_t bar = line.find('|');
    if (line[0] != ' ') {
      rule = line;
    } else if (bar == std::string::npos) {
      rules_.at(rule).back().text += '\n' + line.substr(line.find_first_not_of(' '));
    } else {
      const std::vector<std::string> words = words_in(line.substr(0, bar));
      rules_[rule].push_back(
          {std::stoi(words.at(0)), {words.begin() + 1, words.end()}, line.substr(std::min(bar + 2, line.size()))});
    }
  }
}

std::string Grammar::expand(const std::string& rule, std::string_view choices, const Tags& tags) const {
  return Expansion(*this, rule, choices, tags).text();
}

std::string Grammar::reduce(const std::string& rule, std::string choices, const Tags& tags,
                            const std::function<bool(const std::string&)>& fails) const {
  std::vector<std::size_t> spans = Expansion(*this, rule, choices, tags).spans();
  for (std::size_t at = 0; at < spans.size(); ++at) {
    if (choices[at] == 0) continue;
    const std::string simpler = choices.substr(0, at) + '\0' + choices.substr(at + spans[at]);
    const Expansion tried(*this, rule, simpler, tags);
    if (!fails(tried.text())) continue;
    spans = tried.spans();
    choices = simpler;
  }
  return expand(rule, choices, tags);
}

std::string seeded_choices(std::uint64_t seed) {
  std::mt19937_64 random(seed);
  std::string choices(8000, '\0');
  for (char& choice : choices) choice = static_cast<char>(1 + random() % largest_choice);
  return choices;
}

}  // namespace sandtable::test
