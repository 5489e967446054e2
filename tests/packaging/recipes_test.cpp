#include <doctest/doctest.h>

#include <string>

#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"
#include "tests/support/scratch.hpp"

namespace sandtable::test {
namespace {

Outcome in_parallel(const std::string& job, const Scratch& folder) {
  const std::string recipe = (source_dir() / "packaging/recipes/parallel.sh").string();
  return run_shell("PARALLEL_HOME=$PWD '" + recipe + "' 3 'my parts' " + job, folder.path());
}

}  // namespace

TEST_CASE("the GNU parallel recipe gives the bytes of one unbroken job") {
  for (const std::string job : {"run bridge_ambush --trials 1009 --set 'Sgt. Mushe.ammo=4'",
                                "sweep generals --vary ride=6:12:2 --trials 1009"}) {
    const Scratch folder;
    const Outcome sharded = in_parallel(job, folder);
    REQUIRE_MESSAGE(sharded.status == 0, sharded.err);
    const Outcome merged = run_shell("sandtable merge 'my parts'/*.shard --csv -", folder.path());
    REQUIRE_MESSAGE(merged.status == 0, merged.err);
    CHECK(merged.out == run_shell("sandtable " + job + " --csv -").out);
  }
}

TEST_CASE("the GNU parallel recipe passes on a failure, and can then be run again") {
  const Scratch folder;
  CHECK(in_parallel("run no_such_scenario", folder).status == 2);
  CHECK(in_parallel("run generals --trials 100", folder).status == 0);
  CHECK(run_shell("sandtable merge 'my parts'/*.shard", folder.path()).status == 0);
}

}  // namespace sandtable::test
