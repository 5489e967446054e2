#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "tests/support/paths.hpp"
#include "tests/support/scratch.hpp"

namespace sandtable::test {
namespace {

// The files of a code folder that include a header whose path starts with one of `banned`.
std::string includers(std::string_view folder, const std::vector<std::string_view>& banned) {
  constexpr std::string_view directive = "#include ";
  std::string found;
  int includes = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(source_dir() / folder)) {
    if (!entry.is_regular_file()) continue;
    std::istringstream lines(read_file(entry.path()));
    for (std::string line; std::getline(lines, line);) {
      if (!line.starts_with(directive)) continue;
      ++includes;
      const std::string header = line.substr(directive.size() + 1);
      if (std::any_of(banned.begin(), banned.end(), [&](auto start) { return header.starts_with(start); })) {
        found += entry.path().string() + ": " + line + "\n";
      }
    }
  }
  REQUIRE(includes > 0);
  return found;
}

}  // namespace

TEST_CASE("a folder includes only from those before it") {
  CHECK(includers("platform", {"rules/", "sim/", "analysis/", "cli/", "tests/", "bench/", ".."}) == "");
  CHECK(includers("rules", {"sim/", "analysis/", "cli/", "tests/", "bench/", ".."}) == "");
  CHECK(includers("sim", {"analysis/", "cli/", "tests/", "bench/", ".."}) == "");
  CHECK(includers("analysis", {"cli/", "tests/", "bench/", ".."}) == "");
  CHECK(includers("cli", {"tests/", "bench/", ".."}) == "");
}

TEST_CASE("the rules use no threads and no random numbers") {
  CHECK(includers("rules", {"thread>", "tbb/", "oneapi/", "random>", "boost/random"}) == "");
}

TEST_CASE("the engine reads no JSON and prints nothing") {
  CHECK(includers("sim", {"nlohmann/", "iostream>", "fstream>", "cstdio>"}) == "");
}

TEST_CASE("only the command line knows of options") {
  for (const std::string_view folder : std::array{"rules", "sim", "analysis"}) {
    CHECK(includers(folder, {"boost/program_options"}) == "");
  }
}

TEST_CASE("only the platform layer knows the operating system") {
  for (const std::string_view folder : std::array{"rules", "sim", "analysis", "cli"}) {
    CHECK(includers(folder, {"csignal>", "signal.h>", "unistd.h>", "fcntl.h>", "sys/", "pthread.h>", "windows.h>",
                             "io.h>"}) == "");
  }
}

}  // namespace sandtable::test
