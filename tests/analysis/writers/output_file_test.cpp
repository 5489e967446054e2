#include "analysis/writers/output_file.hpp"

#include <doctest/doctest.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "rules/text/diagnostic.hpp"
#include "tests/support/scratch.hpp"

namespace sandtable::analysis {
namespace {

namespace fs = std::filesystem;

auto files_in(const test::Scratch& scratch) { return std::distance(fs::directory_iterator(scratch.path()), {}); }

void write_whole(const std::string& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

// Stands in for a disk that fills up.
class FileSizeLimit {
 public:
  explicit FileSizeLimit(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
    getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit limit{bytes, before_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &limit);
  }
  FileSizeLimit(const FileSizeLimit&) = delete;
  FileSizeLimit& operator=(const FileSizeLimit&) = delete;
  ~FileSizeLimit() {
    setrlimit(RLIMIT_FSIZE, &before_);
    std::signal(SIGXFSZ, handler_);
  }

 private:
  rlimit before_{};
  void (*handler_)(int);
};

void write_to_small_disk(const std::string& path, rlim_t room) {
  const FileSizeLimit limit(room);
  write_whole(path, std::string(100'000, 'x'));
}

}  // namespace

TEST_CASE("an earlier file stays until the new one is committed, and gives it its permissions") {
  const test::Scratch scratch;
  const std::string path = scratch.write("out.csv", "earlier");
  const fs::perms private_file = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(path, private_file);
  OutputFile file(path);
  CHECK(files_in(scratch) == 1);
  file.write("later");
  file.flush();
  CHECK(scratch.read("out.csv") == "earlier");
  file.commit();
  CHECK(scratch.read("out.csv") == "later");
  CHECK(fs::status(path).permissions() == private_file);
  CHECK(files_in(scratch) == 1);
}

TEST_CASE("a file that is never committed leaves nothing behind") {
  const test::Scratch scratch;
  OutputFile(scratch.file("out.csv")).write("half");
  CHECK(files_in(scratch) == 0);
}

TEST_CASE("a disk that is full, or fills up, is an error that spares the earlier file") {
  const test::Scratch scratch;
  const std::string path = scratch.write("out.csv", "earlier");
  CHECK_THROWS_AS(write_to_small_disk(path, 0), WriteError);
  CHECK_THROWS_AS(write_to_small_disk(path, 5000), WriteError);
  CHECK(scratch.read("out.csv") == "earlier");
  CHECK(files_in(scratch) == 1);
}

TEST_CASE("a path that cannot work is refused at once") {
  const test::Scratch scratch;
  CHECK_THROWS_WITH_AS(OutputFile(scratch.file("lost/out.csv")), doctest::Contains("no folder"), rules::BadInput);
  CHECK_THROWS_WITH_AS(OutputFile(scratch.path().string()), doctest::Contains("is a folder"), rules::BadInput);
  CHECK_THROWS_AS(OutputFile(scratch.file(std::string(300, 'x'))), rules::BadInput);
  CHECK_THROWS_AS(OutputFile(""), rules::BadInput);
  fs::create_symlink("loop", scratch.file("loop"));
  CHECK_THROWS_AS(OutputFile(scratch.file("loop")), rules::BadInput);
}

TEST_CASE("an input file is refused under any of its names") {
  const test::Scratch scratch;
  const std::string input = scratch.write("rules.json", "{}");
  fs::create_symlink("rules.json", scratch.file("soft"));
  fs::create_hard_link(input, scratch.file("hard"));
  for (const char* name : {"rules.json", "./rules.json", "soft", "hard"}) {
    CHECK_THROWS_WITH_AS(OutputFile(scratch.file(name), {input}), doctest::Contains("input"), rules::BadInput);
  }
}

TEST_CASE("a link stays a link, even to a file that is not there yet") {
  const test::Scratch scratch;
  fs::create_symlink("real.csv", scratch.file("link.csv"));
  for (const std::string_view text : {"first", "second"}) {
    write_whole(scratch.file("link.csv"), text);
    CHECK(fs::is_symlink(scratch.file("link.csv")));
    CHECK(scratch.read("real.csv") == text);
  }
}

TEST_CASE("devices are written to and not replaced") {
  CHECK_FALSE(OutputFile("/dev/null").is_regular_file());
  if (fs::is_character_file("/dev/full")) {
    CHECK_THROWS_WITH_AS(OutputFile("/dev/full"), doctest::Contains("no space"), WriteError);
  }
}

TEST_CASE("a named pipe is written to, and its closing is an error") {
  const test::Scratch scratch;
  const std::string path = scratch.file("pipe");
  REQUIRE(mkfifo(path.c_str(), 0600) == 0);
  OutputFile file(path);
  const int reader = open(path.c_str(), O_RDONLY | O_NONBLOCK);
  file.write("abc");
  file.flush();
  std::array<char, 8> bytes{};
  CHECK(read(reader, bytes.data(), bytes.size()) == 3);
  close(reader);

  const auto handler = std::signal(SIGPIPE, SIG_IGN);
  file.write("def");
  CHECK_THROWS_WITH_AS(file.commit(), doctest::Contains("closed the pipe"), WriteError);
  std::signal(SIGPIPE, handler);
  CHECK(fs::is_fifo(path));
}

}  // namespace sandtable::analysis
