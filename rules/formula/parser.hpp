// Recursive descent over one string of a rule file. Formulas are in parse_expression.cpp, dice in parse_dice.cpp,
// cards in parse_cards.cpp, choices in parse_choice.cpp, and steps in parse_step.cpp.
// After the first fault the text seems to end, so every rule soon returns, and its tree is thrown away.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

#include "rules/formula/lexer.hpp"
#include "rules/formula/syntax.hpp"

namespace sandtable::rules {

class Parser {
 public:
  using Rule = Syntax (Parser::*)();

  // Reads the whole text by one rule.
  static std::variant<Formula, Diagnostic> parse(Text text, Rule rule);

  Syntax expression();
  Syntax group();
  Syntax order();
  Syntax split();
  Syntax steps();
  Syntax narration();

 private:
  using Kind = Syntax::Kind;
  class Nesting;

  explicit Parser(const Phrase& phrase) : phrase_(&phrase) {}

  const Token& token();
  Token after_token();
  Token take();
  void skip_to(std::size_t offset);
  bool accept(std::string_view wanted);
  void expect(std::string_view wanted);
  Token expect_name(std::string_view what);
  void refuse(std::string_view wanted);
  void fail(Place place, std::string message);
  Token read_from(std::size_t offset);

  // A node from `begin` to the last token taken.
  template <typename... Parts>
  Syntax node(Kind kind, std::size_t begin, std::string word = {}, Parts... parts) {
    Syntax made{.kind = kind, .word = std::move(word), .phrase = phrase_, .begin = begin, .end = offset_};
    (made.parts.push_back(std::move(parts)), ...);
    return made;
  }
  [[nodiscard]] Syntax owned(Syntax who, Syntax thing) const;

  Syntax chain(Rule operand, std::initializer_list<std::string_view> operators);
  Syntax disjunction();
  Syntax conjunction();
  Syntax negation();
  Syntax comparison();
  Syntax membership(Syntax left);
  Syntax sum();
  Syntax product();
  Syntax signed_term();
  Syntax term();
  Syntax primary();
  Syntax named(Kind kind, std::string_view what);
  Syntax test();
  Syntax table();

  bool starts_dice();
  Syntax plain_dice();
  Syntax plain_order(std::string_view wanted);
  Syntax alternation();
  Syntax dice(Syntax count, std::size_t begin);
  Syntax shorthand(Syntax dice);
  Syntax pool_steps(Syntax source, std::size_t begin);
  Syntax pool_amount(std::size_t begin);
  void die_test(Syntax& step, bool counts_plain_dice);
  void refuse_unclear_sum(const std::string& step);

  bool starts_cards(std::string_view verb);
  bool starts_reshuffle();
  Syntax cards();

  bool starts_choice(std::string_view verb);
  Syntax choice();

  Syntax step();
  Syntax when();
  bool starts_give();
  Syntax move();
  bool starts_move();
  bool starts_command(std::string_view word);
  Syntax words_until(char stop);

  const Phrase* phrase_;
  Token token_;
  bool peeked_ = false;
  std::size_t offset_ = 0;  // the end of the last token taken
  int depth_ = 0;
  std::optional<Diagnostic> fault_;  // the first
};

// Keeps the C++ stack bounded.
class Parser::Nesting {
 public:
  explicit Nesting(Parser& parser);
  Nesting(const Nesting&) = delete;
  Nesting& operator=(const Nesting&) = delete;
  ~Nesting() { --parser_->depth_; }

 private:
  Parser* parser_;
};

}  // namespace sandtable::rules
