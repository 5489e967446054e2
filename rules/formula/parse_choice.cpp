// The grammar of "choose NAME" and "WHO chooses NAME". Neither word is reserved: each is known by what follows it.
#include <algorithm>
#include <array>

#include "rules/formula/parser.hpp"

namespace sandtable::rules {
namespace {

// These can follow a name, as in "move choose toward home" and "choose keep highest 2".
constexpr std::array<std::string_view, 13> words_after_a_name{"toward", "towards", "away",   "moves",    "looks",
                                                              "of",     "from",    "into",   "skipping", "highest",
                                                              "lowest", "d",       "chooses"};
constexpr std::array<std::string_view, 6> words_after_dice{"keep", "count", "reroll", "explode", "compound", "largest"};
constexpr std::array<std::string_view, 11> words_after_a_choice{
    ";", ")", ",", "}", "is", "==", "then", "else", "and", "or", "if"};

template <std::size_t count>
bool is_one_of_words(const Token& token, const std::array<std::string_view, count>& words) {
  return std::ranges::any_of(words, [&](std::string_view word) { return token.is(word); });
}

}  // namespace

bool Parser::starts_choice(std::string_view verb) {
  if (!token().is(verb)) return false;
  const Token name = read_token(phrase_->text, token().end);
  if (name.kind != Token::Kind::word || is_reserved(name.text)) return false;
  const bool follows_dice = is_one_of_words(name, words_after_dice);
  if (!follows_dice && !is_one_of_words(name, words_after_a_name)) return true;
  const Token next = read_token(phrase_->text, name.end);
  return next.kind == Token::Kind::end || is_one_of_words(next, words_after_a_choice) || (follows_dice && next.is("("));
}

Syntax Parser::choice() {
  const std::size_t begin = take().begin;
  Syntax result = named(Kind::choice, "the name of a choice");
  result.begin = begin;
  return result;
}

}  // namespace sandtable::rules
