// What tune claims, against what is true.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <map>

#include "tests/cli/duel.hpp"

namespace sandtable::test {
namespace {

TEST_CASE_FIXTURE(Duel, "over many seeds, tune's yes and no agree with exact") {
  const Csv truth = csv("sweep game.json --exact --vary skill=12:28:2 --measure hit_rate");
  std::map<std::string, int> said;
  int wrong = 0;
  for (int seed = 1; seed <= 30; ++seed) {
    const Csv found = csv("tune game.json --vary skill=12:28:2 --target hit_rate=50%+-3 --finalists 9 --seed " +
                          std::to_string(seed) + (seed % 2 == 0 ? " --trials 400" : " --trials 4000"));
    for (std::size_t row = 0; row < found.rows.size(); ++row) {
      const std::string& verdict = found.text(row, "verdict");
      const bool meets = std::abs(truth.number(found.text(row, "skill"), "hit_rate") - 0.5) <= 0.03;
      ++said[verdict];
      wrong += verdict == (meets ? "no" : "yes") ? 1 : 0;
      CHECK(found.text(row, "meets_target") == (verdict == "yes" ? "yes" : "no"));
    }
  }
  for (const char* verdict : {"yes", "no", "unsure"}) CHECK_MESSAGE(said[verdict] >= 10, verdict);
  // A setting on the very edge would be misjudged one time in forty, and these are a point from it.
  CHECK(wrong <= (said["yes"] + said["no"]) / 40);
}

TEST_CASE_FIXTURE(Duel, "tune is unsure, in its headline too, when the games cannot settle it") {
  const std::string job = "tune game.json --vary skill=16:24 --target hit_rate=0.5 --trials 500";
  check_told(job, "unsure whether that is within the target");
  CHECK_FALSE(contains(told(job), "meets"));
  const Outcome outcome = run(job + " --json - --overlay tuned.json");
  CHECK(contains(outcome.out, R"("target_met": "no")"));
  CHECK(contains(outcome.out, R"("verdict": "unsure")"));
  CHECK(contains(folder().read("tuned.json"), "unsure"));
}

TEST_CASE_FIXTURE(Duel, "games cannot show that the longest stays within a limit") {
  const std::string job = "tune duel.json --vary idle=1,2 --trials 500 --target ";
  CHECK(csv(job + "'turns.longest<=3'").text(0, "verdict") == "unsure");
  CHECK(csv(job + "'turns.longest>=1'").text(0, "verdict") == "yes");
}

TEST_CASE_FIXTURE(Duel, "tune makes two sides even where there are draws") {
  const std::string job = "tune duel.json --vary blue_aim=10:50:5 --target win_rate.red=win_rate.blue";
  const std::string gap = "win_rate.red - win_rate.blue";
  const Csv exact = csv(job + " --exact");
  CHECK(exact.number(0, "blue_aim") == 30);
  CHECK(exact.number(0, "win_rate.red") == doctest::Approx(0.21));
  CHECK(exact.number(0, "draw_rate") == doctest::Approx(0.58));
  CHECK(exact.number("25", gap) == doctest::Approx(0.05));
  CHECK(exact.text(0, "verdict") == "yes");
  CHECK(exact.text(1, "verdict") == "no");

  const Csv played = csv(job + " --trials 20000");
  CHECK(played.number(0, "blue_aim") == 30);
  CHECK(played.text(0, "verdict") == "yes");
  // A game adds 1, -1 or nothing, so its variance is 0.42.
  CHECK(played.number(0, gap + ".high") - played.number(0, gap + ".low") ==
        doctest::Approx(2 * 1.96 * std::sqrt(0.42 / 20'000)).scale(0).epsilon(0.03));

  CHECK(csv(job + "+-6% --exact").number(0, "blue_aim") == 25);
  CHECK(csv("tune duel.json --exact --vary blue_aim=11:51:5 --target 'win_rate.blue>=win_rate.red'")
            .number(0, "blue_aim") == 31);
}

TEST_CASE_FIXTURE(Duel, "tune finds the highest and the lowest, within any targets") {
  const std::string job = "tune duel.json --vary red_aim=10:90:20 --vary blue_aim=10:90:20 ";
  for (const std::string how : {" --exact", " --trials 4000"}) {
    const Csv highest = csv(fmt::format("{}--maximise win_rate.red{}", job, how));
    CHECK(highest.number(0, "red_aim") == 90);
    CHECK(highest.number(0, "blue_aim") == 10);
    CHECK(highest.text(0, "verdict") == "yes");
    CHECK(highest.text(1, "verdict") == "no");

    const Csv fair = csv(fmt::format("{}--minimise draw_rate --target win_rate.red=win_rate.blue+-5%{}", job, how));
    CHECK(fair.number(0, "red_aim") == 50);
    CHECK(fair.number(0, "blue_aim") == 50);
    CHECK(fair.text(0, "verdict") == "yes");
  }
}

TEST_CASE_FIXTURE(Duel, "tune calls no setting the best while another might be") {
  const std::string close = "tune duel.json --vary red_aim=48:52 --maximise win_rate.red --trials 400";
  CHECK(csv(close).text(0, "verdict") == "unsure");
  check_told(close, "the dice have not ruled out the others");

  const std::string sampled =
      "tune duel.json --vary red_aim=1:99 --vary idle=1:50 --maximise win_rate.red --trials 2000 --candidates 24";
  const Csv found = csv(sampled);
  CHECK(found.number(0, "red_aim") >= 95);
  CHECK(found.number(0, "idle") == 1);
  CHECK(found.text(0, "verdict") == "unsure");
  check_threads_change_nothing(sampled);
}

TEST_CASE_FIXTURE(Duel, "tune refuses measures that cannot be set against each other") {
  const std::string job = "tune duel.json --vary red_aim=10,20 ";
  check_refused(job + "--target win_rate.red=win_rate.bleu", "did you mean 'win_rate.blue'");
  check_refused(job + "--target win_rate.red=win_rate.red", "itself");
  check_refused(job + "--target win_rate.red=turns", "is a rate");
  check_refused(job + "--target win_rate.red=win_rate.blue+-2", "2%");
  check_refused(job + "--target 'win_rate.red>=win_rate.blue+-2%'", "only = takes a tolerance");
  check_refused(job + "--maximise win_rate", "win_rate.red");
  check_refused(job + "--maximise turns --minimise dice", "--minimise");
}

}  // namespace
}  // namespace sandtable::test
