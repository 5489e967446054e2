#include "rules/text/unicode.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>

namespace sandtable::rules {
namespace {

constexpr char32_t replacement_character = 0xFFFD;

bool is_ascii(std::string_view text) {
  return std::all_of(text.begin(), text.end(), [](char c) { return static_cast<unsigned char>(c) < 0x80; });
}

const utf8proc_uint8_t* as_octets(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

std::size_t width_of(char32_t code) {
  return static_cast<std::size_t>(utf8proc_charwidth(static_cast<utf8proc_int32_t>(code)));
}

// utf8proc sorts a run of accents in quadratic time, and no real text has a long one.
bool has_heaped_accents(std::string_view text) {
  constexpr int most_accents = 30;
  int run = 0;
  while (!text.empty() && run <= most_accents) {
    const Character next = first_character(text);
    const utf8proc_category_t category = utf8proc_category(static_cast<utf8proc_int32_t>(next.code));
    run = category == UTF8PROC_CATEGORY_MN || category == UTF8PROC_CATEGORY_MC ? run + 1 : 0;
    text.remove_prefix(next.bytes);
  }
  return run > most_accents;
}

std::string mapped_by_utf8proc(std::string_view text, int options) {
  if (has_heaped_accents(text)) return std::string(text);
  utf8proc_uint8_t* result = nullptr;
  const auto size = utf8proc_map(as_octets(text), static_cast<utf8proc_ssize_t>(text.size()), &result,
                                 static_cast<utf8proc_option_t>(options));
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(result, &std::free);
  if (size < 0) return std::string(text);
  return {reinterpret_cast<const char*>(result), static_cast<std::size_t>(size)};
}

bool is_control(char32_t code) {
  const bool turns_direction = (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
  return code < 0x20 || (code >= 0x7F && code <= 0x9F) || code == 0x2028 || code == 0x2029 || turns_direction;
}

}  // namespace

Character first_character(std::string_view text) {
  if (const auto byte = static_cast<unsigned char>(text.front()); byte < 0x80) return {byte, 1, true};
  utf8proc_int32_t code = 0;
  const auto bytes = utf8proc_iterate(as_octets(text), static_cast<utf8proc_ssize_t>(text.size()), &code);
  if (bytes <= 0) return {replacement_character, 1, false};
  return {static_cast<char32_t>(code), static_cast<std::size_t>(bytes), true};
}

void append_character(std::string& text, char32_t code) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  const auto size = utf8proc_encode_char(static_cast<utf8proc_int32_t>(code), bytes.data());
  text.append(bytes.begin(), bytes.begin() + size);
}

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    const Character next = first_character(text);
    if (!next.valid) return false;
    text.remove_prefix(next.bytes);
  }
  return true;
}

std::size_t count_characters(std::string_view text) {
  std::size_t count = 0;
  for (; !text.empty(); ++count) text.remove_prefix(first_character(text).bytes);
  return count;
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) {
    const Character next = first_character(text);
    width += width_of(next.code);
    text.remove_prefix(next.bytes);
  }
  return width;
}

std::string shortened(std::string_view text, std::size_t width) {
  if (display_width(text) <= width) return std::string(text);
  const std::string dots(std::min<std::size_t>(width, 3), '.');
  std::size_t end = 0;
  for (std::size_t used = dots.size();;) {
    const Character next = first_character(text.substr(end));
    used += width_of(next.code);
    if (used > width) return std::string(text.substr(0, end)) + dots;
    end += next.bytes;
  }
}

std::string composed(std::string_view text) {
  return is_ascii(text) ? std::string(text) : mapped_by_utf8proc(text, UTF8PROC_STABLE | UTF8PROC_COMPOSE);
}

std::string case_folded(std::string_view text) {
  if (!is_ascii(text)) return mapped_by_utf8proc(text, UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD);
  std::string folded(text);
  for (char& c : folded) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return folded;
}

std::string form_folded(std::string_view text) {
  return mapped_by_utf8proc(text, UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD);
}

std::string printable(std::string_view text) {
  std::string result;
  result.reserve(text.size());
  while (!text.empty()) {
    const Character next = first_character(text);
    if (next.code == '\t' || next.code == '\n' || next.code == '\r') {
      result += ' ';
    } else {
      append_character(result, is_control(next.code) ? replacement_character : next.code);
    }
    text.remove_prefix(next.bytes);
  }
  return result;
}

bool is_space(char32_t code) {
  if (code < 0x80) return code == ' ' || (code >= '\t' && code <= '\r');
  return code == 0x200B || code == 0x2060 || code == 0xFEFF ||
         utf8proc_category(static_cast<utf8proc_int32_t>(code)) == UTF8PROC_CATEGORY_ZS;
}

std::string_view trimmed(std::string_view text) {
  std::size_t begin = text.size();
  std::size_t end = text.size();
  for (std::size_t at = 0; at < text.size();) {
    const Character next = first_character(text.substr(at));
    if (!is_space(next.code)) {
      begin = std::min(begin, at);
      end = at + next.bytes;
    }
    at += next.bytes;
  }
  return text.substr(begin, end - begin);
}

std::string with_plain_spaces_and_digits(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const Character next = first_character(text);
    if (next.code >= U'\uFF10' && next.code <= U'\uFF19') {
      append_character(plain, next.code - U'\uFF10' + U'0');
    } else if (!is_space(next.code)) {
      plain += text.substr(0, next.bytes);
    } else if (next.code < 0x80 || width_of(next.code) > 0) {
      plain += ' ';
    }
    text.remove_prefix(next.bytes);
  }
  return plain;
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t widest = 70;
  return "'" + shortened(printable(text.substr(0, 8 * widest)), widest) + "'";
}

}  // namespace sandtable::rules
