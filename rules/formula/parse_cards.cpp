// The grammar of cards. None of its words is reserved: each is known by what follows it, which could follow no name.
#include <utility>

#include "rules/formula/parser.hpp"

namespace sandtable::rules {
namespace {

bool could_name_pile(const Token& token) { return token.kind == Token::Kind::word && !is_reserved(token.text); }

bool ends_card_phrase(const Token& token) {
  if (token.kind == Token::Kind::word) {
    return (is_reserved(token.text) && !token.is("self")) || token.is("looks") || token.is("moves") || token.is("away");
  }
  return token.is(";") || token.is(",") || token.is("}") || token.is("=") || token.is("+=") || token.is("-=");
}

}  // namespace

// Looks ahead for "from PILE", after nothing or a whole operand.
bool Parser::starts_cards(std::string_view verb) {
  if (!token().is(verb)) return false;
  int depth = 0;
  bool after_operand = true;
  for (Token next = read_token(phrase_->text, token().end);
       next.kind != Token::Kind::end && next.kind != Token::Kind::bad; next = read_token(phrase_->text, next.end)) {
    if (depth == 0 && after_operand && next.is("from")) {
      const Token pile = read_token(phrase_->text, next.end);
      return could_name_pile(pile) || pile.is("self") || pile.kind == Token::Kind::quoted;
    }
    if (depth == 0 && ends_card_phrase(next)) return false;
    const bool closes = next.is(")") || next.is("]");
    depth += static_cast<int>(next.is("(") || next.is("[")) - static_cast<int>(closes);
    if (depth < 0) return false;
    after_operand = closes || next.kind != Token::Kind::symbol;
  }
  return false;
}

bool Parser::starts_reshuffle() {
  if (!token().is("reshuffle")) return false;
  const Token deck = read_token(phrase_->text, token().end);
  return could_name_pile(deck) && !ends_card_phrase(deck);
}

Syntax Parser::cards() {
  const Nesting nesting(*this);
  const Token verb = take();
  Syntax what = node(Kind::number, offset_);
  what.number = 1;
  if (!verb.is("reshuffle")) {
    if (!token().is("from")) {
      what = sum();
    } else if (!verb.is("draw")) {
      refuse("a card, or 'all',");
    }
    if (!accept("from")) refuse("'from', as in 'draw 2 from orders into hand' or 'discard card from hand',");
  }
  Syntax source = term();
  Syntax result = node(Kind::cards, verb.begin, verb.text, std::move(what), std::move(source));
  if (verb.is("put") && !token().is("into")) refuse("'into', as in 'put card from hand into played',");
  if (verb.is("draw") && token().is("to")) refuse("'into'");
  if ((verb.is("put") || verb.is("draw")) && accept("into")) result.parts.push_back(term());
  result.end = offset_;
  return result;
}

}  // namespace sandtable::rules
