// What a program such as the workbench needs of the commands: names, findings and progress as data.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "tests/cli/workshop/typed.hpp"
#include "tests/support/csv.hpp"

namespace sandtable::test {
namespace {

constexpr std::string_view results_table_game = R"json({"title": "Raid",
  "attributes": {"loot": {"start": 0, "of": "side"}},
  "tables": {"raid": {"throw": "d6", "by": "2", "columns": ["1", "2"], "rows": {
    "1-2": ["AE", "No effect"], "3-4": ["DR", "DR"], "5-6": ["No effect", "AE"]}}},
  "turn": {"limit": 1, "phases": {"act": {"each": "side", "do": "if (throw on raid) is DR then loot += 1"}}},
  "victory": {"score": "loot"},
  "sides": {"red": {"figures": {"A": {}}}, "blue": {"figures": {"B": {}}}}})json";

nlohmann::json entry_named(const nlohmann::json& list, const std::string& name) {
  for (const nlohmann::json& entry : list) {
    if (entry.at("name") == name) return entry;
  }
  return {};
}

TEST_CASE("an outline has a scenario's names, and only the variants that fit it") {
  const auto ambush = nlohmann::json::parse(output_of("rules bridge_ambush --set per_round=22 --outline -"));
  CHECK(ambush.at("sides") == nlohmann::json{"indians", "colonials"});
  CHECK_FALSE(ambush.at("phases").empty());
  CHECK(ambush.at("measures").at(0).at("name") == "win_rate.indians");
  CHECK(entry_named(ambush.at("names"), "per_round").at("number") == 22);
  CHECK(entry_named(ambush.at("names"), "per_round").at("range") == nlohmann::json{15, 25});
  CHECK(contains(entry_named(ambush.at("variants"), "cover").at("about").get<std::string>(), "Woods"));

  const auto generals = nlohmann::json::parse(output_of("rules generals --outline -"));
  CHECK(generals.at("variants").empty());
  const nlohmann::json chart = entry_named(generals.at("grids"), "chart");
  CHECK(entry_named(chart.at("rows"), "D").at("cells").back().at("name") == "chart.timid.D");
  CHECK(entry_named(chart.at("rows"), "E").at("cells").back().at("text") == "100");
}

TEST_CASE("every cell of a grid is a name that --set takes") {
  for (const std::string scenario : {"bridge_ambush", "squads", "command_cards"}) {
    const auto outline = nlohmann::json::parse(output_of("rules " + scenario + " --outline -"));
    REQUIRE(!outline.at("grids").empty());
    for (const nlohmann::json& grid : outline.at("grids")) {
      for (const nlohmann::json& row : grid.at("rows")) {
        CHECK(row.at("cells").size() == grid.at("columns").size());
        for (const nlohmann::json& cell : row.at("cells"))
          CHECK((cell.contains("text") || entry_named(outline.at("names"), cell.at("name")).is_object()));
      }
    }
  }
}

TEST_CASE("--set changes what a table gives, and an overlay can say the same") {
  const Scratch folder;
  folder.write("raid.json", std::string(results_table_game));
  const auto draws = [&](const std::string& changes) {
    return parse_csv(output_of("exact raid.json --csv - " + changes, folder.path())).number("draw_rate", "value");
  };
  CHECK(draws("") == doctest::Approx(5.0 / 9));
  const std::string changes = "--set 'raid.2.3-4.gives=No effect'";
  CHECK(draws(changes) == 1);
  output_of("rules raid.json --overlay calm.json " + changes, folder.path());
  CHECK(draws("--with calm.json") == 1);
  CHECK(contains(refusal_of("run raid.json --set raid.2.3-4.gives=DX", folder.path()), "DX"));
}

TEST_CASE("one overlay plays as the variants and settings that it was written from") {
  const Scratch folder;
  folder.write("short.json", R"({"params": {"max_turns": 3}})");
  const std::string changes =
      "--with short.json --with duck --with cover --set woods_edge=20 --set 'Sgt. Mushe.ammo=1'";
  std::filesystem::create_directory(folder.path() / "kept");
  output_of("rules bridge_ambush --overlay kept/all.json " + changes, folder.path());
  const std::string run = "run bridge_ambush --trials 100 --csv - ";
  CHECK(output_of(run + "--with kept/all.json", folder.path()) == output_of(run + changes, folder.path()));
}

TEST_CASE("check writes its findings as a table, errors too, and never over the faulty file") {
  const Scratch folder;
  const std::string text = "{\"about\": \"\",\n \"params\": {\"żółć\": 1, \"per_round\": 20.5}}";
  folder.write("typo.json", text);
  refusal_of("check bridge_ambush --with typo --csv found.csv", folder.path());
  const Csv found = parse_csv(folder.read("found.csv"));
  CHECK(found.text(0, "kind") == "error");
  CHECK(found.text(0, "file") == "typo.json");
  CHECK(fmt::format("{}:{}+{}", found.text(0, "line"), found.text(0, "column"), found.text(0, "length")) == "2:37+4");
  refusal_of("check bridge_ambush --with typo --json typo.json", folder.path());
  CHECK(folder.read("typo.json") == text);
  CHECK(parse_csv(output_of("check opening_duel --trials 200 --csv -")).text(0, "kind") == "note");
}

TEST_CASE("compare takes its base from an earlier copy of the rules") {
  const Scratch folder;
  folder.write("edited.json", R"({"include": "generals", "params": {"ride": 14}})");
  const auto difference = [&](const std::string& words) {
    return parse_csv(output_of("compare --trials 500 --csv - " + words, folder.path()))
        .number("left_rate", "difference");
  };
  CHECK(difference("edited.json --before generals") == difference("generals --set ride=14"));
  CHECK(difference("edited.json --before generals") != 0);
  CHECK(reads(output_of("compare bridge_ambush --trials 50 --base cover"), "With the rules without cover,"));
}

TEST_CASE("progress comes in lines when a program asks for that") {
  const Outcome outcome = run_shell("SANDTABLE_PROGRESS=lines sandtable run generals --trials 100");
  CHECK(outcome.err.starts_with("progress: 0%\n"));
}

}  // namespace
}  // namespace sandtable::test
