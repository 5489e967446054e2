// A choice, as those who make it know it.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace sandtable::rules {

// One thing that a player sees. Its value is a whole number: 0 or 1 for a condition, and an index for a label.
struct Seen {
  enum class Kind : std::uint8_t { number, condition, label };

  std::string name;     // as in "sees", or else the formula
  std::string formula;  // as the choice's script would write it
  Kind kind = Kind::number;
  std::vector<std::string> labels;  // of figures and sides, the last is "nobody"
};

struct ChoiceInfo {
  enum class Among : std::uint8_t { labels, figures, cards, numbers };

  std::string name;
  Among among = Among::labels;
  std::vector<std::string> options;  // the name of each label, figure or card; sides and areas count as labels
  std::vector<Seen> seen;            // the same for every option
  std::vector<Seen> seen_of_option;  // those that ask about `it`
  bool sees_all = false;             // it has no "sees", so those two lists were drawn up from the game's attributes
  bool has_script = false;
  bool is_used = false;  // some rule says `choose` of it
  // The names of the first words of Decision::table, such as "red.score". Those after them say who is acting, which
  // `choose` this is, and the arguments and `let` values there.
  std::vector<std::string> table_words;
};

// In place of an option: the side does as it would if nobody were asked, by its strategy or else the rules' script.
constexpr int follow_script = -1;

// All that a player is shown. It holds no dice, and no way to reach the game.
struct Decision {
  int choice = 0;  // in Program::choices
  int side = 0;
  std::span<const std::int32_t> options;  // those open to him, in order: indexes of ChoiceInfo::options, or numbers
  std::span<const std::int32_t> seen;
  std::span<const std::int32_t> seen_of_options;  // ChoiceInfo::seen_of_option, for each option in turn

  // A script may use what "sees" leaves out, so these are given only where he sees all.
  int scripted = -1;  // which of `options` the script takes, if it takes one without dice
  int turn = 0;
  std::span<const std::int32_t> table;  // the whole table, for those who ask for it
};

}  // namespace sandtable::rules
