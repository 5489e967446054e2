#include "rules/text/spreadsheet_guess.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "rules/text/unicode.hpp"

namespace sandtable::rules {
namespace {

// These lists are case-folded, with a space round each word.
constexpr std::string_view truth_words =
    " true false wahr falsch vrai faux verdadero falso vero waar onwaar verdadeiro prawda fałsz sant falskt sand falsk"
    " sann usann tosi epätosi pravda nepravda igaz hamis doğru yanliş yanlış истина ложь ";

// A month is also known by its first three letters or more.
constexpr std::string_view month_words =
    " january february march april may june july august september october november december"
    " jänner märz mrz mai juni juli oktober dezember janvier février mars avril juin juillet août septembre octobre"
    " novembre décembre enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre"
    " gennaio febbraio aprile maggio giugno luglio settembre ottobre dicembre januari februari maart mrt mei augustus"
    " janeiro fevereiro março maio junho julho setembro outubro novembro dezembro maj augusti marts desember"
    " styczeń stycznia luty lutego marzec marca kwiecień kwietnia maja czerwiec czerwca lipiec lipca sierpień sierpnia"
    " wrzesień września październik października listopada grudzień grudnia"
    " январь января февраль февраля марта апрель апреля май мая июнь июня июль июля августа сентябрь сентября"
    " октябрь октября ноябрь ноября декабрь декабря ";

// These make nothing of a number alone, but may stand in a date.
constexpr std::string_view words_in_dates =
    " monday tuesday wednesday thursday friday saturday sunday montag dienstag mittwoch donnerstag freitag samstag"
    " sonntag lundi mardi mercredi jeudi vendredi samedi dimanche de of ";

constexpr std::string_view currency_words = " kr zł kč chf eur usd gbp lei руб ";
constexpr std::string_view words_after_numbers = " am pm 年 月 日 時 分 秒 년 월 일 ";

bool lists_word(std::string_view list, const std::string& word) {
  return list.find(' ' + word + ' ') != std::string_view::npos;
}

bool lists_start_of_word(std::string_view list, const std::string& word) {
  return count_characters(word) >= 3 ? list.find(' ' + word) != std::string_view::npos : lists_word(list, word);
}

enum class Glyph : std::uint8_t { digit, mark, letter };

Glyph glyph_of(char32_t code) {
  constexpr std::u32string_view marks = U"+-/.,:%()'’−–％．，／：";
  const utf8proc_category_t category = utf8proc_category(static_cast<utf8proc_int32_t>(code));
  if (category == UTF8PROC_CATEGORY_ND) return Glyph::digit;
  const bool is_mark =
      category == UTF8PROC_CATEGORY_SC || is_space(code) || marks.find(code) != std::u32string_view::npos;
  return is_mark ? Glyph::mark : Glyph::letter;
}

struct GlyphRun {
  Glyph glyph;
  std::string text;
};

std::vector<GlyphRun> glyph_runs(std::string_view text) {
  std::vector<GlyphRun> runs;
  while (!text.empty()) {
    const Character character = first_character(text);
    const Glyph glyph = glyph_of(character.code);
    if (runs.empty() || runs.back().glyph != glyph) runs.push_back({glyph, ""});
    runs.back().text += text.substr(0, character.bytes);
    text.remove_prefix(character.bytes);
  }
  return runs;
}

// As the letters in "1 Mai", "5 pm", "5 p.m.", "20 kr", "R$ 5", "1e5" and "2026-01-02T10:30".
bool belongs_in_value(const std::vector<GlyphRun>& runs, std::size_t at) {
  const std::string& word = runs[at].text;
  if (lists_start_of_word(month_words, word) || lists_word(currency_words, word)) return true;
  if (at + 1 < runs.size() && runs[at + 1].text.starts_with('$')) return word.size() <= 2;
  const auto is_digit = [](const GlyphRun& run) { return run.glyph == Glyph::digit; };
  const auto here = runs.begin() + static_cast<std::ptrdiff_t>(at);
  if (std::none_of(runs.begin(), here, is_digit)) return false;
  if (word == "e" || word == "t") return is_digit(runs[at - 1]) && std::any_of(here, runs.end(), is_digit);
  if (word == "a" || word == "p") return runs[at - 1].text == " ";
  if (word == "m") return at >= 2 && lists_word(" a p ", runs[at - 2].text);
  return lists_word(words_after_numbers, word);
}

bool looks_like_value(const std::string& folded) {
  const std::vector<GlyphRun> runs = glyph_runs(folded);
  const bool has_month = std::ranges::any_of(runs, [](const GlyphRun& run) {
    return run.glyph == Glyph::letter && lists_start_of_word(month_words, run.text);
  });
  for (std::size_t at = 0; at < runs.size(); ++at) {
    if (runs[at].glyph != Glyph::letter || belongs_in_value(runs, at)) continue;
    if (!has_month || !lists_start_of_word(words_in_dates, runs[at].text)) return false;
  }
  return std::ranges::any_of(runs, [](const GlyphRun& run) { return run.glyph == Glyph::digit; });
}

bool is_plain_integer(std::string_view text) {
  if (text == "0") return true;
  if (text.starts_with('-')) text.remove_prefix(1);
  return !text.empty() && text.size() < 12 && text.front() != '0' &&
         text.find_first_not_of("0123456789") == std::string_view::npos;
}

}  // namespace

bool spreadsheet_would_change(std::string_view text) {
  text = trimmed(text);
  if (text.empty() || text == "true" || text == "false" || is_plain_integer(text)) return false;
  if (text.find_first_of("=+-@") == 0) return true;
  // Every language has its own names for errors: #N/A, #NV, #¡VALOR!
  if (text.size() > 1 && text.starts_with('#')) return glyph_of(first_character(text.substr(1)).code) == Glyph::letter;
  const std::string folded = case_folded(text);
  return (folded.find(' ') == std::string::npos && lists_word(truth_words, folded)) || looks_like_value(folded);
}

}  // namespace sandtable::rules
