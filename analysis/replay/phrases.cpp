#include "analysis/replay/phrases.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "rules/book/band.hpp"
#include "rules/text/numbers.hpp"

namespace sandtable::analysis {
namespace {

constexpr std::size_t most_edges_told = 4;
constexpr std::size_t most_faces_told = 30;
constexpr std::size_t most_options_told = 8;

// "throws 11 (5, 6)". The faces are left out where they add nothing.
std::string thrown(const sim::Moment& moment) {
  const std::vector<int>& faces = moment.faces;
  if (!moment.shown.empty()) {
    if (!moment.number || moment.shown == std::to_string(*moment.number)) return moment.shown;
    const char* noun = faces.empty() || moment.shown.ends_with(" dice") ? "" : "dice ";
    return fmt::format("{} ({}{})", *moment.number, noun, moment.shown);
  }
  if (!moment.number) return fmt::format("{}", fmt::join(faces, ", "));
  if (faces.empty() || faces == std::vector{*moment.number}) return std::to_string(*moment.number);
  if (faces.size() > most_faces_told) return fmt::format("{} ({} dice)", *moment.number, faces.size());
  return fmt::format("{} ({} {})", *moment.number, faces.size() == 1 ? "die" : "dice", fmt::join(faces, ", "));
}

// The rules' own words, ready for more to follow.
std::string opening(const std::string& words) {
  return words + (std::string_view("?!.:").find(words.back()) == std::string_view::npos ? ": " : " ");
}

// The tops of the rows; of a long table, only the row that was read. A row named by its band needs none.
std::string edges_told(const sim::Moment& moment) {
  std::vector<std::string> told;
  for (const sim::Moment::RowEdge& edge : moment.edges) {
    if (edge.up_to == rules::Band::open_high || rules::parse_band(edge.row)) continue;
    if (moment.edges.size() > most_edges_told + 1 && edge.row != moment.row) continue;
    told.push_back(fmt::format("{} up to {}", edge.row, edge.up_to));
  }
  return fmt::format("{}", fmt::join(told, ", "));
}

}  // namespace

std::string subject_of(const rules::Program& program, const sim::Moment& moment) {
  if (moment.owner == rules::Owner::game) return "The game";
  return moment.owner == rules::Owner::side ? program.sides.at(moment.who).name : program.figures.at(moment.who).name;
}

std::string capitalised(std::string text) {
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') text[0] = static_cast<char>(text[0] - 'a' + 'A');
  return text;
}

std::string show_point(rules::Point at) {
  const auto rounded = [](double value) { return rules::number_text(std::round(value * 10) / 10 + 0.0); };
  return fmt::format("({}, {})", rounded(at.x), rounded(at.y));
}

ToldThrow tell_test(const rules::Program& program, const sim::Moment& moment, PlainThrows& throws) {
  const rules::Band passing = moment.at_most ? rules::Band{rules::Band::open_low, moment.target}
                                             : rules::Band{moment.target, rules::Band::open_high};
  const std::optional<double> chance = throws.chance(moment.dice, passing);
  return {opening(moment.text.empty() ? subject_of(program, moment) + " tests " + moment.name : moment.text),
          fmt::format("needs {} or {} on {}{}, throws {}: {}", moment.target, moment.at_most ? "less" : "more",
                      moment.dice, chance ? " (" + show_chance(*chance) + ")" : "", thrown(moment), moment.after)};
}

ToldThrow tell_table(const rules::Program& program, const sim::Moment& moment) {
  std::string purpose =
      moment.text.empty() ? fmt::format("{} consults {}", subject_of(program, moment), moment.name) : moment.text;
  if (!moment.column.empty()) purpose += fmt::format(" (column {})", moment.column);
  if (moment.faces.empty()) {
    return {opening(purpose), moment.number ? fmt::format("{} reads {}", *moment.number, moment.row) : moment.row};
  }
  const std::string edges = edges_told(moment);
  const bool row_is_throw = moment.number && moment.row == std::to_string(*moment.number);
  return {opening(purpose), fmt::format("{}{}, throws {}{}", moment.dice, edges.empty() ? "" : " (" + edges + ")",
                                        thrown(moment), row_is_throw ? "" : ": " + moment.row)};
}

std::string tell_roll(const rules::Program& program, const sim::Moment& moment) {
  std::string purpose = moment.name.empty() ? "" : " (" + moment.name + ")";
  std::ranges::replace(purpose, '_', ' ');
  // A pool's size is told as a number, not as the formula that gave it.
  const std::size_t pool_end = moment.dice.find(")d");
  const std::string dice = pool_end == std::string::npos || !moment.shown.empty()
                               ? moment.dice
                               : std::to_string(moment.faces.size()) + moment.dice.substr(pool_end + 1);
  return fmt::format("{} throws {}{}: {}", subject_of(program, moment), dice, purpose, thrown(moment));
}

std::string tell_choice(const rules::Program& program, const sim::Moment& moment) {
  std::string purpose = moment.name;
  std::ranges::replace(purpose, '_', ' ');
  const std::string taken = fmt::format("{} chooses {}: {}", subject_of(program, moment), purpose, moment.after);
  if (moment.declined.empty()) return taken + " (the only option)";
  std::vector<std::string> others = moment.declined;
  if (others.size() > most_options_told) {
    others.resize(most_options_told);
    others.back() = fmt::format("{} others", moment.declined.size() - most_options_told + 1);
  }
  const std::string last = others.back();
  others.pop_back();
  return fmt::format("{} (not {}{}{})", taken, fmt::join(others, ", "), others.empty() ? "" : " or ", last);
}

std::string tell_change(const sim::Moment& moment) {
  if (moment.is_hand) return fmt::format("{} holds {}", moment.name, moment.after);
  if (moment.after == "true") return "now " + moment.name;
  if (moment.after == "false") return "no longer " + moment.name;
  return fmt::format("{} {} → {}", moment.name, moment.before, moment.after);
}

std::string tell_ending(const rules::Program& program, const sim::Trace& trace, int turn) {
  using Ending = sim::Trace::Ending;
  const std::string when = turn > 0 ? fmt::format("in {} {}", program.turn_name, turn) : "before play begins";
  switch (trace.ending) {
    case Ending::won:
      return fmt::format("Victory for {}, {}.", program.sides.at(trace.winner).name, when);
    case Ending::drawn:
      return fmt::format("The game is drawn, {}.", when);
    case Ending::unfinished:
      return fmt::format("The game is left unfinished {}.", when);
    case Ending::step_limit:
      return fmt::format("The game is cut short {}: its rules went on past the step limit.", when);
    case Ending::out_of_dice:
      if (trace.wants_card)
        return fmt::format("Your list has run out. To go on, draw a card of {} and add its name.", trace.wanted);
      return fmt::format("Your dice have run out. To go on, throw {} and add it to the list.", trace.wanted);
    case Ending::fault:
      return fmt::format("The rules went wrong here, {}.", when);
    case Ending::over:
      break;
  }
  return fmt::format("The game ends {}.", when);
}

}  // namespace sandtable::analysis
