#include "rules/text/json_syntax.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "rules/text/numbers.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::rules {
namespace {

constexpr std::string_view json_spaces = " \t\n\r";
constexpr std::string_view json_punctuation = "{}[]:,";

// The bytes at the front that mean nothing: a comment, a space, or the fence round an example copied from Markdown.
std::size_t ignorable_length(const std::shared_ptr<const Source>& source, std::size_t offset) {
  const std::string_view rest = std::string_view(source->text).substr(offset);
  if (rest.starts_with("//") || rest.starts_with("```")) return std::min(rest.find('\n'), rest.size());
  if (rest.starts_with("/*")) {
    const std::size_t end = rest.find("*/", 2);
    if (end == std::string_view::npos) throw BadInput({source, offset, 2}, "this comment is never closed with */");
    return end + 2;
  }
  const Character next = first_character(rest);
  return is_space(next.code) ? next.bytes : 0;
}

// Works out why the parser stopped from what it could have taken next.
class StopExplainer {
 public:
  StopExplainer(const std::shared_ptr<const Source>& source, std::string_view text, const JsonStop& stop)
      : source_(source), text_(text), stop_(stop), at_(skip_spaces(stop.offset)) {}

  Diagnostic explain() {
    const bool wants_comma = stop_.open != nullptr && !stop_.after_key && !stop_.open->items.empty();
    const char separator = stop_.after_key ? ':' : ',';
    const bool separated = (wants_comma || stop_.after_key) && text_.substr(at_).starts_with(separator);
    if (separated) at_ = skip_spaces(at_ + 1);
    if (const std::optional<Diagnostic> curly = curly_quote()) return *curly;
    if (at_ == text_.size()) return early_end();
    if (token().starts_with('#')) return here("a comment begins with //, not #");
    if (stop_.open == nullptr) return outside_brackets();
    if (stop_.after_key && !separated) return here("a colon (:) must come between a name and its value");
    if (wants_comma && !separated) return missing_comma();
    return stop_.open->is(Json::Kind::object) && !stop_.after_key ? bad_key() : bad_value();
  }

 private:
  [[nodiscard]] std::size_t skip_spaces(std::size_t from) const {
    return std::min(text_.find_first_not_of(json_spaces, from), text_.size());
  }

  [[nodiscard]] std::string_view token() const { return text_.substr(at_, json_token_length(text_.substr(at_))); }

  [[nodiscard]] Diagnostic at(std::size_t offset, std::size_t length, std::string message) const {
    return {{source_, offset, length, stop_.open != nullptr ? stop_.open->text.place.path : ""}, std::move(message)};
  }

  [[nodiscard]] Diagnostic here(std::string message) const { return at(at_, token().size(), std::move(message)); }

  // One that closes a string is swallowed by it, and the parser stops later; so the whole line is searched.
  [[nodiscard]] std::optional<Diagnostic> curly_quote() const {
    const std::size_t begin = text_.substr(0, at_).rfind('\n') + 1;
    const std::string_view line = text_.substr(begin, text_.find('\n', at_) - begin);
    std::size_t found = std::string_view::npos;
    for (const std::string_view quote : {"\u201C", "\u201D", "\u201E", "\u2018", "\u2019"}) {
      if (token().starts_with(quote)) found = std::min(found, at_ - begin);
    }
    if (std::count(line.begin(), line.end(), '"') % 2 == 1) {
      found = std::min({found, line.find("\u201C"), line.find("\u201D")});
    }
    if (found == std::string_view::npos) return std::nullopt;
    return at(begin + found, 3,
              "this is a curly quote, as word processors make; use straight quotes (\"), and a plain text editor");
  }

  [[nodiscard]] Diagnostic early_end() const {
    if (stop_.open == nullptr) return at(0, 0, "the file is empty; a rule file is written between { and }");
    const bool list = stop_.open->is(Json::Kind::list);
    return {stop_.open->text.place, fmt::format("the file ends before this {} is closed; a {} is missing, or the file "
                                                "was cut short",
                                                list ? '[' : '{', list ? ']' : '}')};
  }

  [[nodiscard]] Diagnostic outside_brackets() const {
    if (stop_.offset == 0) return here("this is not JSON; a rule file begins with {");
    return here(fmt::format("there is more after the file's closing bracket at {}; is there one }} too many?",
                            location({source_, stop_.offset - 1})));
  }

  [[nodiscard]] Diagnostic wrong_bracket() const {
    const bool list = stop_.open->is(Json::Kind::list);
    return here(fmt::format("expected {} to close the {} at {}", list ? ']' : '}', list ? '[' : '{',
                            location(stop_.open->text.place)));
  }

  [[nodiscard]] Diagnostic missing_comma() const {
    if (token() == "]" || token() == "}") return wrong_bracket();
    if (token() == ":" && stop_.open->is(Json::Kind::list)) return wrong_bracket();
    if (token() == ":") return here("a second colon; is a comma or a { missing before it?");
    if (token().starts_with(';')) return at(at_, 1, "entries are parted by commas, not semicolons");
    const Json& last = stop_.open->items.back();
    const bool same_line = text_.substr(stop_.offset, at_ - stop_.offset).find('\n') == std::string_view::npos;
    const bool runs_on = same_line && token().find_first_of("\"{[") != 0;
    if (runs_on && last.is(Json::Kind::string)) {
      return here("the quotes closed just before this; is a quote or a comma missing? Inside a text, write \\\"");
    }
    if (runs_on && last.is(Json::Kind::number) && at_ != stop_.offset && parse_number(token())) {
      return at(stop_.offset, 1, "a comma is missing here");
    }
    if (runs_on && last.text.value == "0" && parse_number(token())) {
      return at(last.text.place.offset, 1, "write this number as " + number_text(*parse_number(token())));
    }
    if (runs_on && last.is(Json::Kind::number)) {
      return at(last.text.place.offset, at_ + token().size() - last.text.place.offset,
                "this is not a plain number; a band, a formula or dice must be in double quotes");
    }
    return at(stop_.offset, 1, "a comma is missing here");
  }

  [[nodiscard]] Diagnostic bad_string() const {
    const std::string_view written = token();
    for (std::size_t i = 1; i < written.size(); ++i) {
      if (static_cast<unsigned char>(written[i]) < ' ') return at(at_ + i, 1, "a control character is in this text");
      if (written[i] == '"') return here("a \\u in this text is not followed by the four hex digits of a character");
      if (written[i] == '\\' && written.substr(++i, 1).find_first_of("\"\\/bfnrtu") != 0) {
        return at(at_ + i - 1, 2, "a backslash in a text must be doubled; in a path, write / instead");
      }
    }
    return here("this text has no closing quote (\") on its line");
  }

  [[nodiscard]] Diagnostic bad_key() const {
    if (token().starts_with('"')) return bad_string();
    if (token() == "]") return wrong_bracket();
    if (token() == ",") return here("there is one comma too many");
    const bool after_number = !stop_.open->items.empty() && stop_.open->items.back().is(Json::Kind::number);
    if (after_number && at_ == stop_.offset + 1 && parse_number(token())) {
      return at(stop_.offset, 1, "write a number with no comma in it: 1000, or 11.5");
    }
    if (token() == "{" || token() == "[") return here("inside { } every entry needs a name, as in \"name\": value");
    return here("a name must be in double quotes (\")");
  }

  [[nodiscard]] Diagnostic bad_value() const {
    if (token().starts_with('"')) return bad_string();
    if (token() == "}" && !stop_.after_key) return wrong_bracket();
    if (token().find_first_of(json_punctuation) == 0) return here("a value is missing before this");
    if (token().starts_with('\'')) return here("text must be in double quotes (\"), not single ones");
    const std::string word = case_folded(token());
    if (word == "true" || word == "false" || word == "null") return here("write this in small letters: " + word);
    if (const std::optional<double> number = parse_number(word)) {
      return here("write this number as " + number_text(*number));
    }
    return here(in_quotes(token()) + " is no number that can be read; text and formulas must be in double quotes");
  }

  const std::shared_ptr<const Source>& source_;
  std::string_view text_;
  JsonStop stop_;
  std::size_t at_;
};

}  // namespace

std::size_t json_token_length(std::string_view text) {
  if (text.empty()) return 0;
  if (json_punctuation.find(text.front()) != std::string_view::npos) return 1;
  if (text.front() != '"') return std::min(text.find_first_of("{}[]:,\" \t\n\r"), text.size());
  std::size_t end = 1;
  while (end < text.size() && text[end] != '"' && text[end] != '\n') end += text[end] == '\\' ? 2 : 1;
  return end < text.size() && text[end] == '"' ? end + 1 : std::min(end, text.size());
}

std::string strict_json_text(const std::shared_ptr<const Source>& source) {
  std::string text = source->text;
  const auto blank = [&](std::size_t from, std::size_t length, auto is_blanked) {
    std::replace_if(text.data() + from, text.data() + from + length, is_blanked, ' ');
  };
  char last = '[';
  std::size_t spare_comma = std::string::npos;  // one that follows a value, if nothing has followed it yet
  for (std::size_t at = 0; at < text.size();) {
    if (const std::size_t ignored = ignorable_length(source, at); ignored > 0) {
      blank(at, ignored, [](char c) { return c != '\n'; });
      at += ignored;
      continue;
    }
    const char next = text[at];
    if ((next == '}' || next == ']') && spare_comma != std::string::npos) text[spare_comma] = ' ';
    spare_comma = next == ',' && last != '[' && last != '{' && last != ',' ? at : std::string::npos;
    last = next;
    const std::string_view rest = std::string_view(text).substr(at);
    const std::size_t length = next == '"' ? json_token_length(rest) : first_character(rest).bytes;
    blank(at, length, [](char c) { return c == '\t'; });
    at += length;
  }
  return text;
}

Diagnostic explain_json_stop(const std::shared_ptr<const Source>& source, std::string_view strict_text,
                             const JsonStop& stop) {
  return StopExplainer(source, strict_text, stop).explain();
}

}  // namespace sandtable::rules
