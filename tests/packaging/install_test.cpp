#include <doctest/doctest.h>

#include <string>

#include "cli/command.hpp"
#include "tests/support/csv.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"
#include "tests/support/scratch.hpp"

namespace sandtable::test {
namespace {

std::string output_of(const std::string& script, const Scratch& folder) {
  const Outcome outcome = run_shell("build='" + build_dir().string() + "'; " + script, folder.path());
  REQUIRE_MESSAGE(outcome.status == 0, script, "\n", outcome.out, outcome.err);
  return outcome.out;
}

void check_main_job(const std::string& program, const Scratch& folder) {
  const std::string job = " run bridge_ambush --with cover --trials 500 --csv -";
  const std::string installed = output_of(program + job, folder);
  CHECK(parse_csv(installed).number("hit_rate", "value") > 0);
  CHECK(installed == output_of("sandtable" + job, folder));
}

// What Tab offers at the end of the words.
std::string offered(const std::string& words, const Scratch& folder) {
  return output_of(R"(source "$build/packaging/sandtable.bash"; set +eu; COMP_WORDS=(sandtable )" + words +
                       R"(); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _sandtable; printf '%s;' "${COMPREPLY[@]}")",
                   folder);
}

}  // namespace

TEST_CASE("an installation finds its own scenarios by name, even when moved and linked to") {
  const Scratch folder;
  output_of(R"(cmake --install "$build" --prefix "$PWD/first"; mv first 'new place'; ln -s new*/bin/sandtable link)",
            folder);
  check_main_job("./link", folder);

  output_of("rm new*/share/sandtable/scenarios/variants/cover.json", folder);
  CHECK(run_shell("./link run bridge_ambush --with cover", folder.path()).status == cli::exit_bad_input);
}

TEST_CASE("the Debian package names its libraries, and holds the program and its manuals" *
          doctest::skip(!std::filesystem::exists("/etc/debian_version"))) {
  const Scratch folder;
  output_of(R"(cpack --config "$build/CPackConfig.cmake" -B .; dpkg-deb --extract sandtable_*.deb root)", folder);
  const std::string depends = output_of("dpkg-deb --field sandtable_*.deb Depends", folder);
  for (const char* library : {"libtbb", "libboost-program-options", "libutf8proc"}) CHECK(contains(depends, library));
  CHECK_FALSE(contains(depends, "-dev"));

  check_main_job("root/usr/bin/sandtable", folder);
  CHECK(contains(folder.read("root/usr/share/man/man1/sandtable.1"), ".TH SANDTABLE"));
  CHECK(contains(folder.read("root/usr/share/bash-completion/completions/sandtable"), "complete "));
  CHECK(contains(folder.read("root/usr/share/doc/sandtable/README.md"), "sandtable"));
  CHECK(contains(folder.read("root/usr/share/doc/sandtable/NOTICE"), "Chart.js Contributors"));
}

#if SANDTABLE_HTML
TEST_CASE("a report carries the notice that Chart.js's licence asks for") {
  const std::string notice = read_file(source_dir() / "packaging/NOTICE");
  CHECK(contains(notice, "Permission is hereby granted"));
  CHECK(contains(output_of("sandtable run generals --trials 9 --html -", Scratch()), notice));
}
#endif

TEST_CASE("the man page is clean roff, with every command, option and example") {
  const Scratch folder;
  const std::string groff = R"(groff -man -k -Tutf8 -P-cbou -ww -rLL=300n "$build/packaging/sandtable.1")";
  CHECK(output_of(groff + " -z 2>&1", folder) == "");
  const std::string page = output_of(groff, folder);
  for (const cli::Command& command : cli::all_commands()) {
    CHECK(contains(page, "sandtable " + command.name + " " + command.operands));
    for (const cli::Option& option : command.options) CHECK(contains(page, "--" + option.name));
    for (const cli::Example& example : command.examples) {
      CHECK(contains(page, example.command.substr(0, example.command.find('\n'))));
    }
  }
}

TEST_CASE("Tab completes commands, options, shipped names and files") {
  const Scratch folder;
  folder.write("my game.json", "");
  CHECK(offered("sw", folder) == "sweep;");
  CHECK(offered("run bri", folder) == "bridge_ambush;");
  CHECK(offered("run my", folder) == "my game.json;");
  CHECK(offered("run bridge_ambush --with cov", folder) == "cover;");
  CHECK(offered("run bridge_ambush --csv my", folder) == "my game.json;");
  CHECK(offered("run bridge_ambush --trials ''", folder) == ";");
  CHECK(offered("sweep bridge_ambush --var", folder) == "--vary;");
  CHECK(offered("run bridge_ambush --var", folder) == ";");
}

}  // namespace sandtable::test
