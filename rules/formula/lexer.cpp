#include "rules/formula/lexer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "rules/formula/syntax.hpp"

namespace sandtable::rules {
namespace {

using Spelling = std::pair<std::string_view, std::string_view>;

// Longest first. Word processors and spreadsheets supply the later forms.
constexpr std::array<Spelling, 35> symbol_spellings{{
    {"<=", "<="}, {">=", ">="}, {"==", "=="}, {"!=", "!="}, {"<>", "!="}, {"+=", "+="}, {"-=", "-="},
    {"+", "+"},   {"-", "-"},   {"*", "*"},   {"/", "/"},   {"%", "%"},   {"<", "<"},   {">", ">"},
    {"=", "="},   {"(", "("},   {")", ")"},   {"[", "["},   {"]", "]"},   {"}", "}"},   {",", ","},
    {";", ";"},   {".", "."},   {"≤", "<="},  {"≥", ">="},  {"≠", "!="},  {"×", "*"},   {"÷", "/"},
    {"−=", "-="}, {"–=", "-="}, {"−", "-"},   {"–", "-"},   {"—", "-"},   {"（", "("},  {"）", ")"},
}};
constexpr std::array<Spelling, 4> quote_pairs{{{"'", "'"}, {"\"", "\""}, {"‘", "’"}, {"“", "”"}}};
constexpr std::array<Spelling, 6> blank_spellings{
    {{" ", ""}, {"\t", ""}, {"\n", ""}, {"\r", ""}, {"\u00A0", ""}, {"\u202F", ""}}};

template <std::size_t count>
const Spelling* spelling_at(const std::array<Spelling, count>& spellings, std::string_view rest) {
  const auto found = std::ranges::find_if(spellings, [&](const Spelling& one) { return rest.starts_with(one.first); });
  return found == spellings.end() ? nullptr : &*found;
}

bool is_decimal_digit(char letter) { return letter >= '0' && letter <= '9'; }

bool starts_with_word_letter(std::string_view rest) {
  if (rest.empty()) return false;
  const auto letter = static_cast<unsigned char>(rest[0]);
  if (letter >= 0x80) {
    return spelling_at(symbol_spellings, rest) == nullptr && spelling_at(quote_pairs, rest) == nullptr &&
           spelling_at(blank_spellings, rest) == nullptr;
  }
  return is_decimal_digit(rest[0]) || letter == '_' || (letter >= 'a' && letter <= 'z') ||
         (letter >= 'A' && letter <= 'Z');
}

std::size_t word_length(std::string_view rest) {
  std::size_t length = 0;
  while (starts_with_word_letter(rest.substr(length))) ++length;
  return length;
}

bool only_decimal_digits(std::string_view word) { return std::ranges::all_of(word, is_decimal_digit); }

double value_of_digits(std::string_view digits) {
  double value = 0;
  for (const char digit : digits) value = value * 10 + (digit - '0');
  return value;
}

// Where the 'd' stands, if the word is dice.
std::optional<std::size_t> dice_mark(std::string_view word) {
  const std::size_t mark = word.find_first_of("dD");
  if (mark == std::string_view::npos || mark + 1 == word.size()) return std::nullopt;
  const std::string_view faces = word.substr(mark + 1);
  if (!only_decimal_digits(word.substr(0, mark)) || (faces != "%" && !only_decimal_digits(faces))) return std::nullopt;
  return mark;
}

void refuse_token(Token& token, std::string message) {
  token.kind = Token::Kind::bad;
  token.text = std::move(message);
}

void read_dice_token(Token& token, std::size_t mark) {
  const std::string_view word = token.text;
  const double faces = word.back() == '%' ? 100 : value_of_digits(word.substr(mark + 1));
  token.kind = Token::Kind::dice;
  token.number = value_of_digits(word.substr(0, mark));
  if (faces < 1 || faces > most_faces) return refuse_token(token, fmt::format("a die has 1 to {} faces", most_faces));
  if (mark > 0 && (token.number < 1 || token.number > most_dice)) {
    return refuse_token(token, fmt::format("one throw has 1 to {} dice", most_dice));
  }
  if (mark == 0 && (faces == 66 || faces == 666)) {
    return refuse_token(
        token, fmt::format("to read six-sided dice as digits, write {}10 * d6 + d6; for one die of {} faces, write 1{}",
                           faces == 66 ? "" : "100 * d6 + ", faces, word));
  }
  token.faces = static_cast<int>(faces);
}

void read_number_token(const Text& text, Token& token) {
  if (token.text.ends_with("dF"))
    return refuse_token(token, R"(list this die's faces, as in "dice": {"fudge": [-1, 0, 1]}, and throw 4d(fudge))");
  if (token.text.ends_with('s') && only_decimal_digits(token.text.substr(0, token.text.size() - 1)))
    return refuse_token(token, "write a face without the s, as in '3d6 reroll 1'");
  if (!only_decimal_digits(token.text)) {
    return refuse_token(token, fmt::format("'{}' is not a number, dice or a name; to multiply, write *", token.text));
  }
  token.kind = Token::Kind::number;
  token.number = value_of_digits(token.text);
  if (token.number > largest_number)
    return refuse_token(token, fmt::format("the largest number is {}", largest_number));
  const std::string_view rest = std::string_view(text.value).substr(token.end);
  if (rest.starts_with('"') || rest.starts_with("”") || rest.starts_with("″"))
    return refuse_token(token, "write a distance without an inch mark");
  if (rest.size() < 2 || rest[0] != '.' || !is_decimal_digit(rest[1])) return;
  token.kind = Token::Kind::fraction;
  double unit = 1;
  for (++token.end; token.end < text.value.size() && is_decimal_digit(text.value[token.end]); ++token.end) {
    unit /= 10;
    token.number += unit * (text.value[token.end] - '0');
  }
}

// Of the token in a word that begins with a digit: only the number in "3d(battle)", and only the dice in "4d6kh3".
std::size_t length_of_number_or_dice(std::string_view rest, std::size_t word) {
  const std::size_t mark = rest.find_first_not_of("0123456789");
  if (mark >= word || (rest[mark] != 'd' && rest[mark] != 'D')) return word;
  if (rest.substr(mark).starts_with("d(")) return mark;
  const std::size_t dice = std::min(rest.find_first_not_of("0123456789", mark + 1), word);
  std::size_t end = dice;
  while (const std::optional<Shorthand> more = read_shorthand(rest.substr(end, word - end))) end += more->length;
  return dice > mark + 1 && end == word ? dice : word;
}

void read_word_token(const Text& text, Token& token, std::string_view rest) {
  std::size_t length = word_length(rest);
  if (rest.substr(length).starts_with('%') && dice_mark(rest.substr(0, length + 1))) ++length;
  if (is_decimal_digit(rest[0])) length = length_of_number_or_dice(rest, length);
  token.kind = Token::Kind::word;
  token.text = rest.substr(0, length);
  token.end = token.begin + length;
  if (const auto mark = dice_mark(token.text)) {
    read_dice_token(token, *mark);
  } else if (is_decimal_digit(rest[0])) {
    read_number_token(text, token);
  }
}

// A closing quote is written twice to stand for itself.
void read_quoted_token(const Text& text, Token& token, const Spelling& quotes) {
  const std::string_view all = text.value;
  const std::size_t width = quotes.second.size();
  token.kind = Token::Kind::quoted;
  token.end = token.begin + quotes.first.size();
  while (true) {
    const std::size_t close = all.find(quotes.second, token.end);
    if (close == std::string_view::npos) return refuse_token(token, "this quote is never closed");
    token.text += all.substr(token.end, close - token.end);
    token.end = close + width;
    if (!all.substr(token.end).starts_with(quotes.second)) return;
    token.text += quotes.second;
    token.end += width;
  }
}

std::string_view advice_on_sign(char sign) {
  switch (sign) {
    case '&':
      return "; write 'and'";
    case '|':
      return "; write 'or'";
    case '!':
      return "; write 'not'";
    case '?':
      return "; write 'A if CONDITION else B'";
    default:
      return "";
  }
}

}  // namespace

Token read_token(const Text& text, std::size_t offset) {
  const std::string_view all = text.value;
  while (const Spelling* blank = spelling_at(blank_spellings, all.substr(offset))) offset += blank->first.size();
  Token token{.begin = offset, .end = offset};
  const std::string_view rest = all.substr(offset);
  if (rest.empty()) return token;
  if (starts_with_word_letter(rest)) {
    read_word_token(text, token, rest);
  } else if (const Spelling* quotes = spelling_at(quote_pairs, rest)) {
    read_quoted_token(text, token, *quotes);
  } else if (const Spelling* symbol = spelling_at(symbol_spellings, rest)) {
    token.kind = Token::Kind::symbol;
    token.text = symbol->second;
    token.end += symbol->first.size();
  } else {
    ++token.end;
    refuse_token(token, fmt::format("'{}' has no meaning in a formula{}", rest[0], advice_on_sign(rest[0])));
  }
  return token;
}

std::optional<Shorthand> read_shorthand(std::string_view rest) {
  constexpr std::array<Spelling, 9> spellings{{{"!!", "compound"},
                                               {"!", "explode"},
                                               {"kh", "keep highest"},
                                               {"kl", "keep lowest"},
                                               {"k", "keep highest"},
                                               {"dh", "drop highest"},
                                               {"dl", "drop lowest"},
                                               {"ro", "reroll"},
                                               {"r", "reroll"}}};
  const Spelling* found = spelling_at(spellings, rest);
  if (found == nullptr || rest.starts_with("!=")) return std::nullopt;
  const std::size_t length = std::min(rest.find_first_not_of("0123456789", found->first.size()), rest.size());
  const std::string_view digits = rest.substr(found->first.size(), length - found->first.size());
  if (!digits.empty())
    return Shorthand{found->second, std::min<double>(value_of_digits(digits), largest_number), length};
  // Whole words may follow a closing bracket with no space, as in "3d(battle)keep highest".
  const std::string_view after = rest.substr(length);
  const bool is_word = rest[0] != '!' && starts_with_word_letter(after) && !read_shorthand(after);
  if (is_word || found->second == "reroll") return std::nullopt;
  return Shorthand{found->second, std::nullopt, length};
}

bool is_reserved(std::string_view word) {
  constexpr std::array<std::string_view, 18> reserved{"if",     "then",  "else", "and",    "or",    "not",
                                                      "is",     "in",    "let",  "passes", "fails", "throws",
                                                      "within", "where", "true", "false",  "self",  "nobody"};
  return std::ranges::find(reserved, word) != reserved.end();
}

bool is_usable_name(std::string_view name) {
  return !name.empty() && word_length(name) == name.size() && !is_decimal_digit(name[0]) && !dice_mark(name) &&
         !is_reserved(name);
}

}  // namespace sandtable::rules
