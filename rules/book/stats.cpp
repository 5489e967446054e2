#include "rules/book/stats.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <utility>

#include "rules/book/read/values.hpp"
#include "rules/text/cell.hpp"
#include "rules/text/limits.hpp"
#include "rules/text/lists.hpp"
#include "rules/text/numbers.hpp"
#include "rules/text/spelling.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::rules {
namespace {

constexpr std::string_view count_digits = "0123456789";
constexpr std::array<std::string_view, 4> times_signs{"x", "X", "×", "*"};

struct CountedName {
  std::string_view count, name;
};

// "4 carbine", "4x carbine" or "4 x carbine".
std::optional<CountedName> with_count_first(std::string_view item) {
  const std::size_t end = item.find_first_not_of(count_digits);
  if (end == 0 || end == std::string_view::npos) return std::nullopt;
  const std::string_view rest = trimmed(item.substr(end));
  for (const std::string_view sign : times_signs) {
    if (!rest.starts_with(sign) || rest.size() == sign.size()) continue;
    const std::string_view name = rest.substr(sign.size());
    if (name.starts_with(' ') || item[end] != ' ') return CountedName{item.substr(0, end), trimmed(name)};
  }
  return item[end] == ' ' ? std::optional(CountedName{item.substr(0, end), rest}) : std::nullopt;
}

// "carbine x4", "carbine (4)" or "carbine (x4)".
std::optional<CountedName> with_count_last(std::string_view item) {
  const bool bracketed = item.ends_with(')');
  if (bracketed) item.remove_suffix(1);
  const std::size_t begin = item.find_last_not_of(count_digits) + 1;
  if (begin == 0 || begin == item.size()) return std::nullopt;
  std::string_view name = trimmed(item.substr(0, begin));
  const auto sign = std::ranges::find_if(times_signs, [&](std::string_view one) { return name.ends_with(one); });
  if (sign != times_signs.end()) name.remove_suffix(sign->size());
  const bool is_count = bracketed ? name.ends_with('(') : sign != times_signs.end() && name.ends_with(' ');
  if (!is_count || name.size() < 2) return std::nullopt;
  return CountedName{item.substr(begin), trimmed(name.substr(0, name.size() - 1))};
}

const std::string* find_one_or_many(const LabelSpellings& known, std::string_view name) {
  if (const std::string* label = known.find(name)) return label;
  const std::string folded = case_folded(name);
  for (const std::string_view ending : {"s", "es"}) {
    if (!folded.ends_with(ending)) continue;
    if (const std::string* label = known.find(folded.substr(0, folded.size() - ending.size()))) return label;
  }
  return nullptr;
}

// A label may itself begin with a number, as "2 pounder" does.
Stat::Item item_from(std::string_view item, const Place& place, const LabelSpellings& known) {
  if (const std::string* label = find_one_or_many(known, item)) return {*label};
  std::optional<CountedName> counted = with_count_first(item);
  const std::optional<CountedName> other = with_count_last(item);
  if (other && (!counted || find_one_or_many(known, other->name) != nullptr)) counted = other;
  if (!counted) return {loosely_spelt(item)};
  const std::string* label = find_one_or_many(known, counted->name);
  if (label != nullptr) return {*label, whole_from({std::string(counted->count), place})};
  const int count = parse_whole_number(counted->count).value_or(limits::list_items + 1);
  return count > limits::list_items ? Stat::Item{loosely_spelt(item)} : Stat::Item{loosely_spelt(counted->name), count};
}

void add_items(std::vector<Stat::Item>& items, Stat::Item more, const Place& place) {
  int room = limits::list_items;
  for (const Stat::Item& item : items) room -= item.count;
  if (more.count > room) {
    throw BadInput(place, fmt::format("this list is over the limit of {} things", limits::list_items));
  }
  if (const auto same = std::ranges::find(items, more.label, &Stat::Item::label); same != items.end()) {
    same->count += more.count;
  } else if (more.count > 0) {
    items.push_back(std::move(more));
  }
}

}  // namespace

LabelSpellings::LabelSpellings(const std::vector<std::string>& labels) {
  for (const std::string& label : labels) add(label);
}

void LabelSpellings::add(const std::string& label) { labels_.emplace(loosely_spelt(label), label); }

const std::string* LabelSpellings::find(std::string_view text) const {
  if (labels_.empty()) return nullptr;
  const auto found = labels_.find(loosely_spelt(text));
  return found == labels_.end() ? nullptr : &found->second;
}

bool is_blank_stat(std::string_view cell) {
  constexpr std::array<std::string_view, 8> blanks{"", "-", "--", "–", "—", "−", no_label, "n/a"};
  return std::ranges::find(blanks, case_folded(trimmed(cell))) != blanks.end();
}

std::optional<std::string> printed_number(std::string_view cell) {
  const std::string folded = case_folded(trimmed(cell));
  for (const std::string_view mark : {"", "+", "\"", "”", "″", "''", "pts", "pt"}) {
    if (!folded.ends_with(mark)) continue;
    const std::string_view number = trimmed(std::string_view(folded).substr(0, folded.size() - mark.size()));
    if (parse_number(number)) return std::string(number);
  }
  return std::nullopt;
}

std::optional<bool> printed_truth(std::string_view cell) {
  constexpr std::array<std::string_view, 4> ticks{"x", "X", "✓", "✔"};
  return std::ranges::find(ticks, trimmed(cell)) != ticks.end() ? std::optional(true) : parse_truth(cell);
}

std::vector<Stat::Item> items_from(const Text& cell, const LabelSpellings& known) {
  if (const std::string* label = known.find(cell.value)) return {{*label}};
  std::string text = cell.value;
  std::ranges::replace(text, ';', ',');
  for (std::size_t at = text.find(" + "); at != std::string::npos; at = text.find(" + ", at)) text[++at] = ',';
  const auto is_known = [&](const std::string& piece) {
    return known.find(item_from(piece, cell.place, known).label) != nullptr;
  };
  std::vector<Stat::Item> items;
  for (const std::string& piece : rejoin_at_commas(split_outside_brackets(text, ','), is_known)) {
    if (!is_blank_stat(piece)) add_items(items, item_from(piece, cell.place, known), cell.place);
  }
  return items;
}

Formula stat_formula(const StatColumn& column, const Text& cell) {
  if (is_blank_stat(cell.value)) return {};
  const std::optional<std::string> number = printed_number(cell.value);
  if (column.kind == StatColumn::Kind::number) {
    if (number) refuse_grouped_digits({*number, cell.place});
    return formula_from({number.value_or(cell.value), cell.place});
  }
  if (const std::optional<bool> truth = printed_truth(cell.value)) {
    return parse_formula({*truth ? "true" : "false", cell.place});
  }
  if (number) throw BadInput(cell.place, in_quotes(column.name) + " is yes or no, not a number");
  return parse_formula(cell);
}

void set_stat(Stat& stat, const StatColumn& column, const Text& cell) {
  stat.place = cell.place;
  if (column.kind != StatColumn::Kind::labels) {
    stat.value = stat_formula(column, cell);
    return;
  }
  stat.items = items_from(cell, LabelSpellings(column.labels));
  for (const Stat::Item& item : stat.items) {
    if (std::ranges::count(column.labels, item.label) > 0) continue;
    throw BadInput(cell.place, fmt::format("{} cannot be {}{}", column.name, in_quotes(item.label),
                                           suggestion(item.label, column.labels)));
  }
}

void set_item_count(Stat& stat, const std::string& label, const Text& count) {
  const int number = whole_from(count);
  check_bounds(number, count, stat.name + '.' + label, 0, limits::list_items);
  if (const auto item = std::ranges::find(stat.items, label, &Stat::Item::label); item != stat.items.end())
    item->count = 0;
  add_items(stat.items, {label, number}, count.place);
  std::erase_if(stat.items, [](const Stat::Item& item) { return item.count == 0; });
}

std::string stat_text(const Stat& stat, const StatColumn& column) {
  if (stat.value) {
    const std::string& text = stat.value.text().value;
    if (column.kind != StatColumn::Kind::flag || (text != "true" && text != "false")) return text;
    return text == "true" ? "yes" : "no";
  }
  std::vector<std::string> items;
  items.reserve(stat.items.size());
  for (const Stat::Item& item : stat.items) {
    items.push_back(item.count == 1 ? item.label : fmt::format("{} {}", item.count, item.label));
  }
  return fmt::format("{}", fmt::join(items, ", "));
}

int item_count(const Stat& stat, std::string_view label) {
  const auto item = std::ranges::find(stat.items, label, &Stat::Item::label);
  return item == stat.items.end() ? 0 : item->count;
}

bool is_list(const ProfileSet& set, std::size_t column) {
  return std::ranges::any_of(set.rows, [&](const Profile& row) {
    const std::vector<Stat::Item>& items = row.stats[column].items;
    return items.size() > 1 || (items.size() == 1 && items[0].count > 1);
  });
}

std::optional<std::size_t> find_column(const ProfileSet& set, std::string_view name) {
  const std::string loose = loosely_spelt(name);
  const auto found = std::ranges::find_if(
      set.columns, [&](const StatColumn& one) { return one.name == name || loosely_spelt(one.name) == loose; });
  return found == set.columns.end() ? std::nullopt : std::optional<std::size_t>(found - set.columns.begin());
}

}  // namespace sandtable::rules
