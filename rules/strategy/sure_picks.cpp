#include "rules/strategy/sure_picks.hpp"

#include <algorithm>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "rules/formula/syntax.hpp"

namespace sandtable::rules {
namespace {

using Levels = std::vector<SurePicks::Level>;

// Longer rows save look-ups, but fewer of them are alike.
constexpr std::size_t longest_joint_row = 256;
constexpr std::int32_t greatest_answer = largest_number / 2;

std::size_t level_width(const SurePicks::Level& level) { return std::size_t{1} + (level.most - level.least); }

// The tree's first question tells most, so more rows are alike if that is the last level.
std::size_t level_for(const PolicyTable& table, const PolicyTable::Node& node) {
  return table.questions.size() - 1 - node.question;
}

// The answers that the tree tells apart.
std::optional<Levels> levels_of(const PolicyTable& table) {
  Levels levels;
  for (std::size_t index = table.questions.size(); index-- > 0;)
    levels.push_back({table.questions[index], greatest_answer, -greatest_answer});
  for (const PolicyTable::Node& node : table.tree) {
    if (node.question == PolicyTable::leaf) continue;
    if (node.number <= -greatest_answer || node.number >= greatest_answer) return std::nullopt;
    SurePicks::Level& level = levels[level_for(table, node)];
    level.least = std::min(level.least, node.number - 1);
    level.most = std::max(level.most, node.number);
  }
  double cells = 1;
  for (SurePicks::Level& level : levels) {
    // Even a question that is never asked has two answers, so that only the last stride of a row is 1.
    if (level.most < level.least) level = {level.question, 0, 1};
    cells *= static_cast<double>(level_width(level));
  }
  return cells <= SurePicks::most_cells ? std::optional(levels) : std::nullopt;
}

// A cell for every set of answers. Those that differ only in the last lie side by side.
class PlayGrid {
 public:
  PlayGrid(const PolicyTable& table, const Levels& levels, const std::vector<int>& by_play) : levels_(levels) {
    std::size_t count = 1;
    for (const SurePicks::Level& level : levels) count *= level_width(level);
    cells.resize(count);
    std::vector<Levels> boxes{levels};
    for (const PolicyTable::Node& node : table.tree) {
      if (node.question == PolicyTable::leaf) {
        fill(boxes.back(), 0, 0, by_play[node.number]);
        boxes.pop_back();
        continue;
      }
      const std::size_t asked = level_for(table, node);
      Levels yes = boxes.back();
      yes[asked].most = std::min(yes[asked].most, node.number - 1);
      boxes.back()[asked].least = std::max(boxes.back()[asked].least, node.number);
      boxes.push_back(std::move(yes));
    }
  }

  std::vector<int> cells;

 private:
  void fill(const Levels& box, std::size_t depth, std::size_t cell, int value) {
    if (depth == box.size()) {
      cells[cell] = value;
      return;
    }
    const SurePicks::Level& whole = levels_[depth];
    for (std::int32_t answer = box[depth].least; answer <= box[depth].most; ++answer)
      fill(box, depth + 1, cell * level_width(whole) + (answer - whole.least), value);
  }

  const Levels& levels_;
};

// Adds each different row of the cells to the entries, and gives where each row is among them.
std::vector<int> share_rows(const std::vector<int>& cells, std::size_t width, std::vector<int>& entries) {
  std::unordered_map<std::string_view, int> known;
  std::vector<int> places;
  for (const int* row = cells.data(); row != cells.data() + cells.size(); row += width) {
    const std::string_view bytes(reinterpret_cast<const char*>(row), width * sizeof(int));
    const auto [found, is_new] = known.try_emplace(bytes, static_cast<int>(entries.size()));
    if (is_new) entries.insert(entries.end(), row, row + width);
    places.push_back(found->second);
  }
  return places;
}

}  // namespace

std::optional<SurePicks> sure_picks(const PolicyTable& table) {
  for (const std::vector<std::int32_t>& old : table.old_labels) {
    if (!old.empty()) return std::nullopt;
  }
  for (const PolicyTable::Question& question : table.questions) {
    if (question.kind == PolicyTable::Question::Kind::unknown) return std::nullopt;
  }
  std::optional<Levels> levels = levels_of(table);
  if (!levels) return std::nullopt;
  SurePicks picks{.levels = std::move(*levels)};
  const auto is_sure = [](const PolicyTable::Play& play) {
    return play.size() == 1 && play[0].weight > 0 && play[0].option > -greatest_answer &&
           play[0].option < largest_number;
  };
  for (const PolicyTable::Play& play : table.plays) {
    if (is_sure(play)) picks.unsure = std::min(picks.unsure, play[0].option - 1);
  }
  std::vector<int> by_play;
  for (const PolicyTable::Play& play : table.plays)
    by_play.push_back(is_sure(play) ? play[0].option : picks.unsure - static_cast<int>(by_play.size()));

  std::vector<int> cells = std::move(PlayGrid(table, picks.levels, by_play).cells);
  std::size_t row = 1;
  for (std::size_t depth = picks.levels.size(); depth-- > 0;) {
    picks.levels[depth].stride = static_cast<int>(row);
    row *= level_width(picks.levels[depth]);
    if (depth == 0 || row * level_width(picks.levels[depth - 1]) > longest_joint_row)
      cells = share_rows(cells, std::exchange(row, 1), picks.entries);
  }
  picks.start = cells[0];
  return picks;
}

}  // namespace sandtable::rules
