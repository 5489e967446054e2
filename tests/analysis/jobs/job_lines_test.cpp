#include "analysis/experiments/jobs/job_lines.hpp"

#include <doctest/doctest.h>

namespace sandtable::analysis {
namespace {

Job job_of_seven_points() { return {.provenance = {.command = "sweep", .seed = 7, .trials = 7}, .axes = {{{"x"}, 7}}}; }

PointPart part_of_sevens() {
  PointPart part{.point = 7, .values = {"x"}, .plan = {.series = {{7, 7, 7}}}, .tally = {.games = 7}};
  part.plan.measures.resize(8);
  part.plan.measures.front() = {.kind = rules::MeasureInfo::Kind::distribution, .mean = 7};
  part.tally.rows[{7, 7}] = {1, 1};
  part.tally.products[{{7, 7}, {7, 7}}] = 1;
  return part;
}

// The line with each 7 in turn replaced by each number that no integer holds.
std::vector<std::string> with_each_seven_spoilt(const std::string& line) {
  std::vector<std::string> spoilt;
  for (std::size_t at = line.find('7'); at != std::string::npos; at = line.find('7', at + 1)) {
    for (const char* number : {"7.5", "1e300", "18446744073709551616", "-4294967289", "true"}) {
      spoilt.push_back(std::string(line).replace(at, 1, number));
    }
  }
  REQUIRE_FALSE(spoilt.empty());
  return spoilt;
}

TEST_CASE("no line is read if an integer in it is not whole or does not fit") {
  const Job job = job_of_seven_points();
  CHECK(decode_job(job_line(job)));
  for (const std::string& line : with_each_seven_spoilt(job_line(job))) CHECK_MESSAGE(!decode_job(line), line);
  const PointResult result{.point = 7, .values = {"x"}, .met = {7, 7, 7}};
  for (const std::string& sound : {record_line(part_of_sevens()), record_line(result)}) {
    CHECK(decode_record(sound, job));
    for (const std::string& line : with_each_seven_spoilt(sound)) CHECK_MESSAGE(!decode_record(line, job), line);
  }
}

TEST_CASE("no job is read that has no games, no points or too many") {
  Job job = job_of_seven_points();
  SUBCASE("no games") { job.provenance.trials = 0; }
  SUBCASE("no points") { job.axes.front().size = 0; }
  SUBCASE("too many") { job.axes.push_back({{"y"}, 200'000}); }
  CHECK_FALSE(decode_job(job_line(job)));
}

TEST_CASE("no record is read that refers to a measure that it lacks") {
  PointPart part = part_of_sevens();
  SUBCASE("from a series") { part.plan.series.front().measure = 8; }
  SUBCASE("as a mean") { part.plan.measures.front().mean = -1; }
  CHECK_FALSE(decode_record(record_line(part), job_of_seven_points()));
}

}  // namespace
}  // namespace sandtable::analysis
