// The grammar of steps and narration. Words such as "move" and "say" begin a step only where they could not be
// the name of an attribute or an action, so that designers may use them as names too.
#include <algorithm>

#include "rules/formula/parser.hpp"

namespace sandtable::rules {
namespace {

bool is_assignment_sign(const Token& token) { return token.is("=") || token.is("+=") || token.is("-="); }

}  // namespace

Syntax Parser::steps() {
  const Nesting nesting(*this);
  Syntax result = node(Kind::sequence, token().begin);
  do {
    result.parts.push_back(step());
  } while (accept(";") && !token().is("else") && token().kind != Token::Kind::end);
  result.end = offset_;
  return result;
}

bool Parser::starts_command(std::string_view word) {
  if (!token().is(word)) return false;
  const std::string_view rest = std::string_view(phrase_->text.value).substr(token().end);
  const std::string_view next = rest.substr(std::min(rest.find_first_not_of(' '), rest.size()));
  return rest.starts_with(' ') && !next.empty() && !next.starts_with('=') && !next.starts_with("+=") &&
         !next.starts_with("-=");
}

bool Parser::starts_move() {
  if (!starts_command("move")) return false;
  const Token next = after_token();
  return !next.is(";") && !next.is("else");
}

// Looks ahead to see that it is no whole step in which "give" is a name.
bool Parser::starts_give() {
  if (!token().is("give") || fault_) return false;
  Parser trial = *this;
  const Syntax subject = trial.term();
  const Token next = trial.token();
  const bool ends = next.kind == Token::Kind::end || next.is(";") || next.is("else") || next.is("moves");
  const bool is_step = subject.kind != Kind::negation && (subject.kind != Kind::dice || !subject.who.empty()) &&
                       subject.kind != Kind::pool && (ends || is_assignment_sign(next));
  return trial.fault_ || !is_step;
}

Syntax Parser::step() {
  const std::size_t begin = token().begin;
  if (token().is("if")) return when();
  if (starts_move()) return move();
  if (accept("let")) {
    std::string name = expect_name("a new name").text;
    expect("=");
    Syntax value = expression();
    return node(Kind::let, begin, std::move(name), std::move(value));
  }
  if (starts_command("say")) {
    skip_to(phrase_->text.value.find_first_not_of(' ', token().end));
    return words_until(';');
  }
  if (starts_command("announce")) {
    take();
    return named(Kind::announce, "the name of an event");
  }
  if (starts_cards("discard") || starts_cards("put") || starts_reshuffle()) return cards();
  if (starts_give()) {
    take();
    Syntax value = expression();
    return node(Kind::name, begin, "give", std::move(value));
  }
  if (accept("stop")) return node(Kind::stop, begin);
  if (token().is("end") && after_token().is("game")) {
    skip_to(after_token().end);
    return node(Kind::end_game, begin);
  }
  Syntax subject = term();
  if (token().is("moves")) return owned(std::move(subject), move());
  if (token().is("if")) refuse("the condition first, as in 'if CONDITION then STEP',");
  if (!is_assignment_sign(token())) return subject;
  std::string sign = take().text;
  Syntax value = expression();
  return node(Kind::assign, begin, std::move(sign), std::move(subject), std::move(value));
}

Syntax Parser::when() {
  const std::size_t begin = take().begin;
  Syntax condition = disjunction();
  expect("then");
  Syntax body = steps();
  Syntax result = node(Kind::when, begin, {}, std::move(condition), std::move(body));
  if (accept("else")) result.parts.push_back(steps());
  result.end = offset_;
  return result;
}

Syntax Parser::move() {
  const std::size_t begin = take().begin;
  Syntax distance = sum();
  const bool away = accept("away");
  if (away) expect("from");
  if (!away && !accept("toward") && !accept("towards")) refuse("'toward' or 'away from'");
  Syntax place = expression();
  return node(Kind::move, begin, away ? "away" : "toward", std::move(distance), std::move(place));
}

Syntax Parser::narration() { return words_until('\0'); }

// Its own words are quoted parts with no length, which tells them from a 'label' in braces.
Syntax Parser::words_until(char stop) {
  const std::string& all = phrase_->text.value;
  Syntax result = node(Kind::narration, offset_);
  while (offset_ < all.size() && all[offset_] != stop) {
    const std::size_t end = std::min(all.find_first_of(std::string{'{', stop}, offset_), all.size());
    if (end > offset_) {
      result.parts.push_back(node(Kind::quoted, offset_, all.substr(offset_, end - offset_)));
      skip_to(end);
    } else {
      skip_to(end + 1);
      result.parts.push_back(expression());
      expect("}");
    }
  }
  result.end = offset_;
  return result;
}

}  // namespace sandtable::rules
