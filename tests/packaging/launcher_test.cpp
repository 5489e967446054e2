// The real launcher, in a tiny project whose package tools are stand-ins that only write down how they were called.
#include <doctest/doctest.h>

#include <filesystem>
#include <string>

#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"
#include "tests/support/scratch.hpp"

namespace sandtable::test {
namespace {

class Checkout {
 public:
  Checkout() {
    for (const std::string file : {"sandtable", "packaging/build.sh", "tests/run"}) {
      script("my games/" + file, read_file(source_dir() / file));
    }
    for (const std::string code : {"cmake", "platform", "rules", "sim", "analysis"})
      folder_.write("my games/" + code + "/a", "");
    folder_.write("my games/packaging/apt/build.txt", "present\nprovided\nremoved\n");
    folder_.write("my games/packaging/apt/test.txt", "present\n");
    folder_.write("my games/packaging/apt/browser.txt", "chromium\n");
    folder_.write("my games/CMakeLists.txt", R"(
      cmake_minimum_required(VERSION 3.20)
      project(tiny NONE)
      enable_testing()
      add_test(plain_test true)
      add_test(page_test true)
      set_tests_properties(page_test PROPERTIES LABELS browser)
      add_custom_target(sandtable COMMAND bash -n ../cli/main COMMAND cp ../cli/main sandtable.new
        COMMAND mv sandtable.new "${PROJECT_BINARY_DIR}/sandtable" COMMAND echo chatter))");
    edit(R"(printf '[%s]' "$@"; exit 7)");
    script("tools/dpkg-query",
           "#!/bin/sh\necho 'installed present provided (= 1), other'; echo 'config-files removed'");
    script("tools/apt-get", "#!/bin/sh\necho \"apt-get $*\"");
    script("tools/apt-cache", "#!/bin/sh\necho \"$KNOWN_TO_APT\"");
    for (const std::string tool : {"chromium", "chromedriver"})
      script("tools/" + tool, "#!/bin/sh\n[ \"$BROWSER_WORKS\" ]");
    script("tools/sudo", "#!/bin/sh\necho 'as root:'; exec \"$@\"");
    script("tools/id", "#!/bin/sh\necho \"${USER_ID:-0}\"");
  }

  void edit(const std::string& program) const { script("my games/cli/main", "#!/bin/sh\n" + program + "\n"); }

  [[nodiscard]] Outcome run(const std::string& commands = "'my games/sandtable'") const {
    return run_shell(
        "unset SANDTABLE_BUILD_DIR SANDTABLE_NO_INSTALL SANDTABLE_NEED_BROWSER; PATH=$PWD/tools:$PATH; " + commands,
        folder_.path());
  }

 private:
  void script(const std::string& name, const std::string& text) const {
    std::filesystem::permissions(folder_.write(name, text), std::filesystem::perms::owner_all);
  }

  Scratch folder_;
};

}  // namespace

TEST_CASE("the launcher installs only what is missing, says so first, and leaves standard output to the program") {
  const Checkout checkout;
  const Outcome first = checkout.run("'my games/sandtable' run 'a b' ''");
  CHECK(first.status == 7);
  CHECK(first.out == "[run][a b][]");
  CHECK(first.err.starts_with("sandtable: installing with apt-get: removed\n"));
  CHECK(contains(first.err, "install -y --no-install-recommends removed\n"));
  CHECK_FALSE(contains(first.err, "as root:"));

  const Outcome second = checkout.run("ln -s 'my games/sandtable' link; ./link again");
  CHECK(second.out == "[again]");
  CHECK(second.err == "");
}

TEST_CASE("the launcher uses sudo if it is not root, and installs nothing if told not to") {
  CHECK(contains(Checkout().run("USER_ID=1000 'my games/sandtable'").err, "as root:"));
  const Outcome told = Checkout().run("SANDTABLE_NO_INSTALL=1 'my games/sandtable'");
  CHECK(told.status == 7);
  CHECK_FALSE(contains(told.err, "apt-get"));
}

TEST_CASE("the launcher rebuilds after an edit, and never runs a stale program") {
  const Checkout checkout;
  REQUIRE(checkout.run().status == 7);
  checkout.edit("echo edited");
  CHECK(checkout.run().out == "edited\n");

  checkout.edit("if broken");
  for (int attempt = 0; attempt < 2; ++attempt) {
    const Outcome broken = checkout.run();
    CHECK(broken.status == 1);
    CHECK(broken.out == "");
    CHECK(contains(broken.err, "syntax error"));
  }
}

TEST_CASE("tests/run names the browser tests that it leaves out, and leaves none out if told to") {
  const Checkout checkout;
  const Outcome without = checkout.run("'my games/tests/run'");
  CHECK(without.status == 0);
  CHECK(contains(without.out, "plain_test"));
  CHECK_FALSE(contains(without.out, "page_test"));
  CHECK(without.err.ends_with("were left out:\n  page_test\n"));
  CHECK_FALSE(contains(without.err, "apt-get: chromium"));

  const Outcome with = checkout.run("BROWSER_WORKS=1 'my games/tests/run'");
  CHECK(contains(with.out, "page_test"));
  CHECK_FALSE(contains(with.err, "left out"));

  const Outcome needed = checkout.run("SANDTABLE_NEED_BROWSER=1 KNOWN_TO_APT=Package: 'my games/tests/run'");
  CHECK(contains(needed.err, "apt-get: chromium"));
  CHECK(needed.status == 1);
  CHECK(contains(needed.err, "need Chromium"));
}

TEST_CASE("a copy of a built checkout builds its own sources") {
  const Checkout checkout;
  REQUIRE(checkout.run().status == 7);
  CHECK(checkout.run(R"(cp -a 'my games' copy; printf '#!/bin/sh\necho copy' >copy/cli/main; copy/sandtable)").out ==
        "copy\n");
}

TEST_CASE("two launchers started at once share one build") {
  const Outcome both = Checkout().run("'my games/sandtable' a & 'my games/sandtable' a & wait");
  CHECK(both.out == "[a][a]");
  REQUIRE(contains(both.err, "building in"));
  CHECK(both.err.find("building in") == both.err.rfind("building in"));
}

}  // namespace sandtable::test
