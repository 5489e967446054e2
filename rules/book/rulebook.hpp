// The rules in force: a scenario with its includes and overlays merged, and every formula parsed. Shapes and
// ranges are checked; the names inside formulas are not, until the compiler reads them. Lists keep the order
// in which entries apply, which never depends on the order of the overlays.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rules/formula/formula.hpp"
#include "rules/strategy/plan.hpp"
#include "rules/text/diagnostic.hpp"

namespace sandtable::rules {

// `changed` is never written in a file: it is what `stated` becomes when a setting or a later file alters the rule.
enum class Basis : std::uint8_t { unmarked, stated, inferred, assumed, changed };

// No source vouches for a rule that has been altered.
constexpr Basis after_change(Basis basis) {
  if (basis == Basis::stated) return Basis::changed;
  return basis == Basis::inferred ? Basis::assumed : basis;
}

enum class Owner : std::uint8_t { figure, side, game };

// What every named entry has.
struct Entry {
  std::string name;
  Place place;  // of its key, in the file that first named it
  std::string about;
  Basis basis = Basis::unmarked;
  bool from_overlay = false;  // first named by a --with file
};

// An entry whose key may list arguments, as in "hit(target, rounds)".
struct Rule : Entry {
  std::vector<std::string> arguments;
};

struct Param : Entry {
  int value = 0;
  std::optional<int> min, max;
  std::optional<std::array<int, 2>> plausible;
};

// One cell of a profile. Its name is "SET.PROFILE.COLUMN". A blank one reads as 0, no, "none" or an empty list.
struct Stat : Entry {
  struct Item {
    std::string label;
    int count = 1;
  };
  Formula value;            // in a column of numbers or flags
  std::vector<Item> items;  // in a column of labels; each is there once
};

struct StatColumn : Entry {
  enum class Kind : std::uint8_t { number, flag, labels };
  Kind kind = Kind::number;
  std::vector<std::string> labels;  // all that its cells may hold
  std::string profiles;             // the set that those name, if any
};

struct Profile : Entry {
  std::vector<Stat> stats;  // one for each column
};

// Labels with columns, such as the kinds of unit or of weapon.
struct ProfileSet : Entry {
  std::vector<StatColumn> columns;
  std::vector<Profile> rows;
  bool is_deck = false;  // its rows are cards, and one of its columns is their copies
};

struct DieFace {
  std::optional<int> number;
  std::vector<std::string> symbols;
};

struct Die : Entry {
  std::vector<DieFace> faces;
};

struct Attribute : Entry {
  Owner of = Owner::figure;
  Formula start;                    // absent: the first of one_of, or else 0
  std::vector<std::string> one_of;  // the name of a table or of profiles has been replaced by its rows
  std::vector<std::string> gone;    // those of one_of that take a figure off the map
  std::optional<int> min, max;      // bound the starting value only
  bool track = false;               // drawn as boxes to cross off
  bool quiet = false;               // its changes are not narrated
  std::string profiles;             // the set that one_of named, if any
};

// An attribute that holds cards. It starts empty.
struct Hand : Entry {
  Owner of = Owner::figure;
  std::string deck;
  bool quiet = false;
};

// Applied by kind, in this order, whatever order they were written in.
enum class Change : std::uint8_t { becomes, add, times, floor, cap, either, both };

struct Modifier : Entry {
  Formula condition;            // "if"
  Change change = Change::add;  // the key: becomes, add, times, floor, cap, or, and
  Formula amount;
};

struct Step {
  enum class Kind : std::uint8_t { line, when, repeat, repeat_while, for_each, episode };
  Kind kind = Kind::line;
  Formula head;  // the line itself, or what follows "if", "repeat", "while" or "for_each"
  Formula order;
  Text episode;
  std::vector<Step> body, otherwise;  // "then" or "do"; "else"
};

using Steps = std::vector<Step>;

struct Value : Rule {
  Formula is;
  std::vector<Modifier> modifiers;
};

struct Test : Rule {
  Formula dice;  // "throw"
  Formula target;
  bool at_most = true;              // or else "at_least"
  std::vector<Modifier> modifiers;  // change the target number
  Formula say;
  std::string passed = "passed", failed = "failed";  // words for the narration
  bool quiet = false;
};

// The throws from low to high. Empty (never thrown) if low > high; open ends are the limits of int.
struct Band {
  static constexpr int open_low = std::numeric_limits<int>::min();
  static constexpr int open_high = std::numeric_limits<int>::max();
  int low = 1, high = 0;
  Place place;

  [[nodiscard]] bool empty() const { return low > high; }
};

struct Column {
  Text name;
  std::optional<Band> band;  // set in every column, or none: where the headings are numbers, as in "0-6"
};

// A table's rows all have bands, or none has. Without bands, the first row whose "up_to" and "if" hold is
// taken; or, where the table is "on" a label, the row of that name.
struct Row : Entry {
  std::vector<Band> bands;  // one for each column, or one for all
  Formula up_to, condition;
  std::vector<Formula> gives;  // one for each column, or one for all; none: the row's name
  Steps steps;                 // "do"
};

// Which heading takes a number that falls between two.
enum class Rounding : std::uint8_t { unstated, down, up };

struct Table : Rule {
  Formula dice;  // "throw"; with "on" as well, it only tells how that number was thrown
  Formula on;
  Formula by;  // picks the column
  std::vector<Column> columns;
  std::vector<Row> rows;
  std::vector<std::string> results;  // labels that "gives" may use
  std::vector<Modifier> modifiers;   // change the throw
  Formula say;
  bool quiet = false;
  Rounding round = Rounding::unstated;  // bands of numbers have been stretched to follow it
};

struct Action : Rule {
  Steps steps;
};

// A table that a player reads in place of dice. It has `options`, or `among`, or `from` and `to`.
struct Choice : Rule {
  struct Option : Entry {
    Formula condition;  // "if"
    Steps steps;        // "do"
  };
  struct Sight : Entry {
    Formula is;
  };
  std::vector<Option> options;
  Formula among;  // a group
  Formula from, to;
  std::optional<std::vector<Sight>> sees;  // absent: the whole table
  Formula script;                          // absent: at random
  Formula by;                              // the side that chooses; absent: that of whoever is acting
  bool quiet = false;
};

struct Trigger : Entry {
  Text on;      // an event
  Formula who;  // a group; absent: whoever raised the event
  Formula condition;
  Steps steps;
};

struct Phase : Entry {
  Owner each = Owner::figure;
  Formula order;
  Steps steps;
};

struct Turn {
  std::string name = "turn";
  Formula limit, step_limit;
  std::vector<Phase> set_up, phases;
};

// Asked of each side at the end of each turn; "score" settles a game that nobody has won when it ends.
struct Victory {
  Formula wins, loses, score;
  std::string about;
  Basis basis = Basis::unmarked;
};

// Labels an episode by the first, or last, of some events to happen in it.
struct EpisodeLabel : Entry {
  struct Mark {
    std::string label;
    Text event;
  };
  bool first = true;
  std::vector<Mark> marks;
};

struct Episode : Entry {
  std::optional<Text> needs;  // it counts only if this event happened in it
  std::vector<EpisodeLabel> labels;
};

struct Measure : Entry {
  std::string title;  // the name, if none was written
  Text count;         // an event
  Formula condition;  // "if"
  Formula amount;     // "add"; absent: 1
  std::optional<Text> per;
  Formula per_amount;  // "per_add"; absent: 1
  Formula share_by;
  std::vector<Formula> by;  // parse_split
  bool distribution = false;
  bool percent = false;  // by default, with share_by or a name that ends in "_rate"
};

// A position on the table: a number that may have a fraction, or else a formula of parameters.
struct Coordinate {
  double number = 0;
  Formula formula;
  Place place;
};

// A rectangle, or (areas only) a circle.
struct Region : Entry {
  std::array<Coordinate, 2> x, y;
  std::optional<std::array<Coordinate, 2>> centre;
  Coordinate radius;
  std::vector<Text> groups;  // "group"; areas only
};

struct Ground {
  std::array<Coordinate, 2> size;
  std::vector<Region> areas, water, crossings;
  std::string about;
  Basis basis = Basis::unmarked;
};

// West is x = 0 and south is y = 0.
enum class Edge : std::uint8_t { none, west, east, south, north };

struct Assignment {
  Text attribute;  // known to be declared, and of the right owner
  Formula value;
};

struct Copies {
  Formula count;
  std::array<Coordinate, 2> spacing;
};

struct Figure : Entry {
  std::optional<Coordinate> x, y;  // both set if there is a ground, unless the side's "deploy" is to place it
  std::vector<Assignment> attributes;
  std::optional<Copies> copies;  // only if their number is a formula, or 0; other copies have been written out
  bool changes_copy = false;     // it is no figure of its own, but changes the one of those that has its name
};

// So many figures for each label of an attribute.
struct Army {
  struct Count {
    std::string label;
    Formula figures;  // absent: none
  };
  Text attribute;
  std::vector<Count> counts;  // in the order of the attribute's labels
};

struct Side : Entry {
  Edge home = Edge::none;
  int count = 0;                       // how many of the figures are fielded, from the first
  std::vector<Assignment> attributes;  // for the side itself, or for each of its figures that has none of its own
  std::vector<Figure> figures;         // those listed by name; see rules/compile/muster.hpp for the rest
  std::vector<Army> armies;
  std::optional<Text> deploy;  // an area
};

struct Rulebook {
  std::string title, about;
  std::vector<std::string> credits;  // of every file
  std::vector<Param> params;
  std::vector<ProfileSet> profiles;  // and then the decks
  std::vector<Die> dice;
  std::vector<Attribute> attributes;
  std::vector<Hand> hands;
  std::vector<Value> values;
  std::vector<Test> tests;
  std::vector<Table> tables;
  std::vector<Action> actions;
  std::vector<Choice> choices;
  std::vector<Strategy> strategies;  // at most one for each side
  std::vector<Text> bans;            // each is [SIDE.]CHOICE.OPTION; the compiler checks them
  std::vector<Trigger> triggers;
  Turn turn;
  Victory victory;
  std::vector<Episode> episodes;
  std::vector<Measure> measures;
  std::vector<Text> headline;
  std::optional<Ground> ground;
  std::vector<Side> sides;
  std::vector<std::string> rivals;  // paths of overlays, ready to load
  std::vector<std::string> files;   // every file that was read
  Diagnostics warnings;

  // Null if the side follows the scripts.
  [[nodiscard]] const Strategy* strategy_of(std::string_view side) const;
  [[nodiscard]] Strategy* strategy_of(std::string_view side);
  void drop_strategy_of(std::string_view side);
};

}  // namespace sandtable::rules
