#include "rules/formula/parser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "rules/formula/builtins.hpp"

namespace sandtable::rules {
namespace {

// For slips that come from how printed rules are written. `before` is the text up to what was found.
std::string_view advice_on_slip(std::string_view before, const Token& found) {
  while (before.ends_with(' ')) before.remove_suffix(1);
  const bool operand_missing = found.kind == Token::Kind::end || found.is("then") || found.is("else");
  if (operand_missing && before.ends_with('+'))
    return "; for a throw of 4 or more write 4, or 'd6 >= 4', without the +";
  if (operand_missing && before.ends_with('%')) return "; write a percentage without the %, as in 'd100 <= 50'";
  if (found.kind == Token::Kind::number && before.ends_with("d6")) return "; to compare a throw, write as in 'd6 >= 4'";
  if (before.ends_with("for") && found.is("each"))
    return R"(; write a block: {"for_each": "man in enemies", "do": ...})";
  if (found.is("exploding") || found.is("explodes")) return "; write as in '3d6 explode 6'";
  if (found.is("re") || found.is("rerolling") || found.is("rerolls")) return "; write as in '3d6 reroll 1'";
  const std::string_view last_word = before.substr(before.find_last_of(" ;") + 1);
  if (last_word == "draw" || last_word == "deal") return "; cards are drawn as in 'draw 2 from orders into hand'";
  if (last_word == "discard") return "; write as in 'discard card from hand' or 'discard all from hand'";
  if (last_word == "shuffle") return "; a deck is always shuffled, and 'reshuffle orders' puts its discards back";
  std::string lower = found.text;
  for (char& letter : lower) letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  const bool capital =
      (lower != found.text && is_reserved(lower)) || before == "If" || before == "IF" || before == "Let";
  return capital ? "; words such as 'if', 'then' and 'and' are written in lower case" : "";
}

// As do "Guns explode" and "draw from reserve", which in a table's cell are results.
bool reads_as_words(const Syntax& syntax) {
  if (syntax.kind == Syntax::Kind::cards || syntax.kind == Syntax::Kind::choice) return true;
  if (syntax.kind == Syntax::Kind::pool && syntax.word != "d" && syntax.parts[0].parts.empty()) return true;
  return std::ranges::any_of(syntax.parts, reads_as_words);
}

Formula parse_or_throw(Text text, Parser::Rule rule) {
  std::variant<Formula, Diagnostic> parsed = Parser::parse(std::move(text), rule);
  if (const auto* fault = std::get_if<Diagnostic>(&parsed)) throw BadInput(Diagnostics{*fault});
  return std::get<Formula>(std::move(parsed));
}

}  // namespace

const Text& Formula::text() const { return phrase_->text; }

Place Syntax::place() const { return phrase->text.part(begin, end - begin); }

std::string_view Syntax::spelling() const { return std::string_view(phrase->text.value).substr(begin, end - begin); }

bool takes_group(std::string_view function) {
  const Builtin* builtin = find_builtin(function);
  return builtin != nullptr && builtin->form == Builtin::Form::group;
}

Formula parse_formula(Text text) { return parse_or_throw(std::move(text), &Parser::expression); }
Formula parse_step(Text text) { return parse_or_throw(std::move(text), &Parser::steps); }
Formula parse_group(Text text) { return parse_or_throw(std::move(text), &Parser::group); }
Formula parse_order(Text text) { return parse_or_throw(std::move(text), &Parser::order); }
Formula parse_narration(Text text) { return parse_or_throw(std::move(text), &Parser::narration); }
Formula parse_split(Text text) { return parse_or_throw(std::move(text), &Parser::split); }

bool is_formula(std::string_view text) {
  const std::variant<Formula, Diagnostic> parsed = Parser::parse({std::string(text)}, &Parser::expression);
  const auto* formula = std::get_if<Formula>(&parsed);
  return formula != nullptr && !reads_as_words(tree(*formula));
}

std::variant<Formula, Diagnostic> Parser::parse(Text text, Rule rule) {
  if (text.value.size() > longest_formula) {
    return Diagnostic{text.part(0, 1), fmt::format("this is longer than the limit of {} characters; split it into "
                                                   "named values or several steps",
                                                   longest_formula)};
  }
  auto phrase = std::make_shared<Phrase>();
  phrase->text = std::move(text);
  Parser parser(*phrase);
  phrase->tree = (parser.*rule)();
  if (parser.token().kind != Token::Kind::end) parser.refuse("an operator, or nothing more,");
  if (parser.fault_) return *parser.fault_;
  return Formula(std::move(phrase));
}

Parser::Nesting::Nesting(Parser& parser) : parser_(&parser) {
  if (parser.depth_ >= deepest_formula) {
    parser.fail(parser.phrase_->text.part(parser.offset_, 1),
                fmt::format("this is nested deeper than the limit of {} levels", deepest_formula));
  }
  ++parser.depth_;
}

void Parser::fail(Place place, std::string message) {
  if (!fault_) fault_ = Diagnostic{std::move(place), std::move(message)};
  peeked_ = false;
}

Token Parser::read_from(std::size_t offset) {
  if (!fault_) {
    Token next = read_token(phrase_->text, offset);
    if (next.kind != Token::Kind::bad) return next;
    fail(phrase_->text.part(next.begin, next.end - next.begin), std::move(next.text));
  }
  return {.begin = offset, .end = offset};
}

const Token& Parser::token() {
  if (!peeked_) token_ = read_from(offset_);
  peeked_ = true;
  return token_;
}

Token Parser::after_token() { return read_from(token().end); }

Token Parser::take() {
  Token taken = token();
  skip_to(taken.end);
  return taken;
}

void Parser::skip_to(std::size_t offset) {
  offset_ = offset;
  peeked_ = false;
}

bool Parser::accept(std::string_view wanted) {
  if (!token().is(wanted)) return false;
  skip_to(token_.end);
  return true;
}

void Parser::expect(std::string_view wanted) {
  if (!accept(wanted)) refuse(fmt::format("'{}'", wanted));
}

Token Parser::expect_name(std::string_view what) {
  if (token().kind != Token::Kind::word || is_reserved(token().text)) refuse(what);
  return take();
}

void Parser::refuse(std::string_view wanted) {
  const Token& found = token();
  const std::size_t length = found.end - found.begin;
  const std::string what = found.kind == Token::Kind::end
                               ? "the text ends"
                               : fmt::format("found '{}'", phrase_->text.value.substr(found.begin, length));
  fail(phrase_->text.part(found.begin, length),
       fmt::format("expected {} but {}{}", wanted, what,
                   advice_on_slip(std::string_view(phrase_->text.value).substr(0, found.begin), found)));
}

Syntax Parser::owned(Syntax who, Syntax thing) const {
  thing.begin = who.begin;
  thing.end = offset_;
  thing.who.push_back(std::move(who));
  return thing;
}

}  // namespace sandtable::rules
