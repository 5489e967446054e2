// The grammar of formulas and groups, from the loosest binding to the tightest.
#include <algorithm>

#include "rules/formula/parser.hpp"

namespace sandtable::rules {
namespace {

bool names_a_crowd(std::string_view word) {
  return word == "everyone" || word == "enemies" || word == "friends" || word == "members";
}

bool is_free_word(const Token& token) { return token.kind == Token::Kind::word && !is_reserved(token.text); }

}  // namespace

Syntax Parser::expression() {
  const Nesting nesting(*this);
  Syntax value = disjunction();
  if (!accept("if")) return value;
  Syntax condition = disjunction();
  if (!accept("else")) refuse("'else', as in 'A if CONDITION else B' (a step reads 'if CONDITION then STEP'),");
  Syntax otherwise = expression();
  const std::size_t begin = value.begin;
  return node(Kind::conditional, begin, {}, std::move(condition), std::move(value), std::move(otherwise));
}

Syntax Parser::chain(Rule operand, std::initializer_list<std::string_view> operators) {
  const std::size_t begin = token().begin;
  Syntax left = (this->*operand)();
  while (std::ranges::any_of(operators, [&](std::string_view one) { return token().is(one); })) {
    std::string word = take().text;
    Syntax right = (this->*operand)();
    left = node(Kind::binary, begin, std::move(word), std::move(left), std::move(right));
  }
  return left;
}

Syntax Parser::disjunction() { return chain(&Parser::conjunction, {"or"}); }
Syntax Parser::conjunction() { return chain(&Parser::negation, {"and"}); }
Syntax Parser::sum() { return chain(&Parser::product, {"+", "-"}); }
Syntax Parser::product() { return chain(&Parser::signed_term, {"*", "/", "%"}); }

Syntax Parser::negation() {
  const std::size_t begin = token().begin;
  if (!accept("not")) return comparison();
  const Nesting nesting(*this);
  Syntax operand = negation();
  return node(Kind::negation, begin, {}, std::move(operand));
}

Syntax Parser::comparison() {
  const std::size_t begin = token().begin;
  Syntax left = sum();
  const bool is = accept("is");
  const bool negated = accept("not") || accept("!=");
  Syntax result;
  if (accept("in")) {
    result = membership(std::move(left));
  } else if (is || negated || accept("==") || accept("=")) {
    Syntax right = sum();
    result = node(Kind::binary, begin, "is", std::move(left), std::move(right));
  } else if (token().is("<") || token().is("<=") || token().is(">") || token().is(">=")) {
    std::string word = take().text;
    Syntax right = sum();
    result = node(Kind::binary, begin, std::move(word), std::move(left), std::move(right));
  } else {
    return left;
  }
  if (token().is("<") || token().is("<=") || token().is(">") || token().is(">=")) refuse("'and' between comparisons");
  return negated ? node(Kind::negation, begin, {}, std::move(result)) : result;
}

Syntax Parser::membership(Syntax left) {
  const std::size_t begin = left.begin;
  if (!accept("(")) {
    Syntax right = term();
    return node(Kind::binary, begin, "in", std::move(left), std::move(right));
  }
  Syntax result = node(Kind::one_of, begin, {}, std::move(left));
  do {
    result.parts.push_back(expression());
  } while (accept(","));
  expect(")");
  result.end = offset_;
  return result;
}

Syntax Parser::signed_term() {
  const std::size_t begin = token().begin;
  if (!token().is("-") && !token().is("+")) return pool_steps(term(), begin);
  const Nesting nesting(*this);
  std::string sign = take().text;
  Syntax zero = node(Kind::number, begin);
  Syntax operand = signed_term();
  return node(Kind::binary, begin, std::move(sign), std::move(zero), std::move(operand));
}

Syntax Parser::term() {
  Syntax result = primary();
  while (true) {
    if (accept(".")) {
      result = owned(std::move(result), named(Kind::name, "a name after the dot"));
    } else if (accept("[")) {
      Syntax index = expression();
      expect("]");
      result = owned(std::move(result), node(Kind::indexed, 0, {}, std::move(index)));
    } else if (token().is("passes") || token().is("fails")) {
      Syntax made = test();
      Syntax& inner = made.kind == Kind::negation ? made.parts[0] : made;
      inner = owned(std::move(result), std::move(inner));
      return made;
    } else if (accept("throws")) {
      return owned(std::move(result), accept("on") ? table() : plain_dice());
    } else if (token().is("looks") && after_token().is("up")) {
      skip_to(after_token().end);
      return owned(std::move(result), table());
    } else if (starts_choice("chooses")) {
      result = owned(std::move(result), choice());
    } else if (starts_dice()) {
      const std::size_t begin = result.begin;
      return dice(std::move(result), begin);
    } else {
      return result;
    }
  }
}

Syntax Parser::primary() {
  const Token first = token();
  if (first.kind == Token::Kind::number || first.kind == Token::Kind::fraction) {
    take();
    Syntax result = node(first.kind == Token::Kind::number ? Kind::number : Kind::fraction, first.begin);
    result.number = first.number;
    return result;
  }
  if (first.kind == Token::Kind::quoted) return node(Kind::quoted, first.begin, take().text);
  if (first.kind == Token::Kind::dice) return plain_dice();
  if (accept("(")) {
    Syntax inner = expression();
    expect(")");
    if (starts_dice()) return dice(std::move(inner), first.begin);
    return inner;
  }
  if (first.is("passes") || first.is("fails")) return test();
  if ((first.is("throw") && after_token().is("on")) || (first.is("look") && after_token().is("up"))) {
    skip_to(after_token().end);
    return table();
  }
  if (accept("true") || accept("false") || accept("self") || accept("nobody")) {
    return node(Kind::name, first.begin, first.text);
  }
  if (starts_choice("choose")) return choice();
  if (starts_cards("draw")) return cards();
  Syntax name = named(Kind::name, "a number, dice or a name");
  return name.word == "d" && !name.parts.empty() ? shorthand(std::move(name)) : name;
}

Syntax Parser::named(Kind kind, std::string_view what) {
  const Token name = expect_name(what);
  Syntax result = node(kind, name.begin, name.text);
  if (!accept("(")) return result;
  if (!accept(")")) {
    result.parts.push_back(kind == Kind::name && takes_group(name.text) ? group() : expression());
    while (accept(",")) result.parts.push_back(expression());
    if (!accept(")")) refuse("',' or ')'");
  }
  result.end = offset_;
  return result;
}

Syntax Parser::test() {
  const Token verb = take();
  Syntax result = named(Kind::test, "the name of a test");
  return verb.is("fails") ? node(Kind::negation, verb.begin, {}, std::move(result)) : result;
}

Syntax Parser::table() {
  Syntax result = named(Kind::table, "the name of a table");
  if (accept("as")) result.alias = expect_name("a name to count this use under").text;
  return result;
}

// Adjectives, "within" and "in" are short for conditions on the candidate.
Syntax Parser::group() {
  const Nesting nesting(*this);
  const std::size_t begin = token().begin;
  std::string candidate = "it";
  if (is_free_word(token()) && !names_a_crowd(token().text) && after_token().is("in")) {
    candidate = take().text;
    take();
  }
  Syntax result = node(Kind::group, begin, candidate);
  const auto about_candidate = [&](std::string word, Syntax other) {
    const std::size_t from = other.begin;
    return node(Kind::binary, from, std::move(word), node(Kind::name, from, candidate), std::move(other));
  };
  const auto next_word = [&] {
    const bool is_owned = token().is("self") || is_free_word(token()) || token().kind == Token::Kind::quoted;
    if (is_owned && (after_token().is(".") || after_token().is("("))) return term();
    const Token word = token().kind == Token::Kind::quoted
                           ? take()
                           : expect_name("a group, such as 'enemies', 'friends', 'everyone' or a side,");
    return node(word.kind == Token::Kind::quoted ? Kind::quoted : Kind::name, word.begin, word.text);
  };
  result.parts.push_back(next_word());
  while (is_free_word(token()) || token().kind == Token::Kind::quoted) {
    Syntax adjective = about_candidate("is", std::move(result.parts[0]));
    result.parts.push_back(std::move(adjective));
    result.parts[0] = next_word();
  }
  while (token().is("within") || token().is("in")) {
    const Token word = take();
    if (word.is("in")) {
      Syntax place = term();
      if (!place.is_bare_name() || place.word != candidate) {
        result.parts.push_back(about_candidate("in", std::move(place)));
        continue;
      }
      // Nothing is in itself, so in "enemies in it" the word keeps its outer meaning.
      const std::string inner = "one of them";
      Syntax inside = node(Kind::binary, word.begin, "in", node(Kind::name, word.begin, inner), std::move(place));
      result.parts[0] = node(Kind::group, begin, inner, std::move(result.parts[0]), std::move(inside));
      continue;
    }
    Syntax reach = sum();
    Syntax centre = accept("of") ? term() : node(Kind::name, word.begin, "self");
    Syntax range = node(Kind::name, word.begin, "range", node(Kind::name, word.begin, candidate), std::move(centre));
    result.parts.push_back(node(Kind::binary, word.begin, "<=", std::move(range), std::move(reach)));
  }
  if (accept("where")) result.parts.push_back(expression());
  result.end = offset_;
  return result;
}

Syntax Parser::order() {
  if (token().is("alternate")) return alternation();
  return plain_order("'deployment', 'random', 'alternate', 'highest FORMULA' or 'lowest FORMULA'");
}

Syntax Parser::plain_order(std::string_view wanted) {
  const Token first = token();
  if (accept("deployment") || accept("random")) return node(Kind::order, first.begin, first.text);
  if (!accept("highest") && !accept("lowest")) refuse(wanted);
  Syntax key = expression();
  return node(Kind::order, first.begin, first.text, std::move(key));
}

Syntax Parser::alternation() {
  const std::size_t begin = take().begin;
  Syntax result = node(Kind::order, begin, "alternate", node(Kind::number, begin));
  while (accept(",") || token().kind != Token::Kind::end) {
    const Token first = token();
    bool repeated = false;
    if (accept("starting") || accept("skipping")) {
      if (first.is("starting")) expect("with");
      repeated = std::any_of(result.parts.begin() + 1, result.parts.end(),
                             [&](const Syntax& clause) { return clause.word == first.text; });
      Syntax formula = expression();
      result.parts.push_back(node(Kind::let, first.begin, first.text, std::move(formula)));
    } else {
      Syntax within =
          plain_order("'starting with SIDE', 'skipping CONDITION', 'random', 'highest FORMULA' or 'lowest FORMULA'");
      repeated = !result.alias.empty();
      result.alias = within.word;
      if (!within.parts.empty()) result.parts[0] = std::move(within.parts[0]);
    }
    if (repeated)
      fail(phrase_->text.part(first.begin, offset_ - first.begin), "the order has already said this; keep only one");
  }
  if (result.alias.empty()) result.alias = "deployment";
  result.end = offset_;
  return result;
}

Syntax Parser::split() {
  Syntax result = node(Kind::split, 0);
  do {
    const std::size_t begin = token().begin;
    std::string name;
    if (is_free_word(token()) && after_token().is("=")) {
      name = take().text;
      take();
    }
    Syntax formula = expression();
    if (name.empty() && formula.kind != Kind::name) {
      fail(formula.place(), "a split by a formula needs a name, as in 'hurt = wounds > 0'");
    }
    if (name.empty()) name = formula.word;
    result.parts.push_back(node(Kind::let, begin, std::move(name), std::move(formula)));
  } while (accept(","));
  result.end = offset_;
  return result;
}

}  // namespace sandtable::rules
