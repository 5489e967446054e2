// The grammar of dice, and of what may follow them: re-rolls, explosions, keeping and counting.
#include <algorithm>

#include "rules/formula/parser.hpp"

namespace sandtable::rules {
namespace {

bool is_any_of(const Token& token, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [&](std::string_view word) { return token.is(word); });
}

bool begins_pool_step(const Token& token) {
  return is_any_of(token, {"reroll", "explode", "compound", "keep", "drop", "count", "largest"});
}

// Whether it is a name or a number that belongs to the step before it, and not a word of the sentence round the dice.
bool begins_operand(const Token& token) {
  using Kind = Token::Kind;
  if (token.kind == Kind::number || token.kind == Kind::quoted || token.is("(") || token.is("self")) return true;
  return token.kind == Kind::word && !is_reserved(token.text) && !begins_pool_step(token) &&
         !is_any_of(token, {"toward", "towards", "away", "of", "from", "into"});
}

bool is_comparison(const Token& token) { return is_any_of(token, {"<", "<=", ">", ">=", "==", "=", "!="}); }

// Plain dice that are only kept or counted are a single node, and stored results carry the hash of that shape.
Syntax folded(Syntax step) {
  const Syntax& source = step.parts[0];
  const bool keeps = step.word.starts_with("keep ");
  const bool counts = step.word == "count" && (step.alias == ">=" || step.alias == "<=");
  if (source.kind != Syntax::Kind::dice || !source.word.empty() || !source.who.empty() || !(keeps || counts))
    return step;
  Syntax dice = std::move(step.parts[0]);
  dice.word = keeps ? step.word.substr(step.word.find(' ') + 1) : step.alias;
  dice.parts.push_back(std::move(step.parts[1]));
  dice.begin = step.begin;
  dice.end = step.end;
  dice.alias = dice.spelling();
  return dice;
}

}  // namespace

bool Parser::starts_dice() {
  return (token().kind == Token::Kind::dice && token().number == 0) || (token().is("d") && after_token().is("("));
}

Syntax Parser::plain_dice() {
  const std::size_t begin = token().begin;
  if (token().kind != Token::Kind::dice) {
    Syntax count = primary();
    if (count.kind == Kind::dice || count.kind == Kind::pool) return count;
    if (count.kind == Kind::name && !count.parts.empty() && (count.word == "d" || count.word == "pool"))
      return pool_steps(std::move(count), begin);
    if (!starts_dice()) refuse("dice, such as d6,");
    return dice(std::move(count), begin);
  }
  Syntax count = node(Kind::number, begin);
  count.end = token().end;
  count.number = std::max(token().number, 1.0);
  return dice(std::move(count), begin);
}

Syntax Parser::dice(Syntax count, std::size_t begin) {
  const Nesting nesting(*this);
  const Token die = take();
  if (die.is("d")) {
    expect("(");
    Syntax faces = expression();
    expect(")");
    return pool_steps(shorthand(node(Kind::pool, begin, "d", std::move(count), std::move(faces))), begin);
  }
  Syntax result = node(Kind::dice, begin, {}, std::move(count));
  result.number = die.faces;
  result.alias = result.spelling();
  return pool_steps(shorthand(std::move(result)), begin);
}

// It is read from the text itself, since none of it is a token.
Syntax Parser::shorthand(Syntax dice) {
  const std::size_t begin = dice.begin;
  const std::string_view all = phrase_->text.value;
  for (int steps = 0; steps < deepest_formula; ++steps) {
    const std::optional<Shorthand> found = read_shorthand(all.substr(offset_));
    if (!found) break;
    Syntax amount = node(Kind::number, offset_);
    skip_to(offset_ + found->length);
    amount.end = offset_;
    amount.number = found->number.value_or(1);
    dice = node(Kind::pool, begin, std::string(found->step), std::move(dice));
    const bool ranks = found->step.find(' ') != std::string_view::npos;
    if (ranks || found->number) dice.parts.push_back(std::move(amount));
    if (!ranks && found->number) dice.alias = "in";
    if (!ranks && (all.substr(offset_).starts_with('>') || all.substr(offset_).starts_with('<'))) {
      fail(phrase_->text.part(offset_, 1),
           "this could be about each die or about their total; write as in '3d6 explode 5+' or '(3d6!) >= 12'");
    }
    dice = folded(std::move(dice));
  }
  return dice;
}

Syntax Parser::pool_steps(Syntax source, std::size_t begin) {
  if (!begins_pool_step(token())) return source;
  const Nesting nesting(*this);
  const bool is_plain = source.kind == Kind::dice && source.word.empty() && source.end == offset_;
  Syntax step = node(Kind::pool, begin, take().text, std::move(source));
  const bool ranks = token().is("highest") || token().is("lowest");
  if (step.word == "largest") {
    if (!accept("set")) refuse("'set', as in '5d6 largest set',");
    step.word = "largest set";
  } else if (step.word == "keep" || step.word == "drop" || (step.word == "reroll" && ranks)) {
    if (!ranks) refuse("'highest' or 'lowest'");
    step.word += " " + take().text;
    step.parts.push_back(pool_amount(begin));
  } else {
    die_test(step, is_plain && step.word == "count");
  }
  step.end = offset_;
  return pool_steps(folded(std::move(step)), begin);
}

Syntax Parser::pool_amount(std::size_t begin) {
  if (token().kind == Token::Kind::number || token().is("(")) return primary();
  if (begins_operand(token())) return term();
  Syntax one = node(Kind::number, begin);
  one.number = 1;
  return one;
}

// The step's alias becomes the comparison, and its further parts what the dice are compared with.
void Parser::die_test(Syntax& step, bool counts_plain_dice) {
  const bool explodes = step.word == "explode" || step.word == "compound";
  if (token().is("in") || (token().is("not") && after_token().is("in"))) {
    step.alias = accept("not") ? "not in" : "in";
    take();
    expect("(");
    do {
      step.parts.push_back(expression());
    } while (accept(","));
    return expect(")");
  }
  const bool compared = is_comparison(token());
  const bool has_face =
      begins_operand(token()) || token().kind == Token::Kind::dice || (!explodes && token().is("-")) ||
      (counts_plain_dice && token().kind == Token::Kind::word && !is_any_of(token(), {"then", "else"}));
  if (!compared && !has_face) {
    if (!explodes)
      refuse("the faces to " + step.word + ", as in '" + step.word + " 1', '" + step.word + " 5+' or '" + step.word +
             " < 3',");
    return;
  }
  const std::string sign = compared ? take().text : "==";
  step.alias = sign == "!=" ? "not in" : (sign.starts_with('=') ? "in" : sign);
  const std::size_t begin = token().begin;
  if (accept("-")) {
    Syntax zero = node(Kind::number, begin);
    Syntax size = term();
    step.parts.push_back(node(Kind::binary, begin, "-", std::move(zero), std::move(size)));
  } else {
    step.parts.push_back(term());
  }
  if (compared) return refuse_unclear_sum(step.word);
  if (!token().is("+")) return;
  // In "count 6 + bonus" the + adds. Released files may have a space in "3d6 count 4 + - 1" and the like.
  const Token next = after_token();
  const bool adds = begins_operand(next) || (next.kind == Token::Kind::dice && (next.number > 0 || !counts_plain_dice));
  if (token().begin == offset_ || !adds) {
    take();
    step.alias = ">=";
  } else if (step.parts.back().kind != Kind::number && next.kind == Token::Kind::number) {
    refuse_unclear_sum(step.word);
  }
}

void Parser::refuse_unclear_sum(const std::string& step) {
  if (!is_any_of(token(), {"+", "-", "*", "/"})) return;
  fail(phrase_->text.part(token().begin, token().end - token().begin),
       "this could change the face needed or the " + std::string(step == "count" ? "count" : "total") +
           "; show which with brackets, as in '3d6 " + step + " >= (skill + 1)' or '(3d6 " + step + " >= skill) + 1'");
}

}  // namespace sandtable::rules
