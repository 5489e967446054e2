// The commands that start, proofread, print and export a rule file.
#include <fmt/format.h>

#include "tests/cli/workshop/typed.hpp"
#include "tests/support/csv.hpp"
#include "tests/support/paths.hpp"

namespace sandtable::test {
namespace {

TEST_CASE("the rule sheet shows each band's chance and each basis, after overlays and settings") {
  const std::string generals = output_of("rules generals --set chart.timid.D=80");
  CHECK(reads(generals, "chart (changed)"));
  CHECK(reads(generals, "46-80 (35%)"));
  CHECK(reads(generals, "81-100 (20%)"));
  CHECK(reads(generals, "Michael Gray"));
  const std::string skirmish = output_of("rules bridge_ambush --with cover --markdown");
  CHECK(contains(skirmish, "| doubles"));
  CHECK(contains(skirmish, "if target in woods"));
  CHECK(contains(skirmish, "broke(stood)"));
}

TEST_CASE("every name that rules lists can be set, and today's value changes nothing") {
  const Csv names = parse_csv(output_of("rules generals --csv - --csv-dialect raw"));
  CHECK(names.number("chart.timid.D", "value") == 70);
  std::string settings;
  for (std::size_t row = 0; row < names.rows.size(); ++row) {
    settings += " --set '" + names.text(row, "name") + "=" + names.text(row, "value") + "'";
  }
  CHECK(output_of("run generals --trials 200 --csv -" + settings) == output_of("run generals --trials 200 --csv -"));
}

TEST_CASE("exported sheets play as the rules did, and an edited one is never overwritten") {
  for (const std::string scenario : {"generals", "bridge_ambush", "three_banners", "command_cards"}) {
    const Scratch folder;
    const std::string run = "run " + scenario + " --trials 50 --csv -";
    output_of("rules " + scenario + " --export sheets", folder.path());
    CHECK(output_of(run + " --with sheets/sheets.json", folder.path()) == output_of(run));
    folder.write("sheets/sheets.json", "mine");
    CHECK(contains(refusal_of("rules " + scenario + " --export sheets", folder.path()), "your edits"));
    CHECK(folder.read("sheets/sheets.json") == "mine");
  }
}

TEST_CASE("check warns of nothing in the shipped files") {
  for (const auto& entry : std::filesystem::directory_iterator(scenarios_dir())) {
    if (entry.path().extension() != ".json") continue;
    CHECK(reads(output_of("check --strict --trials 100 " + entry.path().stem().string()), "no warnings"));
  }
  for (const auto& entry : std::filesystem::directory_iterator(scenarios_dir() / "variants")) {
    CHECK(reads(output_of("check --strict --trials 20 bridge_ambush --with " + entry.path().stem().string()),
                "no warnings"));
  }
}

TEST_CASE("check reports all its findings at once, each with its place") {
  const Scratch folder;
  folder.write("mine.json", R"json({"include": ["generals"],
    "params": {"unheard_of": 3, "attack_chance": 100},
    "tests": {"spare": {"throw": "d6", "at_most": 3}},
    "tables": {"luck": {"throw": "d6", "rows": {"low": {"up_to": "depth + 6"},
      "high": {}}}},
    "triggers": {"try_luck": {"on": "rally", "do": "throw on luck"}}})json");
  const std::string text = output_of("check mine.json --trials 200", folder.path());
  INFO(text);
  CHECK(contains(text, "mine.json:2:"));
  CHECK(contains(text, "mine.json:3:"));
  CHECK(contains(text, "mine.json:5:"));
  CHECK(reads(text, "the test 'attack' always passed"));
  CHECK(reads(text, "the row 'high' was never reached"));
  CHECK(run_shell("sandtable check mine.json --trials 0 --strict", folder.path()).status == 2);
}

TEST_CASE("check finds a gap in a table, and a rule that loops") {
  const Scratch folder;
  folder.write("gap.json", R"({"tables": {"character": {"rows": {"brave": "7-30"}}}})");
  CHECK(contains(refusal_of("check generals --with gap.json", folder.path()), "gap.json:1:"));
  folder.write("loop.json",
               R"({"turn": {"step_limit": 100}, "triggers": {"again": {"on": "rally", "do": "announce rally"}}})");
  CHECK(reads(output_of("check generals --with loop.json --trials 50", folder.path()), "met the step limit"));
}

TEST_CASE("a new scenario runs at once, has nothing to warn of, and is never overwritten") {
  const Scratch folder;
  CHECK(contains(output_of("new mine", folder.path()), "sandtable run mine.json"));
  CHECK(parse_csv(output_of("run mine.json --trials 200 --csv -", folder.path())).number("win_rate.red", "value") > 0);
  output_of("check mine.json --strict --trials 200", folder.path());
  folder.write("mine.json", "my work");
  CHECK(contains(refusal_of("new mine.json", folder.path()), "never overwrites"));
  CHECK(folder.read("mine.json") == "my work");
}

TEST_CASE("a new overlay, or a scenario made from another, plays as its base until it is edited") {
  for (const std::string scenario : {"generals", "bridge_ambush", "three_banners"}) {
    const Scratch folder;
    const std::string options = " --trials 50 --csv -";
    const std::string base = output_of(fmt::format("run {}{}", scenario, options));
    output_of("new tweak.json --overlay " + scenario, folder.path());
    output_of("new mine.json --from " + scenario, folder.path());
    CHECK(output_of(fmt::format("run {} --with tweak.json{}", scenario, options), folder.path()) == base);
    CHECK(output_of("run mine.json" + options, folder.path()) == base);
    CHECK(output_of("run mine.json --set my_bonus=2" + options, folder.path()) != base);
    // With the // taken off every line that offers it.
    CHECK(run_shell("sed 's|// \"|\"|' tweak.json > all.json; sandtable check --strict --trials 20 --with all.json " +
                        scenario,
                    folder.path())
              .status == 0);
  }
}

}  // namespace
}  // namespace sandtable::test
