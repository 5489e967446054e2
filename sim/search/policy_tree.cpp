#include "sim/search/policy_tree.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>
#include <utility>

#include "rules/strategy/sure_picks.hpp"
#include "sim/exact/varint.hpp"

namespace sandtable::sim {
namespace {

using Asked = rules::PolicyTable::Question;

class TreeGrower {
 public:
  TreeGrower(const Cases& cases, const Weights& weights, std::span<const std::uint32_t> numbers,
             const SearchLimits& limits)
      : cases_(&cases), numbers_(numbers), limits_(&limits), rows_(numbers.size()) {
    std::iota(rows_.begin(), rows_.end(), 0U);
    note_plays(weights);
  }

  // What is quickest to ask, and likeliest to hold under other rules, comes first. The rest is left out if it can be.
  std::optional<rules::PolicyTable> grow(TreeRoom room) {
    if (!add_columns(first_questions(Asked::Kind::seen, seen_))) return std::nullopt;
    bool settled = columns_settle_play();
    if (!settled && !add_columns(questions_of_options())) return std::nullopt;
    settled = settled || columns_settle_play();
    const std::vector<Asked> words = first_questions(Asked::Kind::word, table_words_);
    if (!words.empty() && !(settled && columns_fit_grid())) {
      // What is seen mostly repeats the table's words, so those alone may be few enough to look up. Their tree can be
      // much longer.
      std::vector<Column> of_sights = std::exchange(columns_, {});
      if (add_columns(words) && settle_within_grid(of_sights) && split(room.leaves_for_speed)) return std::move(table_);
      columns_ = std::move(of_sights);
      settled = settled || (add_columns(words) && columns_settle_play());
    }
    if (!settled || !split(room.leaves)) return std::nullopt;
    return std::move(table_);
  }

 private:
  struct Column {
    Asked question;
    std::vector<std::int32_t> answers;  // by row
  };
  struct Part {
    std::span<std::uint32_t> rows;
    std::vector<int> columns;  // that may differ among them
  };
  struct Cut {
    int column = 0;
    std::int32_t below = 0;
    double merit = -1;
  };
  struct Answered {
    std::int32_t answer = 0;
    std::uint32_t play = 0;
  };

  // Makes the table's tree from the columns; false if it would have more leaves than that.
  bool split(std::size_t most_leaves) {
    table_.tree.clear();
    table_.questions.clear();
    below_.resize(table_.plays.size());
    above_.resize(table_.plays.size());
    std::vector<int> columns(columns_.size());
    std::iota(columns.begin(), columns.end(), 0);
    std::vector<int> places(columns.size(), -1);  // in the table's questions
    for (std::vector<Part> waiting{{rows_, columns}}; !waiting.empty();) {
      limits_->throw_if_stopped();
      if (table_.tree.size() > 2 * most_leaves) return false;
      Part part = std::move(waiting.back());
      waiting.pop_back();
      const std::uint32_t play = plays_[part.rows[0]];
      if (std::ranges::all_of(part.rows, [&](std::uint32_t row) { return plays_[row] == play; })) {
        table_.tree.push_back({rules::PolicyTable::leaf, static_cast<std::int32_t>(play)});
        continue;
      }
      const Cut cut = best_cut(part);
      if (places[cut.column] < 0) {
        places[cut.column] = static_cast<int>(table_.questions.size());
        table_.questions.push_back(columns_[cut.column].question);
      }
      table_.tree.push_back({places[cut.column], cut.below});
      const std::vector<std::int32_t>& answers = columns_[cut.column].answers;
      const auto middle = std::stable_partition(part.rows.begin(), part.rows.end(),
                                                [&](std::uint32_t row) { return answers[row] < cut.below; });
      waiting.push_back({{middle, part.rows.end()}, part.columns});
      waiting.push_back({{part.rows.begin(), middle}, std::move(part.columns)});
    }
    return true;
  }

  template <typename Visit>
  void for_each_row(const Visit& visit) {
    for (std::uint32_t row = 0; row < numbers_.size(); ++row) {
      if (row % 4096 == 0) limits_->throw_if_stopped();
      visit(row, cases_->decision(numbers_[row], words_));
    }
  }

  void note_plays(const Weights& weights) {
    std::map<rules::PolicyTable::Play, std::uint32_t> known;
    rules::PolicyTable::Play play;
    for_each_row([&](std::uint32_t row, const rules::Decision& decision) {
      play.clear();
      const std::uint32_t* weight = &weights[(*cases_)[numbers_[row]].first_option];
      for (const std::int32_t option : decision.options) {
        options_.insert(option);
        if (*weight > 0) play.push_back({option, *weight});
        ++weight;
      }
      const auto [entry, fresh] = known.try_emplace(play, static_cast<std::uint32_t>(known.size()));
      if (fresh) table_.plays.push_back(play);
      plays_.push_back(entry->second);
      seen_ = static_cast<int>(decision.seen.size());
      seen_of_option_ = static_cast<int>(decision.seen_of_options.size() / decision.options.size());
      table_words_ = std::max(table_words_, static_cast<int>(decision.table.size()));
    });
  }

  static std::vector<Asked> first_questions(Asked::Kind kind, int count) {
    std::vector<Asked> questions(static_cast<std::size_t>(count));
    for (int index = 0; index < count; ++index) questions[static_cast<std::size_t>(index)] = {kind, index};
    return questions;
  }

  [[nodiscard]] std::vector<Asked> questions_of_options() const {
    std::vector<Asked> questions;
    for (const std::int32_t option : options_) {
      questions.push_back({Asked::Kind::open, 0, option});
      for (int index = 0; index < seen_of_option_; ++index)
        questions.push_back({Asked::Kind::of_option, index, option});
    }
    return questions;
  }

  // With one of the others, if need be: the turn's number is seen, but is no word unless the rules read it.
  bool settle_within_grid(const std::vector<Column>& others) {
    if (!columns_fit_grid()) return false;
    if (columns_settle_play()) return true;
    for (const Column& other : others) {
      columns_.push_back(other);
      if (columns_settle_play()) return columns_fit_grid();
      columns_.pop_back();
    }
    return false;
  }

  [[nodiscard]] bool columns_fit_grid() const {
    double cells = 1;
    for (const Column& column : columns_) {
      const std::int32_t most = std::ranges::max(column.answers);
      std::int32_t least = most;
      for (const std::int32_t answer : column.answers) least = answer == Asked::none ? least : std::min(least, answer);
      cells *= 1.0 + most - least + (std::ranges::count(column.answers, Asked::none) > 0 ? 1 : 0);
    }
    return cells <= rules::SurePicks::most_cells;
  }

  bool add_columns(const std::vector<Asked>& questions) {
    constexpr double most_answers = 6e7;
    std::vector<std::int32_t> firsts;
    std::vector<Column> added(questions.size());
    double answers = static_cast<double>(columns_.size()) * static_cast<double>(rows_.size());
    for_each_row([&](std::uint32_t row, const rules::Decision& decision) {
      for (std::size_t index = 0; index < questions.size() && answers < most_answers; ++index) {
        const std::int32_t answer = questions[index].answer(decision);
        if (row == 0) firsts.push_back(answer);
        std::vector<std::int32_t>& column = added[index].answers;
        if (column.empty() && answer != firsts[index]) {
          column.resize(rows_.size(), firsts[index]);
          answers += static_cast<double>(rows_.size());
        }
        if (!column.empty()) column[row] = answer;
      }
    });
    for (std::size_t index = 0; index < questions.size(); ++index) {
      const auto same = [&](const Column& column) { return column.answers == added[index].answers; };
      if (added[index].answers.empty() || std::ranges::any_of(columns_, same)) continue;
      columns_.push_back({questions[index], std::move(added[index].answers)});
    }
    return answers < most_answers;
  }

  [[nodiscard]] bool columns_settle_play() const {
    Frontier distinct;
    std::vector<std::uint32_t> plays;
    std::string key(columns_.size() * longest_varint, 0);
    for (const std::uint32_t row : rows_) {
      if (row % 4096 == 0) limits_->throw_if_stopped();
      char* out = key.data();
      for (const Column& column : columns_) put_varint(out, static_cast<std::uint32_t>(column.answers[row]));
      const std::uint32_t number = distinct.add({key.data(), static_cast<std::size_t>(out - key.data())});
      if (number == plays.size()) plays.push_back(plays_[row]);
      if (plays[number] != plays_[row]) return false;
    }
    return true;
  }

  // Into `sorted_`; false if they are all the same.
  bool sort_answers(std::span<const std::uint32_t> rows, const std::vector<std::int32_t>& answers) {
    gathered_.resize(rows.size());
    std::int32_t least = answers[rows[0]];
    std::int32_t most = least;
    for (std::size_t index = 0; index < rows.size(); ++index) {
      gathered_[index] = {answers[rows[index]], plays_[rows[index]]};
      least = std::min(least, gathered_[index].answer);
      most = std::max(most, gathered_[index].answer);
    }
    if (least == most) return false;
    sorted_ = gathered_;
    if (std::int64_t{most} - least > 4 * std::ssize(rows)) {
      std::ranges::sort(sorted_, {}, &Answered::answer);  // the order among equals has no bearing on the cut
      return true;
    }
    starts_.assign(most - least + 2, 0);
    for (const Answered& one : gathered_) ++starts_[one.answer - least + 1];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (const Answered& one : gathered_) sorted_[starts_[one.answer - least]++] = one;
    return true;
  }

  // By Gini's measure of purity, with a leaning to even halves, which keeps the tree shallow.
  Cut best_cut(Part& part) {
    const auto all = static_cast<double>(part.rows.size());
    std::int64_t all_squares = 0;
    for (const std::uint32_t row : part.rows) all_squares += 2 * above_[plays_[row]]++ + 1;
    Cut best;
    std::vector<int> differing;
    for (const int column : part.columns) {
      if (!sort_answers(part.rows, columns_[column].answers)) continue;
      differing.push_back(column);
      std::int64_t squares_below = 0;
      std::int64_t squares_above = all_squares;
      for (std::size_t index = 0; index < sorted_.size(); ++index) {
        if (index > 0 && sorted_[index].answer != sorted_[index - 1].answer) {
          const auto below = static_cast<double>(index);
          const double purer = static_cast<double>(squares_below) / below +
                               static_cast<double>(squares_above) / (all - below) -
                               static_cast<double>(all_squares) / all;
          const double merit = (purer + 1e-3) * std::sqrt(std::sqrt(below * (all - below)));
          if (merit > best.merit) best = {column, sorted_[index].answer, merit};
        }
        squares_below += 2 * below_[sorted_[index].play]++ + 1;
        squares_above -= 2 * above_[sorted_[index].play]-- - 1;
      }
      std::swap(below_, above_);
    }
    for (const std::uint32_t row : part.rows) above_[plays_[row]] = 0;
    part.columns = std::move(differing);
    return best;
  }

  const Cases* cases_;
  std::span<const std::uint32_t> numbers_;  // by row
  const SearchLimits* limits_;
  std::vector<std::uint32_t> rows_, plays_;
  std::set<std::int32_t> options_;
  int seen_ = 0, seen_of_option_ = 0, table_words_ = 0;
  std::vector<Column> columns_;
  rules::PolicyTable table_;

  std::vector<std::int32_t> words_;
  std::vector<Answered> gathered_, sorted_;
  std::vector<std::uint32_t> starts_;
  std::vector<std::int64_t> below_, above_;  // by play: rows on each side of a cut
};

}  // namespace

std::optional<rules::PolicyTable> grow_policy_tree(const Cases& cases, const Weights& weights,
                                                   std::span<const std::uint32_t> numbers, TreeRoom room,
                                                   const SearchLimits& limits) {
  return TreeGrower(cases, weights, numbers, limits).grow(room);
}

}  // namespace sandtable::sim
