#include "analysis/experiments/jobs/journal.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <filesystem>

#include "tests/support/scratch.hpp"

namespace sandtable::analysis {
namespace {

Job three_point_job() {
  return {.provenance = {.command = "sweep", .seed = 1, .trials = 10}, .axes = {{{"x"}, 3}}, .columns = {{"m"}}};
}

void finish_journal(Journal& journal) {
  while (journal.size() < 3) {
    const double value = 1.0 / (3.0 + static_cast<double>(journal.size()));
    journal.append(PointResult{.point = journal.size(), .values = {"Żółć"}, .estimates = {{value, no_value, 1e-300}}});
  }
}

TEST_CASE("a journal gives back the very numbers that it was given") {
  const Job job = three_point_job();
  Journal journal(job);
  finish_journal(journal);
  std::vector<Estimate> read;
  journal.replay([&](const Record& record) { read.push_back(std::get<PointResult>(record).estimates.at(0)); });
  REQUIRE(read.size() == 3);
  CHECK(read[0].value == 1.0 / 3);
  CHECK(std::isnan(read[0].low));
  CHECK(read[2].high == 1e-300);
}

TEST_CASE("a journal cut at any byte, or ending in rubbish, goes on to the same bytes") {
  const test::Scratch scratch;
  const Job job = three_point_job();
  Journal unbroken(job, {}, scratch.file("whole"), false);
  finish_journal(unbroken);
  const std::string whole = scratch.read("whole");
  for (std::size_t cut = 0; cut <= whole.size(); ++cut) {
    CAPTURE(cut);
    const std::string rubbish = cut % 2 == 0 ? "" : std::string("\0\0\n", 3);
    const test::Scratch folder;
    Journal resumed(job, {}, folder.write("cut", whole.substr(0, cut) + rubbish), true);
    const auto whole_lines = std::count(whole.begin(), whole.begin() + static_cast<std::ptrdiff_t>(cut), '\n');
    CHECK(resumed.size() == std::max<std::ptrdiff_t>(whole_lines - 2, 0));
    finish_journal(resumed);
    CHECK(folder.read("cut") == whole);
  }
}

TEST_CASE("a journal is never lost to another job") {
  const test::Scratch scratch;
  const Job job = three_point_job();
  {
    Journal first(job, {}, scratch.file("j"), false);
    finish_journal(first);
  }
  const std::string kept = scratch.read("j");
  Job other = job;
  other.provenance.seed = 2;
  CHECK_THROWS_WITH_AS(Journal(other, {}, scratch.file("j"), true), doctest::Contains("--seed is 1, not 2"),
                       rules::BadInput);
  CHECK(scratch.read("j") == kept);
  CHECK(Journal(other, {}, scratch.file("j"), false).earlier_one() == scratch.file("j.old"));
  CHECK(scratch.read("j.old") == kept);
  CHECK_FALSE(std::filesystem::exists(scratch.file("j")));
}

}  // namespace
}  // namespace sandtable::analysis
