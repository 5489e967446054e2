#include "analysis/experiments/jobs/journal.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <filesystem>

#include "analysis/experiments/jobs/job_lines.hpp"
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

std::string whole_journal() {
  const test::Scratch scratch;
  const Job job = three_point_job();
  Journal journal(job, {}, scratch.file("whole"), false);
  finish_journal(journal);
  return scratch.read("whole");
}

std::vector<double> values_in(Journal& journal) {
  std::vector<double> values;
  journal.replay([&](const Record& record) { values.push_back(std::get<PointResult>(record).estimates.at(0).value); });
  return values;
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
  const Job job = three_point_job();
  const std::string whole = whole_journal();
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

TEST_CASE("no changed byte of a journal reaches the results, or passes in silence") {
  const Job job = three_point_job();
  const std::string whole = whole_journal();
  for (std::size_t at = whole.find('\n') + 1; at + 1 < whole.size(); ++at) {
    CAPTURE(at);
    std::string changed = whole;
    changed[at] = changed[at] == '4' ? '5' : '4';
    const test::Scratch folder;
    Journal resumed(job, {}, folder.write("j", changed), true);
    CHECK(resumed.size() < 3);
    CHECK(resumed.warnings().at(0).find("damaged") != std::string::npos);
    finish_journal(resumed);
    CHECK(values_in(resumed) == std::vector{1.0 / 3, 1.0 / 4, 1.0 / 5});
  }
}

TEST_CASE("a digit that changes while the sweep runs is caught") {
  const test::Scratch scratch;
  const Job job = three_point_job();
  Journal journal(job, {}, scratch.file("j"), false);
  finish_journal(journal);
  std::string changed = scratch.read("j");
  scratch.write("j", changed.replace(changed.find("0.25"), 4, "0.35"));
  CHECK_THROWS_WITH(values_in(journal), doctest::Contains("something else changed"));
}

TEST_CASE("a journal with no checksums goes on with a warning, and one with Windows line ends with none") {
  const test::Scratch scratch;
  const Job job = three_point_job();
  const PointResult first{.values = {"x"}, .estimates = {{0.5, 0, 1}}};
  scratch.write("j", heading_line("journal", {}) + "\n" + job_line(job) + "\n" + record_line(first) + "\n");
  for (const std::size_t held : {1, 3}) {
    Journal resumed(job, {}, scratch.file("j"), true);
    CHECK(resumed.size() == held);
    REQUIRE(resumed.warnings().size() == 1);
    CHECK(resumed.warnings()[0].find("1 point from an earlier release") != std::string::npos);
    finish_journal(resumed);
    CHECK(values_in(resumed) == std::vector{0.5, 1.0 / 4, 1.0 / 5});
  }

  std::string windows;
  for (const char byte : whole_journal()) windows += byte == '\n' ? "\r\n" : std::string(1, byte);
  Journal resumed(job, {}, scratch.write("windows", windows), true);
  CHECK(resumed.warnings().empty());
  CHECK(values_in(resumed).size() == 3);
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
  CHECK(Journal(other, {}, scratch.file("j"), false).warnings().at(0).ends_with("j.old'"));
  CHECK(scratch.read("j.old") == kept);
  CHECK_FALSE(std::filesystem::exists(scratch.file("j")));
}

}  // namespace
}  // namespace sandtable::analysis
