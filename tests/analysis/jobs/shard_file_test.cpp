#include "analysis/experiments/jobs/shard_file.hpp"

#include <doctest/doctest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <random>

#include "tests/support/property.hpp"
#include "tests/support/scratch.hpp"

namespace sandtable::analysis {
namespace {

Job job_of_size(std::size_t points, std::uint64_t trials) {
  return {.provenance = {.command = "sweep", .seed = 1, .trials = trials}, .axes = {{{"x"}, points}}};
}

// As if game number G of point P counted G + P in a row keyed by G modulo 3.
sim::Tally made_up_tally(std::size_t point, sim::Games games) {
  sim::Tally tally{.games = games.count};
  for (std::uint64_t game = games.first; game < games.first + games.count; ++game) {
    const sim::Wide count = game + point;
    const rules::RowId row{0, static_cast<std::int32_t>(game % 3)};
    tally.merge({0, {{row, {count, count * count}}}, {{{row, {1, 0}}, -count}}});
  }
  return tally;
}

using TallyMaker = std::function<sim::Tally(std::size_t, sim::Games)>;

std::vector<std::string> write_shards(const test::Scratch& scratch, const Job& job, std::uint64_t count,
                                      const TallyMaker& tally) {
  std::vector<std::string> paths;
  for (Shard shard{1, count}; shard.number <= count; ++shard.number) {
    const Stretch stretch(job, shard);
    OutputFile file(paths.emplace_back(scratch.file(std::to_string(shard.number))));
    write_shard(file, job, shard, [&](const RecordSink& sink) {
      for (std::size_t point = stretch.first_point(); point < stretch.first_point() + stretch.points(); ++point) {
        sink(PointPart{point, {"1"}, {}, tally(point, stretch.games(point))});
      }
    });
  }
  return paths;
}

std::vector<sim::Tally> joined_tallies(const std::vector<std::string>& paths) {
  std::vector<sim::Tally> tallies;
  ShardSet(paths).join([&](const Record& record) { tallies.push_back(std::get<PointPart>(record).tally); });
  return tallies;
}

TEST_CASE("shards merge in any order into every game of every point, once") {
  test::check_property(1, 40, [] {
    const Job job = job_of_size(test::any_from(1, 5), test::any_from(1, 11));
    const test::Scratch scratch;
    std::vector<std::string> paths = write_shards(scratch, job, test::any_from(1, 8), made_up_tally);
    std::ranges::shuffle(paths, std::mt19937_64(test::any_from(0, 1'000'000)));
    const std::vector<sim::Tally> tallies = joined_tallies(paths);
    RC_ASSERT(tallies.size() == job.points());
    for (std::size_t point = 0; point < job.points(); ++point) {
      RC_ASSERT(tallies[point] == made_up_tally(point, Stretch(job, {}).games(point)));
    }
  });
}

TEST_CASE("totals stay exact past 2^32, 2^53 and 2^64") {
  for (const unsigned bits : {31U, 52U, 63U, 100U}) {
    const sim::Wide large = (sim::Wide{1} << bits) + 1;
    const test::Scratch scratch;
    const auto tally = [&](std::size_t, sim::Games games) {
      return sim::Tally{games.count, {{{0, 0}, {large, -large}}}};
    };
    const sim::Tally whole = joined_tallies(write_shards(scratch, job_of_size(1, (1ULL << 53U) + 1), 3, tally)).at(0);
    CHECK(whole.games == (1ULL << 53U) + 1);
    CHECK(whole.sums({0, 0}) == sim::Sums{3 * large, -3 * large});
  }
}

TEST_CASE("a shard cut off or changed anywhere is refused by name") {
  const test::Scratch scratch;
  const std::vector<std::string> paths = write_shards(scratch, job_of_size(2, 3), 1, made_up_tally);
  const std::string whole = scratch.read("1");
  for (std::size_t at = 0; at + 1 < whole.size(); at += 7) {
    CAPTURE(at);
    std::string changed = whole;
    changed[at] = changed[at] == '3' ? '4' : '3';
    for (const std::string& bytes : {whole.substr(0, at), changed}) {
      scratch.write("1", bytes);
      CHECK_THROWS_WITH_AS(joined_tallies(paths), doctest::Contains(paths[0].c_str()), rules::BadInput);
    }
  }
}

TEST_CASE("a record that cannot be read is refused by its number, even under a true checksum") {
  const test::Scratch scratch;
  OutputFile file(scratch.file("1"));
  write_shard(file, job_of_size(2, 3), {}, [](const RecordSink& sink) {
    sink(PointPart{0, {"1"}, {}, {.games = 3}});
    sink(PointPart{1, {"1"}, {.series = {{.measure = 5}}}, {.games = 3}});
  });
  CHECK_THROWS_WITH_AS(joined_tallies({scratch.file("1")}), doctest::Contains("is damaged or edited in its record 2"),
                       rules::BadInput);
}

}  // namespace
}  // namespace sandtable::analysis
