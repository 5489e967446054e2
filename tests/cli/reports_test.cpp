// What a report says of its rules and its measures.
#include <doctest/doctest.h>

#include <algorithm>
#include <set>

#include "tests/cli/dice_game.hpp"

namespace sandtable::test {
namespace {

struct ReportedGame : DiceGame {
  [[nodiscard]] std::string page(const std::string& arguments) const {
    const Outcome outcome = run(arguments + " --html -");
    REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
    return outcome.out.substr(0, outcome.out.find("<script"));
  }

  // One section of the page's rules.
  static std::string section(const std::string& html, const std::string& title) {
    const std::size_t start = html.find("<h3>" + title + "</h3>");
    REQUIRE_MESSAGE(start != std::string::npos, title);
    return html.substr(start, html.find("</details>", start) - start);
  }

  [[nodiscard]] std::string hash_of(const std::string& arguments) const {
    const std::string json = run("rules game.json --json - " + arguments).out;
    const std::string key = R"("rules_hash": ")";
    return json.substr(json.find(key) + key.size(), 16);
  }
};

TEST_CASE_FIXTURE(ReportedGame, "compare prints the base's rules, and what each variant changes") {
  const std::string html = page("compare game.json --variant wind.json --variant skill=41 --trials 100");
  CHECK(contains(html, "<dd>" + hash_of("") + "</dd>"));
  CHECK_FALSE(contains(section(html, "Tests"), "wind"));
  CHECK_FALSE(contains(section(html, "Parameters"), ">41<"));

  const std::string wind = section(html, "What wind changes");
  CHECK(contains(wind, "now    wind: add -15"));
  CHECK(contains(wind, hash_of("--with wind.json")));
  CHECK_FALSE(contains(wind, "yawn"));

  const std::string skill = section(html, "What skill=41 changes");
  CHECK(contains(skill, R"(<td>skill</td><td>was</td><td class="number">30</td><td>stated</td>)"));
  CHECK(contains(skill, R"(<td>skill</td><td>now</td><td class="number">41</td><td>changed</td>)"));
  CHECK_FALSE(contains(skill, "luck"));
}

TEST_CASE_FIXTURE(ReportedGame, "what only the base has is a change too, and so is a new order") {
  CHECK(contains(section(page("compare game.json --base wind.json --set idle=1 --trials 100"), "What idle=1 changes"),
                 "was    wind: add -15"));
  folder().write("two.json", R"({"turn": {"phases": {"rest": {"each": "game", "do": "say Rest"}}}})");
  folder().write("swap.json", R"({"include": ["two.json"], "turn": {"phases": {"rest": {"before": "play"}}}})");
  CHECK(contains(section(page("compare game.json --base two.json --with swap.json --trials 100"), "What swap changes"),
                 "It now comes after Every turn: rest."));
}

TEST_CASE_FIXTURE(ReportedGame, "a tuned table is not called stated, in its report or through its overlay") {
  const std::string html =
      page("tune game.json --vary mood.calm=20:32 --target calm_rate=0.25+-0.001 --exact --overlay best.json");
  CHECK(contains(section(html, "What the best setting changes"), R"(mood <span class="basis">changed</span>)"));
  CHECK(contains(section(html, "What the best setting changes"), "1-25"));
  CHECK(contains(section(html, "Tables"), "1-30"));
  CHECK(contains(run("rules game.json --with best.json").out, "mood (changed)"));
}

TEST_CASE_FIXTURE(ReportedGame, "sheets that were exported and not edited change no basis") {
  REQUIRE(run("rules generals --export sheets").status == 0);
  CHECK(run("rules generals --with sheets/sheets.json").out == run("rules generals").out);
}

TEST_CASE_FIXTURE(ReportedGame, "a sweep's rules say what it varies") {
  const std::string html = page("sweep game.json --overlays none,wind.json --vary skill=10,20 --exact");
  CHECK(contains(html, "Each point has its own skill"));
  CHECK(contains(section(html, "What the overlay wind.json changes"), "wind: add -15"));
}

TEST_CASE_FIXTURE(ReportedGame, "the ambush's report marks its assumptions, and links to them from the top") {
  const std::string html = page("run bridge_ambush --trials 10");
  CHECK(html.find(R"(<a href="#assumptions">)") < html.find("</header>"));
  CHECK(contains(html, R"(id="assumptions"><summary><h3>Assumptions)"));
  for (const char* name : {"victory", "act", "charge_at", "beat", "the table", "creek", "bridge", "Pythagoras"}) {
    CHECK_MESSAGE(contains(section(html, "Assumptions"), name), name);
  }
  for (const char* title : {"Victory", "Every turn: act", "charge_at(target)", "beat(loser, start)", "The table"}) {
    CHECK_MESSAGE(contains(html, std::string(title) + R"( <span class="basis">assumed</span>)"), title);
  }
  folder().write("sure.json", R"({"params": {"luck": {"basis": "stated"}, "idle": {"basis": null}}})");
  CHECK_FALSE(contains(page("run game.json --with sure.json --trials 10"), "#assumptions"));
}

TEST_CASE_FIXTURE(ReportedGame, "headlines call a measure by its title") {
  folder().write("titled.json", R"({"include": ["game.json"], "measures": {"hit_rate": {"title": "Bullseyes"}}})");
  for (const char* command :
       {"run titled.json", "sweep titled.json --vary skill=10,20", "compare titled.json --set skill=50",
        "sensitivity titled.json", "sensitivity titled.json --assumed --readings 4",
        "tune titled.json --vary skill=10:60 --target hit_rate=0.7"}) {
    const std::string html = page(std::string(command) + " --trials 500");
    const std::size_t start = html.find(R"(class="finding")");
    const std::string findings = html.substr(start, html.rfind(R"(class="finding")") - start) +
                                 html.substr(start, html.find("</p>", start) - start);
    CHECK_MESSAGE(contains(findings, "Bullseyes"), command);
    CHECK_MESSAGE(!contains(findings, "hit_rate"), command);
  }
}

TEST_CASE_FIXTURE(ReportedGame, "compare's rows are in the order that its heading says") {
  const std::string asked = "compare game.json --set skill=40 --set mood.calm=20 --trials 5000";
  CHECK(contains(run(asked).out, "easiest to notice first"));
  const Csv found = csv(asked);
  CHECK(found.number(0, "games_to_notice") <= found.number(1, "games_to_notice"));
}

TEST_CASE_FIXTURE(ReportedGame, "a report's own words are kept apart from users' names") {
  folder().write("words.json", R"({"include": ["game.json"],
    "attributes": {"kind": {"one_of": ["all", "low", "median"]}},
    "measures": {"hit_rate": {"by": ["kind"], "distribution": true}},
    "victory": {"score": 0},
    "sides": {"draw": {"figures": {"Rival": {"kind": "low"}}}}})");
  const std::string summary = run("run words.json --trials 100").out;
  for (const char* row : {"\n  overall ", "\n  all ", "\n  draw ", "\n  (draw) "}) {
    CHECK(contains(summary, row));
    CHECK(summary.find(row) == summary.rfind(row));
  }
  const Csv found = csv("run words.json --trials 100");
  std::set<std::string> names;
  for (const auto& row : found.rows) CHECK_MESSAGE(names.insert(row.front()).second, row.front());

  const Outcome swept =
      run("sweep words.json --vary skill=10,20 --trials 100 --measure hit_rate,hit_rate.low --json -");
  CHECK(contains(swept.out, R"json("hit_rate.low (2)": )json"));
  CHECK(contains(swept.err, "two columns"));

  folder().write("base.json", R"({"params": {"skill": 50}})");
  CHECK(csv("compare game.json --with base.json --trials 100").text(0, "variant_name") == "base (2)");
}

TEST_CASE_FIXTURE(ReportedGame, "odds over two lists of labels is a heat map") {
  const Outcome outcome =
      run("odds three_banners '(d6 >= 3) if aims_at is closest and status is standing else (d6 >= 5)' "
          "--vary aims_at=closest,weakest --vary status=standing,slain --html -");
  CHECK_MESSAGE(contains(outcome.out, R"("kind":"heat_map")"), outcome.err);
  CHECK(contains(outcome.out, R"(<tr><td>standing</td><td class="number">66.67%</td><td class="number">33.33%</td>)"));
}

}  // namespace
}  // namespace sandtable::test
