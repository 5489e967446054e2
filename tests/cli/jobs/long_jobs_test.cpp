#include <fmt/format.h>

#include <chrono>
#include <csignal>
#include <thread>

#include "tests/cli/jobs/coin_game.hpp"
#include "tests/support/paths.hpp"

namespace sandtable::test {
namespace {

Process start_in(const CoinFolder& folder, std::string_view arguments) {
  return Process({"bash", "-c", "exec \"$0\" " + std::string(arguments), program_path()}, folder.path());
}

void wait_for_lines(const std::string& file, std::ptrdiff_t lines) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(2);
  while (!std::filesystem::exists(file) || std::ranges::count(read_file(file), '\n') < lines) {
    REQUIRE(std::chrono::steady_clock::now() < deadline);
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

TEST_CASE_FIXTURE(CoinFolder, "a killed sweep keeps its rows and resumes to the same bytes") {
  const std::string job =
      "sweep coins.json --vary chance=0:100:2 --vary tosses=1:4 --trials 20 --long --measure '*' --json out.json";
  write("out.json", "earlier");
  // Nothing reads the pipe, so however fast the machine, the sweep cannot finish.
  run_shell("mkfifo pipe", path());
  Process sweep = start_in(*this, job + " --csv - 1<> pipe");
  wait_for_lines(file("out.json.partial.csv"), 100);
  sweep.signal(SIGKILL);
  REQUIRE(sweep.wait().status == 128 + SIGKILL);
  CHECK(read("out.json") == "earlier");
  const std::string rows_kept = read("out.json.partial.csv");

  check_refused(job + " --resume --seed 2", "--seed is 1, not 2");
  check_refused(job + " --resume --set us.count=2", "rules differ");
  check_refused(job + " --resume --vary us.count=1", "points differ");
  CHECK(read("out.json.partial.csv") == rows_kept);

  const Outcome resumed = attempt(job + " --resume --csv -");
  CHECK(contains(resumed.err, "Resuming: "));
  CHECK(resumed.out.starts_with(rows_kept));
  CHECK(files() == Words{"coins.json", "out.json", "pipe"});
  const std::string resumed_json = read("out.json");
  CHECK((run(job + " --csv -") == resumed.out));
  CHECK((read("out.json") == resumed_json));
}

TEST_CASE_FIXTURE(CoinFolder, "Ctrl-C keeps and labels a sweep's points") {
  // The first points are done at once, and the last would take many seconds.
  Process sweep = start_in(*this, "sweep coins.json --vary tosses=1,2,3,30000 --trials 100k --threads 1 --csv out.csv");
  wait_for_lines(file("out.partial.csv"), 4);
  sweep.signal(SIGINT);
  const Outcome stopped = sweep.wait();
  CHECK(stopped.status == 130);
  CHECK(stopped.killed);  // or a shell would go on with its loop
  CHECK(contains(stopped.out, "INTERRUPTED after "));
  CHECK(contains(stopped.err, "--resume"));
  CHECK(files() == Words{"coins.json", "out.csv.resume", "out.partial.csv"});
}

TEST_CASE_FIXTURE(CoinFolder, "Ctrl-C ends a command that cannot wind up, by that signal") {
  // It waits for ever for the pipe to be read.
  run_shell("mkfifo pipe", path());
  Process stuck = start_in(*this, "run coins.json --trials 1 --csv out.csv --json pipe");
  wait_for_lines(file("out.csv"), 1);
  stuck.signal(SIGINT);
  const Outcome stopped = stuck.wait();
  CHECK(stopped.status == 130);
  CHECK(stopped.killed);
}

TEST_CASE_FIXTURE(CoinFolder, "a job that was started deaf to Ctrl-C stays so") {
  Process endless({"bash", "-c", "trap '' INT; exec \"$0\" run coins.json --trials 1e14 2> said", program_path()},
                  path());
  wait_for_lines(file("said"), 1);
  // Had it heard the first, it would end by that signal.
  endless.signal(SIGINT);
  endless.signal(SIGTERM);
  const Outcome stopped = endless.wait();
  CHECK(stopped.status == 130);
  CHECK_FALSE(stopped.killed);
}

TEST_CASE_FIXTURE(CoinFolder, "a second copy of a sweep is refused, and touches nothing of the first") {
  for (const std::string output : {"--csv out", "--shard 1/1 --out part"}) {
    const std::string job = "sweep coins.json --vary tosses=1,2,30000 --trials 100k --threads 1 " + output;
    const std::string journal = output.substr(output.rfind(' ') + 1) + ".resume";
    Process first = start_in(*this, job + " --resume");
    wait_for_lines(file(journal), 4);
    const std::string kept = read(journal);
    const Words there = files();
    check_refused(job + " --resume", "still running");
    check_refused(job, "still running");
    CHECK(read(journal) == kept);
    CHECK(files() == there);
  }
}

TEST_CASE_FIXTURE(CoinFolder, "a TMPDIR that cannot be used stops nothing") {
  const std::string job = "sweep coins.json --vary chance=1,2 --trials 9";
  const std::string expected = run(job + " --csv -");
  for (const std::string folder : {"", "gone", "coins.json", "/proc"}) {
    CAPTURE(folder);
    const std::string command = fmt::format("TMPDIR={} sandtable {}", folder, job);
    CHECK(run_shell(command + " --csv -", path()).out == expected);
#if SANDTABLE_XLSX
    CHECK(run_shell(command + " --xlsx -", path()).out == run(job + " --xlsx -"));
#endif
  }
  CHECK(files() == Words{"coins.json"});
}

// A sanitizer cannot start with so little address space.
#ifndef __SANITIZE_ADDRESS__
TEST_CASE_FIXTURE(CoinFolder, "a job goes on with the threads that the system allows") {
  const std::string job = "sweep coins.json --vary chance=1:9 --trials 999 --csv - --threads";
  const std::string expected = run(job + " 1");
  // Each thread takes a stack of this size: there is room for a few, and then for none.
  for (const std::string stack : {"400000", "4000000"}) {
    const Outcome limited = run_shell(fmt::format("ulimit -v 3000000 -s {}; sandtable {} 64", stack, job), path());
    CHECK_MESSAGE(limited.status == 0, limited.err);
    CHECK(contains(limited.err, "would not start 64 threads"));
    CHECK(limited.out == expected);
  }
}
#endif

TEST_CASE_FIXTURE(CoinFolder, "a sweep's shard has a journal of its own") {
  const std::string job = "sweep coins.json --vary tosses=1,2,30000,4,5,6 --trials 100k --threads 1 --out part";
  Process sweep = start_in(*this, job + " --shard 1/2");
  wait_for_lines(file("part.resume"), 4);
  sweep.signal(SIGINT);
  CHECK(contains(sweep.wait().err, "2 of 3 points are done"));
  CHECK(files() == Words{"coins.json", "part.resume"});
  check_refused(job + " --shard 2/2 --resume", "--shard differs");
}

TEST_CASE_FIXTURE(CoinFolder, "a long run announces itself, and when stopped labels the games that it did") {
  write("out.csv", "earlier");
  Process endless = start_in(*this, "run coins.json --trials 1e14 --csv out.csv 2> said");
  wait_for_lines(file("said"), 1);
  endless.signal(SIGTERM);
  const Outcome stopped = endless.wait();
  CHECK(stopped.status == 130);
  CHECK(read("said").starts_with("100,000,000,000,000 games will take about "));
  CHECK(contains(stopped.out, "INTERRUPTED after "));
  CHECK(read("out.csv") == "earlier");
  CHECK(parse_csv(read("out.partial.csv")).number("heads", "out_of") > 0);
}

}  // namespace
}  // namespace sandtable::test
