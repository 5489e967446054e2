// Profiles: named rows under named columns. No file says what a column holds, so that is told from its cells.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>
#include <unordered_map>
#include <unordered_set>

#include "rules/book/read/parts.hpp"
#include "rules/book/read/values.hpp"
#include "rules/book/stats.hpp"
#include "rules/formula/syntax.hpp"
#include "rules/text/cell.hpp"
#include "rules/text/limits.hpp"
#include "rules/text/lists.hpp"
#include "rules/text/spelling.hpp"
#include "rules/text/unicode.hpp"

namespace sandtable::rules {
namespace {

struct WrittenStat {
  Stat* stat = nullptr;
  Text text;
  bool from_sheet = false, is_json_list = false;
};

// A list may also be written ["4 carbine", "launcher"] or {"carbine": 4, "launcher": 1}.
Text stat_cell_text(const Json& json) {
  if (!json.is(Json::Kind::list) && !json.is(Json::Kind::object)) return json.text;
  Text joined{"", json.text.place};
  for (const Json& item : json.items) {
    if (!joined.value.empty()) joined.value += ", ";
    if (json.is(Json::Kind::object)) check_bounds(whole_of(item), item.text, item.key.value, 0, limits::list_items);
    joined.value +=
        json.is(Json::Kind::list) ? text_of(item).value : fmt::format("{} {}", whole_of(item), item.key.value);
  }
  return joined;
}

bool is_word_byte(char byte) {
  return static_cast<unsigned char>(byte) >= 0x80 || byte == '_' || (byte >= '0' && byte <= '9') ||
         (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z');
}

// Its runs of letters and digits, but for those that follow a dot.
std::vector<std::string> words_in_cell(std::string_view cell) {
  std::vector<std::string> words;
  for (auto at = cell.begin(); at != cell.end();) {
    const auto end = std::find_if_not(at, cell.end(), is_word_byte);
    if (end != at && (at == cell.begin() || *(at - 1) != '.')) words.emplace_back(at, end);
    at = std::find_if(end, cell.end(), is_word_byte);
  }
  return words;
}

bool is_dice_word(const std::string& word) {
  return word.find_first_not_of("0123456789dD") == std::string::npos && !is_usable_name(word) &&
         word.find_first_of("dD") < word.size() - 1;
}

class StatReader {
 public:
  StatReader(const Rulebook& book, Faults& faults) : book_(book), faults_(faults) {
    for (const ProfileSet& set : book.profiles) {
      rows_.emplace_back(names_of_entries(set.rows));
      for (const Profile& row : set.rows) labels_.add(row.name);
    }
    for (const Attribute& attribute : book.attributes) add_labels(attribute.one_of);
    for (const Table& table : book.tables) {
      add_labels(names_of_entries(table.rows));
      add_labels(table.results);
      for (const Column& column : table.columns) labels_.add(column.name.value);
    }
    for (const auto& names : {names_of_entries(book.params), names_of_entries(book.values),
                              names_of_entries(book.attributes), names_of_entries(book.profiles)}) {
      formula_names_.insert(formula_names_.end(), names.begin(), names.end());
    }
    formula_words_ = {"min", "max", "abs", "turn", "it"};
    formula_words_.insert(formula_names_.begin(), formula_names_.end());
  }

  void read(const std::vector<Fields>& rows, ProfileSet& set) {
    set_ = &set;
    const std::vector<std::vector<WrittenStat>> columns = gather(rows);
    for (std::size_t i = 0; i < columns.size(); ++i) {
      StatColumn& column = set.columns[i];
      column.kind = is_copies(column) ? StatColumn::Kind::number : kind_of(columns[i]);
      if (column.kind == StatColumn::Kind::labels) {
        read_labels(column, columns[i]);
        continue;
      }
      for (const WrittenStat& cell : columns[i]) faults_.attempt([&] { read_formula(column, cell); });
    }
    refuse_incomplete_additions(rows, columns);
    if (set.is_deck) give_one_copy_by_default(columns[0]);
  }

 private:
  void add_labels(const std::vector<std::string>& labels) {
    for (const std::string& label : labels) labels_.add(label);
  }

  [[nodiscard]] bool is_copies(const StatColumn& column) const { return set_->is_deck && column.name == copies_column; }

  void give_one_copy_by_default(const std::vector<WrittenStat>& copies) {
    std::unordered_set<const Stat*> written;
    for (const WrittenStat& cell : copies) {
      if (!cell.text.value.empty()) written.insert(cell.stat);
    }
    for (Profile& card : set_->rows) {
      if (!written.contains(card.stats.data())) card.stats[0].value = parse_formula({"1", card.place});
    }
  }

  static bool is_stat(const Draft& member) { return member.name() != "about" && member.name() != "basis"; }

  // The columns come in the order in which the files first name them.
  void find_columns(const std::vector<Fields>& rows) {
    std::vector<const Draft*> members;
    for (const Fields& row : rows) {
      for (const Draft& member : row.draft().members) members.push_back(&member);
    }
    std::ranges::stable_sort(members, {}, &Draft::from_overlay);
    columns_.clear();
    if (set_->is_deck) {
      StatColumn& copies = set_->columns.emplace_back();
      copies.name = copies_column;
      copies.place = set_->place;
      columns_.emplace(copies.name, 0);
    }
    for (const Draft* member : members) {
      if (!is_stat(*member) || !columns_.emplace(loosely_spelt(member->name()), columns_.size()).second) continue;
      if (columns_.size() > limits::table_columns) {
        throw BadInput(member->json.key_place(),
                       fmt::format("this column is one more than the limit of {}", limits::table_columns));
      }
      StatColumn& column = set_->columns.emplace_back();
      column.name = member->name();
      column.place = member->json.key_place();
      column.from_overlay = member->from_overlay;
      if (member->json.from_sheet || is_usable_name(column.name)) continue;
      faults_.error(column.place, fmt::format("{} cannot name a column: use letters, digits and _, with no digit first",
                                              in_quotes(column.name)));
    }
  }

  std::vector<std::vector<WrittenStat>> gather(const std::vector<Fields>& rows) {
    find_columns(rows);
    std::vector<std::vector<WrittenStat>> columns(set_->columns.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
      Profile& profile = set_->rows[i];
      for (const StatColumn& column : set_->columns) {
        Stat& stat = profile.stats.emplace_back();
        stat.name = fmt::format("{}.{}.{}", set_->name, profile.name, column.name);
        stat.place = profile.place;
        stat.basis = profile.basis;
      }
      for (const Draft& member : rows[i].draft().members) {
        if (!is_stat(member)) continue;
        const std::size_t column = columns_.at(loosely_spelt(member.name()));
        faults_.attempt([&] { add_cell(columns[column], profile.stats[column], member.json); });
      }
    }
    return columns;
  }

  static void add_cell(std::vector<WrittenStat>& column, Stat& stat, const Json& json) {
    if (!column.empty() && column.back().stat == &stat) {
      throw BadInput(json.key_place(), fmt::format("this column is spelt another way at {}; spell both alike",
                                                   location(column.back().text.place)));
    }
    stat.place = json.text.place;
    const bool is_json_list = json.is(Json::Kind::list) || json.is(Json::Kind::object);
    column.push_back({&stat, stat_cell_text(json), json.from_sheet, is_json_list});
  }

  [[nodiscard]] bool names_a_profile(const std::string& text) const {
    return std::ranges::any_of(rows_, [&](const LabelSpellings& rows) { return rows.find(text) != nullptr; });
  }

  [[nodiscard]] bool looks_like_formula(const std::string& cell) const {
    if (names_a_profile(cell)) return false;
    const std::vector<std::string> words = words_in_cell(cell);
    const auto is_known = [&](const std::string& word) {
      const bool is_digits = word.find_first_not_of("0123456789") == std::string::npos;
      const bool is_grammar = !is_usable_name(word) && (word[0] < '0' || word[0] > '9');
      return is_digits || is_grammar || takes_group(word) || formula_words_.contains(word) ||
             columns_.contains(loosely_spelt(word));
    };
    return std::ranges::any_of(words, is_dice_word) || std::ranges::all_of(words, is_known);
  }

  // One number makes a column of numbers. Failing that, most cells decide, so that a slip is blamed on its own cell.
  [[nodiscard]] StatColumn::Kind kind_of(const std::vector<WrittenStat>& cells) const {
    int numbers = 0;
    int bits = 0;
    int truths = 0;
    int formulas = 0;
    int words = 0;
    for (const WrittenStat& cell : cells) {
      const std::string& text = cell.text.value;
      if (cell.is_json_list) return StatColumn::Kind::labels;
      if (is_blank_stat(text)) continue;
      if (printed_number(text) && !names_a_profile(text)) {
        ++(printed_truth(text) ? bits : numbers);
      } else if (printed_truth(text) && !names_a_profile(text)) {
        ++truths;
      } else {
        ++(looks_like_formula(text) ? formulas : words);
      }
    }
    if (numbers > 0 || (bits > 0 && truths == 0)) return StatColumn::Kind::number;
    if (words > formulas + truths) return StatColumn::Kind::labels;
    return truths > 0 ? StatColumn::Kind::flag : StatColumn::Kind::number;
  }

  void read_formula(const StatColumn& column, const WrittenStat& cell) const {
    const std::string& text = cell.text.value;
    if (cell.from_sheet) check_amount_cell(cell.text);
    const bool is_flag = column.kind == StatColumn::Kind::flag;
    const bool is_plain = is_blank_stat(text) || printed_number(text) || (is_flag && printed_truth(text));
    if (!is_plain && !looks_like_formula(text) && text.find_first_of("+-*/%<>=(") == std::string::npos) {
      const std::string likely = closest(text, formula_names_);
      const std::string_view advice = is_flag ? "yes, no or a condition" : "a number, dice or a formula, or - for 0";
      throw BadInput(cell.text.place,
                     fmt::format("the column {} holds {}, so this cannot be {}; {}", in_quotes(column.name),
                                 is_flag ? "yes or no" : "numbers", in_quotes(text),
                                 likely.empty() ? fmt::format("write {}", advice)
                                                : fmt::format("did you mean {}?", in_quotes(likely))));
    }
    cell.stat->value = stat_formula(column, cell.text);
  }

  void read_labels(StatColumn& column, const std::vector<WrittenStat>& cells) {
    std::unordered_set<std::string> seen;
    const auto add = [&](const std::string& label) {
      if (seen.insert(label).second) column.labels.push_back(label);
    };
    for (const WrittenStat& cell : cells) {
      faults_.attempt([&] {
        if (cell.from_sheet && labels_.find(cell.text.value) == nullptr) refuse_changed_cell(cell.text);
        cell.stat->items = items_from(cell.text, labels_);
      });
      for (const Stat::Item& item : cell.stat->items) add(item.label);
    }
    const ProfileSet* named = likeliest_set(column);
    if (named == nullptr) return;
    column.profiles = named->name;
    for (const Profile& row : named->rows) add(row.name);
  }

  // The set that has most of the column's labels, if that is at least half of them. Among equals it is one named
  // like the column, or else not the column's own. If that leaves several, it is none.
  [[nodiscard]] const ProfileSet* likeliest_set(const StatColumn& column) const {
    const ProfileSet* best = nullptr;
    std::tuple<std::ptrdiff_t, bool, bool> record{0, true, true};
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      const ProfileSet& set = book_.profiles[i];
      const std::ptrdiff_t known =
          std::ranges::count_if(column.labels, [&](const std::string& one) { return rows_[i].find(one) != nullptr; });
      const std::tuple score(known, column.name.starts_with(set.name) || set.name.starts_with(column.name),
                             &set != set_);
      if (score < record || 2 * known < std::ssize(column.labels)) continue;
      best = score == record ? nullptr : &set;
      record = score;
    }
    return best;
  }

  // A later file that gives a new profile only a cell or two has more likely misspelt an old one.
  void refuse_incomplete_additions(const std::vector<Fields>& rows,
                                   const std::vector<std::vector<WrittenStat>>& columns) const {
    for (std::size_t row = 0; row < rows.size(); ++row) {
      if (rows[row].draft().json.from_sheet) continue;
      const std::vector<std::string> earlier = rows[row].earlier_names();
      std::vector<std::string> missing;
      for (std::size_t i = set_->is_deck ? 1 : 0; i < columns.size() && !earlier.empty(); ++i) {
        const Stat* own = &set_->rows[row].stats[i];
        const auto is_filled = [&](const Profile& other) {
          return other.stats[i].value || !other.stats[i].items.empty() || std::ranges::count(earlier, other.name) == 0;
        };
        if (std::ranges::count(columns[i], own, &WrittenStat::stat) == 0 && std::ranges::all_of(set_->rows, is_filled))
          missing.push_back(json_quoted(set_->columns[i].name));
      }
      if (!missing.empty()) rows[row].refuse_as_incomplete(listed_with_and(missing));
    }
  }

  const Rulebook& book_;
  Faults& faults_;
  std::vector<LabelSpellings> rows_;  // of each set
  LabelSpellings labels_;
  std::vector<std::string> formula_names_;
  std::unordered_set<std::string> formula_words_;
  ProfileSet* set_ = nullptr;                             // being read
  std::unordered_map<std::string, std::size_t> columns_;  // of that set, loosely spelt
};

std::string_view rows_key(const ProfileSet& set) { return set.is_deck ? "cards" : "rows"; }

void read_row_names(const Fields& fields, ProfileSet& set, const Rulebook& book) {
  if (std::ranges::count(book.tables, set.name, &Table::name) > 0) {
    fields.faults().error(set.place, in_quotes(set.name) + " is already the name of a table; rename one");
  }
  if (set.is_deck && std::ranges::count(book.profiles, set.name, &ProfileSet::name) > 0) {
    fields.faults().error(set.place, in_quotes(set.name) + " is already the name of a set of profiles; rename one");
  }
  std::map<std::string, Place> seen;
  set.rows = fields.each<Profile>(rows_key(set), [&](const Fields& row, Profile& profile) {
    if (set.is_deck && loosely_spelt(profile.name) == no_label)
      row.faults().error(profile.place, "'none' is what is drawn when no card is left; call this card 'blank', say");
    if (profile.basis == Basis::unmarked) profile.basis = set.basis;
    const auto [other, is_new] = seen.emplace(loosely_spelt(profile.name), profile.place);
    if (is_new) return;
    row.faults().error(profile.place, fmt::format("this {} is spelt another way at {}; spell both alike",
                                                  set.is_deck ? "card" : "profile", location(other->second)));
  });
  if (set.rows.empty()) fields.refuse_as_incomplete(fmt::format(R"("{}" or "file")", rows_key(set)));
}

}  // namespace

void read_profile_names(const Fields& file, Rulebook& book) {
  book.profiles = file.each<ProfileSet>(
      "profiles", [&](const Fields& fields, ProfileSet& set) { read_row_names(fields, set, book); });
  const auto decks = file.each<ProfileSet>("decks", [&](const Fields& fields, ProfileSet& deck) {
    deck.is_deck = true;
    read_row_names(fields, deck, book);
  });
  book.profiles.insert(book.profiles.end(), decks.begin(), decks.end());
}

void read_stats(const Fields& file, Rulebook& book) {
  if (book.profiles.empty()) return;
  StatReader reader(book, file.faults());
  auto set = book.profiles.begin();
  for (const char* section : {"profiles", "decks"}) {
    for (const Fields& fields : file.entries(section)) {
      file.faults().attempt([&] { reader.read(fields.entries(rows_key(*set)), *set); });
      ++set;
    }
  }
}

}  // namespace sandtable::rules
