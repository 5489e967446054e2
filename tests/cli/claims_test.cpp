// No sentence, chart or figure says more than its numbers support.
#include <doctest/doctest.h>

#include <map>
#include <nlohmann/json.hpp>
#include <sstream>

#include "tests/cli/duel.hpp"

namespace sandtable::test {
namespace {

// Six switches, a to f, of which `rule` decides the measure `score`.
class Switches : public Duel {
 public:
  void write_rule(const std::string& rule) const {
    folder().write("switches.json", R"({
      "params": {"a": 0, "b": 0, "c": 0, "d": 0, "e": 0, "f": 0},
      "turn": {"phases": {"go": {"each": "figure", "do": "stop"}}},
      "measures": {"score": {"count": "figure", "add": ")" +
                                        rule + R"("}},
      "sides": {"us": {"figures": {"Ann": {}}}}})");
  }

  // By the title of their labels.
  [[nodiscard]] std::map<std::string, nlohmann::json> charts(const std::string& options) const {
    REQUIRE(run("sweep switches.json --exact --measure score --html s.html " + options).status == 0);
    const std::string page = folder().read("s.html");
    std::map<std::string, nlohmann::json> found;
    const std::size_t start = page.find(R"({"colours":)");
    if (start == std::string::npos) return found;
    nlohmann::json data;
    std::istringstream(page.substr(start)) >> data;
    for (const auto& chart : data["charts"]) found[chart["labelTitle"]] = chart["series"][0]["points"];
    return found;
  }

  std::string all_six = "--vary a=0,1 --vary b=0,1 --vary c=0,1 --vary d=0,1 --vary e=0,1 --vary f=0,1 ";
};

bool shows_an_effect(const nlohmann::json& points) {
  const auto end = [&](std::size_t point, const char* which) {
    return points[point][points[point][which].is_null() ? "value" : which].get<double>();
  };
  for (std::size_t one = 0; one < points.size(); ++one) {
    for (std::size_t other = 0; other < points.size(); ++other) {
      if (end(one, "low") > end(other, "high")) return true;
    }
  }
  return false;
}

#if SANDTABLE_HTML
TEST_CASE_FIXTURE(Switches, "Sobol points never chart an effect for what has none") {
  for (const std::string rule : {"a", "a * b", "b * c + d", "(a + e) * (c + d)"}) {
    write_rule(rule);
    for (const char* points : {"8", "16", "21", "32"}) {
      for (const auto& chart : charts(all_six + "--sobol " + points)) {
        INFO(rule, " on ", points, " points, by ", chart.first);
        if (!contains(rule, chart.first)) CHECK_FALSE(shows_an_effect(chart.second));
      }
    }
  }
}

TEST_CASE_FIXTURE(Switches, "effects that the points can tell apart are charted, and the rest are named") {
  write_rule("3 * a + b");
  check_told("sweep switches.json --exact --sobol 16 " + all_six, "that of other things: a and f");
  const auto found = charts(all_six + "--sobol 64");
  CHECK(found.size() == 6);
  CHECK(shows_an_effect(found.at("a")));
  // The dice are exact, so all this width is for the choice of points.
  CHECK(found.at("f")[0]["high"].get<double>() > found.at("f")[0]["value"].get<double>() + 0.4);
  CHECK(charts("--vary a=1:64 --vary b=1:64 --sobol 32").at("a").size() <= 4);
}

TEST_CASE_FIXTURE(Switches, "names that move in step share a chart") {
  write_rule("a");
  for (const char* sample : {"", "--sobol 32"}) {
    const auto found =
        charts(std::string("--vary a=0,1 --vary b=0,1 --vary c=0,1 --vary d=0,1 --together a,b ") + sample);
    CHECK(found.contains("a, b"));
    CHECK_FALSE(found.contains("b"));
  }
}
#endif

TEST_CASE_FIXTURE(Duel, "averages over unlike points are not charted") {
  check_told("sweep game.json --exact --vary mood.calm=30,50 --vary mood.wary=40,60 --vary skill=20,30",
             "fewer points to average than others: mood.calm and mood.wary");
}

TEST_CASE_FIXTURE(Switches, "no two guesses move together in the readings") {
  write_rule("a - f");
  check_told("sensitivity switches.json --assumed --readings 16 --trials 160 " + all_six, "between -1");
}

TEST_CASE_FIXTURE(Duel, "dice alone do not put a result on both sides of a half, nor rank two rules") {
  check_told(
      "sensitivity duel.json --set red_aim=50 --set blue_aim=0 --assumed --vary idle=1:9 --readings 32 --trials 2000",
      "it is unsure whether the guesses can take it across 50%");
  check_told("sensitivity game.json --vary skill=24:36 --vary luck=2:8 --trials 4000",
             "Which rule matters most is unsure");
  check_told("sensitivity game.json --vary skill=0:60 --vary luck=2:8 --trials 4000", "depends most on skill");
}

TEST_CASE_FIXTURE(Duel, "a sweep names the point where the sides are most even, whatever the draws") {
  // Red wins 48% at an aim of 60, but blue then wins only 8%.
  for (const std::string how : {"--exact", "--trials 20000", "--trials 20000 --measure win_rate.red"}) {
    check_told("sweep duel.json --vary red_aim=10:90:10 " + how, "Most even at red_aim=20, ");
  }
  check_told("sweep duel.json --vary red_aim=50:90:10 --exact", "No point is near even. The most even is red_aim=50");
  check_told("sweep duel.json --vary red_aim=19:21 --trials 50", "unsure whether any point is near even");
}

TEST_CASE_FIXTURE(Duel, "shards keep what is rough, and which point is most even") {
  const std::string job = "sweep duel.json --vary red_aim=10:40:10 --trials 50 --measure win_rate.red,turns.p99";
  for (const char* shard : {"1", "2"}) {
    REQUIRE(run(job + " --shard " + shard + "/2 --out part" + shard).status == 0);
  }
  check_told(job, "few games bear on turns.p99");
  CHECK(told("merge part1 part2") == told(job));
}

TEST_CASE_FIXTURE(Duel, "a mean that has not varied meets no precision, and carries a warning") {
  folder().write("rare.json", R"({
    "params": {"size": 50},
    "attributes": {"lost": 0},
    "turn": {"phases": {"march": {"each": "figure", "do": "if 9d10 == 9 then lost = size"}}},
    "measures": {"losses": {"count": "figure", "add": "lost"}},
    "sides": {"us": {"figures": {"Column": {}}}}})");
  const std::string goal = " --precision losses=0.5 --trials 5000";
  check_told("run rare.json --trials 1000", "losses never varied");
  check_told("run rare.json" + goal, "cap of 5,000 games");
  check_told("sweep rare.json --vary size=50,60" + goal, "at 2 points the cap of 5,000 games");
  check_told("compare rare.json --set size=60" + goal, "--precision was not reached");
  check_told("run rare.json --precision losses=0.5", "not known to be met, as a mean never varied");
  check_refused("run rare.json --precision turns.longest=1", "has no interval");
}

TEST_CASE_FIXTURE(Duel, "what rests on few games is marked and named") {
  const Outcome few = run("run generals --trials 100 --all");
  for (const char* name : {"rallies.rash", "sequence_length.p99"}) CHECK_MESSAGE(contains(few.err, name), few.err);
  CHECK(contains(few.out, " rough"));
  CHECK(run("run generals --trials 20000").err.empty());
}

TEST_CASE_FIXTURE(Duel, "odds keeps every outcome that is possible") {
  CHECK(contains(run("odds 500d6").out, "From 500 to 3000"));
  CHECK(contains(run("odds '500d6 keep highest 2'").out, "From 2 to 12"));
  CHECK(contains(run("odds '600d6 count 6+'").out, "From 0 to 600"));
  for (const std::string formula : {"'14d6 >= 15'", "'40d6 >= 41'", "'500d6 >= 501'"}) {
    const std::string screen = run("odds " + formula).out;
    CHECK_MESSAGE((contains(screen, "<0.00000001%") && contains(screen, ">99.99999999%")), screen);
    const Csv chances = csv("odds " + formula);
    CHECK(chances.number("no", "chance") > 0);
    CHECK(chances.number("yes", "chance") < 1);
  }
  const Csv sums = csv("odds 40d6");
  CHECK(sums.number("40", "at_least") == 1);
  CHECK(sums.number("41", "at_least") < 1);
  CHECK(sums.number("239", "at_most") < 1);
  CHECK(csv("odds '14d6 >= 14'").number("yes", "chance") == 1);
}

TEST_CASE_FIXTURE(Duel, "exact, replay, headlines and heat maps show no near certainty as a certainty") {
  // Too rare to print, too rare for a sum to hold, and too rare to follow.
  for (const int dice : {14, 25, 60}) {
    folder().write("sure.json", R"({"tests": {"shot": {"throw": ")" + std::to_string(dice) + R"(d6", "at_most": )" +
                                    std::to_string(6 * dice - 1) + "}}}");
    CHECK(contains(run("exact game.json --with sure.json --measure hit_rate").out, ">99.99999999%"));
    CHECK(contains(run("replay game.json --with sure.json").out, "(>99.9%)"));
  }
  CHECK(contains(run("exact game.json --set skill=70 --measure hit_rate").out, " 100%"));
  check_told("run duel.json --set red_aim=100 --set blue_aim=0 --trials 1000", ">99.61% of games go to red and <0.39%");
  const std::string map = run("sweep duel.json --exact --vary red_aim=1,50,100 --vary blue_aim=0,50,99").out;
  CHECK_MESSAGE(contains(map, "<1"), map);
}

}  // namespace
}  // namespace sandtable::test
