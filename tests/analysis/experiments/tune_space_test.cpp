#include <doctest/doctest.h>

#include <set>

#include "analysis/experiments/sobol.hpp"
#include "analysis/experiments/tune/space.hpp"
#include "analysis/experiments/tune/surface.hpp"
#include "analysis/experiments/tune/target.hpp"
#include "rules/book/load.hpp"
#include "rules/compile/program.hpp"
#include "tests/support/paths.hpp"

namespace sandtable::analysis {
namespace {

struct GeneralsBook {
  rules::Rulebook book = rules::load_rulebook({"generals", {}, test::scenarios_dir()});

  [[nodiscard]] Space space(const std::vector<std::string>& varies, std::optional<int> step = {}) const {
    return Space(make_dials(book, parse_varies(varies, book), step));
  }
  [[nodiscard]] Target target(const std::string& text) const {
    return parse_targets({text}, rules::compile(book).plan).front();
  }
};

std::vector<double> numbers_of(const Space& space, const Candidate& candidate) {
  std::vector<double> numbers;
  for (std::size_t dial = 0; dial < candidate.size(); ++dial) numbers.push_back(space.stop(candidate, dial).number);
  return numbers;
}

TEST_CASE_FIXTURE(GeneralsBook, "a column in fives has every way to choose four rising tops") {
  const Space column = space({"chart.timid"}, 5);
  const std::vector<Candidate> listed = column.all();
  const std::set<Candidate> all(listed.begin(), listed.end());
  CHECK(column.size() == 19 * 18 * 17 * 16 / 24);
  CHECK(static_cast<double>(all.size()) == column.size());
  CHECK(numbers_of(column, listed.front()) == std::vector<double>{10, 25, 45, 70});
  CHECK(column.settings(listed.front()).empty());

  for (std::size_t point = 0; point < 100; ++point) {
    const Candidate sampled = column.at(sobol_point(point, 4));
    CHECK(all.contains(sampled));
    CHECK(all.contains(column.moved(sampled, point % 4, point % 16)));
  }
  CHECK(numbers_of(column, column.moved(listed.front(), 3, 0)) == std::vector<double>{5, 10, 15, 20});
  CHECK(numbers_of(column, column.moved(listed.front(), 0, 15)) == std::vector<double>{80, 85, 90, 95});
}

TEST_CASE_FIXTURE(GeneralsBook, "tops named in any order stay between those that are not varied") {
  const Space tops = space({"chart.timid.C=0:100:10", "bounds=8,12", "chart.timid.B=0:100:10"});
  CHECK(tops.size() == 2 * 28);  // 10 <= B <= C <= 70
  for (const Candidate& candidate : tops.all()) CHECK_NOTHROW(rules::with_settings(book, tops.settings(candidate)));
  CHECK_THROWS_WITH(static_cast<void>(space({"chart.timid.A=50:60"})), doctest::Contains("in order"));
  CHECK_THROWS_WITH(static_cast<void>(space({"chart.timid", "chart.timid.A"})), doctest::Contains("twice"));
}

TEST_CASE_FIXTURE(GeneralsBook, "a step applies only where none is given") {
  const Space stepped = space({"ride=8:21", "bounds=9:12:3", "reserves=1,2", "army.count"}, 5);
  CHECK(numbers_of(stepped, {0, 0, 0, 0}) == std::vector<double>{10, 9, 1, 1});
  CHECK(stepped.size() == 3 * 2 * 2);
}

TEST_CASE_FIXTURE(GeneralsBook, "targets are read as people write them") {
  for (const char* text : {"left_rate=0.3", "left_rate = 30%", "left_rate=30%+-1", "left_rate=0.3±0.01",
                           "left_rate=0.29:0.31", "left_rate=29:31%", "left_rate=30+-1%", "left_rate==0.3+/-1%"}) {
    INFO(text);
    CHECK(target(text).accepted().low == doctest::Approx(0.29));
    CHECK(target(text).accepted().high == doctest::Approx(0.31));
  }
  CHECK(target("sequence_length<=5").text() == "'Reaction tests per game' at most 5");
  CHECK(target("left_rate>=0.1").text() == "'Generals who leave' at least 10%");
  for (const char* text : {"left_rate", "left_rate=", "left_rate=half", "left_rate=30", "left_rate=0.4:0.3",
                           "rallies<=-1", "left_rate<=0.3+-0.1", "=3"}) {
    INFO(text);
    CHECK_THROWS_AS(static_cast<void>(target(text)), rules::BadInput);
  }
}

TEST_CASE_FIXTURE(GeneralsBook, "a surface recovers a curved result between its observations") {
  const Space plane = space({"own_rout_chance=0:100", "attack_chance=0:100"});
  const auto truth = [](const Candidate& at) {
    return static_cast<double>(at[0] * at[0] + 30 * at[1] + at[0] * at[1]);
  };
  std::vector<Surface::Observation> observations;
  for (std::size_t point = 0; point < 64; ++point) {
    const Candidate candidate = plane.at(sobol_point(point, 2));
    observations.push_back({candidate, truth(candidate), 1});
  }
  const Surface surface(plane, observations);
  for (const Candidate& between : {Candidate{33, 71}, Candidate{80, 20}, Candidate{55, 55}}) {
    CHECK(surface.at(between) == doctest::Approx(truth(between)).epsilon(0.01));
  }
}

}  // namespace
}  // namespace sandtable::analysis
