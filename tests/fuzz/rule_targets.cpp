#include <algorithm>
#include <sstream>
#include <stdexcept>

#include "rules/book/export.hpp"
#include "rules/book/load.hpp"
#include "rules/book/settings.hpp"
#include "rules/compile/program.hpp"
#include "rules/text/json.hpp"
#include "rules/text/source_file.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/sim/disagreements.hpp"
#include "tests/support/random_game.hpp"
#include "tests/support/scratch.hpp"

namespace sandtable::fuzz {
namespace {

using namespace rules;

constexpr const char* small_game = R"x({
  "params": {"reach": {"value": 6, "min": 0, "max": 50}},
  "profiles": {"gun": {"rows": {"rifle": {"shots": 1, "harm": "d3"}, "pair": {"shots": 2, "parts": "2 rifle"}}}},
  "attributes": {"ammo": 3, "prone": false, "arm": {"one_of": "gun"},
                 "state": {"one_of": ["fit", "down"], "gone": ["down"]},
                 "points": {"of": "side"}, "wind": {"of": "game"}},
  "values": {"near(other)": "range(other) <= reach"},
  "tests": {"hit(target)": {"throw": "d6", "at_most": "ammo + arm.shots + total(arm.parts, it.harm)"}},
  "tables": {"chart": {"throw": "d100", "by": "state", "columns": ["fit", "down"],
                       "rows": {"A": ["1-35", "1-10"], "B": ["36-60", "-"], "C": ["61+", "11-00"]}},
             "zone": {"throw": "2d6", "rows": {"low": {"up_to": 4, "gives": 1}, "high": {"gives": "reach"}}}},
  "actions": {"act": ["let target = nearest(fit enemies)", "shoot(target)"],
              "shoot(target)": "if passes hit(target) then target.state = down; announce fell(target)"},
  "turn": {"limit": 3, "phases": {"main": {"do": "act"}}},
  "ground": {"size": [20, 20], "areas": {"hill": {"centre": [5, 5], "radius": 2}}},
  "sides": {"red": {"home": "west", "army": {"arm": {"pair": 1}}, "deploy": "hill",
                    "figures": {"Al": {"x": 1, "y": 1, "copies": 2}}},
            "blue": {"home": "east", "figures": {"Lt. Bo": {"x": 9, "y": 9, "ammo": 1}}}}})x";

const test::Scratch& own_folder() {
  static const test::Scratch folder;
  return folder;
}

template <class Step>
void allow_refusal(const Step& step) {
  try {
    step();
  } catch (const BadInput& fault) {
    if (fault.diagnostics().empty()) throw std::logic_error("a refusal with no reason");
  }
}

// Keeps every path in a made-up file within the target's own folder.
bool may_name_another_folder(const Json& json) {
  const std::string& text = json.text.value;
  return text.find_first_of("/\\") == 0 || text.find("..") != std::string::npos ||
         std::ranges::any_of(json.items, may_name_another_folder);
}

Rulebook small_game_with(const std::string& overlay) {
  return read_rulebook({own_folder().file("game.json"), small_game}, {{own_folder().file("overlay.json"), overlay}});
}

// A file may ask for games that take minutes, so they are cut short, and the largest forces are only compiled.
void compile_and_play(Rulebook book) {
  constexpr std::size_t most_figures = 200;
  const std::size_t figures = compile(book).figures.size();
  compile(book, {.narrate = true});
  if (figures > most_figures) return;
  book.turn.limit = parse_formula(typed_text("fuzz", "3"));
  book.turn.step_limit = parse_formula(typed_text("fuzz", "100"));
  const std::string found = test::any_disagreement(book, 3);
  if (!found.empty()) throw std::logic_error(found);
}

void use_book(const Rulebook& book) {
  constexpr std::size_t few = 50;
  fingerprint(book);
  describe(book.warnings);
  for (const Table& table : book.tables) table_sheet(table);
  for (const ProfileSet& set : book.profiles) profile_sheet(set);
  for (const Side& side : book.sides) roster_sheet(book, side);
  if (std::ranges::all_of(book.sides, [](const Side& side) { return side.figures.size() < few; })) list_knobs(book);
  compile_and_play(book);
}

}  // namespace

void rule_file(std::string_view bytes) {
  allow_refusal([&] {
    const std::string text(bytes);
    if (may_name_another_folder(parse_json(decode_source("fuzz", text)))) return;
    allow_refusal([&] { use_book(read_rulebook({own_folder().file("scenario.json"), text})); });
    use_book(small_game_with(text));
  });
}

void sheet(std::string_view bytes) {
  own_folder().write("sheet.csv", bytes);
  for (const char* overlay :
       {R"({"profiles": {"gun": {"file": "sheet.csv"}}})",
        R"({"tables": {"new": {"throw": "d6", "file": "sheet.csv"}}})",
        R"({"tables": {"new": {"throw": "d6", "by": "ammo", "file": "sheet.csv"}}})",
        R"({"tables": {"chart": {"file": "sheet.csv"}}})", R"({"sides": {"blue": {"figures": "sheet.csv"}}})"}) {
    allow_refusal([&] { use_book(small_game_with(overlay)); });
  }
}

void formula(std::string_view bytes) {
  const std::vector<std::pair<Formula (*)(Text), std::string>> uses = {
      {parse_formula, R"x({"values": {"v(target)": @}, "actions": {"shoot(target)": "let it_is = v(target)"}})x"},
      {parse_step, R"x({"actions": {"shoot(target)": @}})x"},
      {parse_group, R"({"actions": {"act": {"for_each": @, "do": "ammo += 1"}}})"},
      {parse_order, R"({"turn": {"phases": {"main": {"order": @}}}})"},
      {parse_narration, R"({"tests": {"hit": {"say": @}}})"},
      {parse_split, R"({"measures": {"m": {"count": "hit", "by": @}}})"}};
  for (const auto& use : uses) {
    allow_refusal([&] {
      use.first(typed_text("fuzz", std::string(bytes)));
      compile_and_play(small_game_with(std::string(use.second).replace(use.second.find('@'), 1, json_quoted(bytes))));
    });
  }
}

void game(std::string_view bytes) {
  const std::string text = test::random_game(bytes);
  // The grammar can be driven past the limits on size.
  allow_refusal([&] {
    const std::string found = test::any_disagreement(read_rulebook({own_folder().file("game.json"), text}), 3);
    if (!found.empty()) throw std::logic_error(found + "\nin this game:\n" + text);
  });
}

void settings(std::string_view bytes) {
  static const Rulebook book = small_game_with("{}");
  allow_refusal([&] {
    std::vector<Setting> all;
    std::istringstream lines{std::string(bytes)};
    for (std::string line; std::getline(lines, line);) all.push_back(parse_setting(line));
    const Rulebook changed = with_settings(book, all);
    const std::string overlay = overlay_text(book, all, bytes);
    try {
      small_game_with(overlay);
    } catch (const BadInput& fault) {
      throw std::logic_error(std::string("the overlay written for good settings is refused: ") + fault.what());
    }
    use_book(changed);
  });
}

}  // namespace sandtable::fuzz
