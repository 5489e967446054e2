#include <doctest/doctest.h>

#include <filesystem>
#include <string>
#include <utility>

#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"
#include "tests/support/scratch.hpp"

namespace sandtable::test {
namespace {

Outcome in_parallel(const std::string& job, const Scratch& folder, const std::string& shards = "3") {
  const std::string recipe = (source_dir() / "packaging/recipes/parallel.sh").string();
  return run_shell("PARALLEL_HOME=$PWD '" + recipe + "' " + shards + " 'my parts' " + job, folder.path());
}

void check_merges_to(const std::string& job, const Scratch& folder) {
  const Outcome merged = run_shell("sandtable merge 'my parts'/*.shard --csv -", folder.path());
  REQUIRE_MESSAGE(merged.status == 0, merged.err);
  CHECK(merged.out == run_shell("sandtable " + job + " --csv -").out);
}

}  // namespace

TEST_CASE("the GNU parallel recipe gives the bytes of one unbroken job") {
  for (const std::string job : {"run bridge_ambush --trials 1009 --set 'Sgt. Mushe.ammo=4'",
                                "sweep generals --vary ride=6:12:2 --trials 1009"}) {
    const Scratch folder;
    const Outcome sharded = in_parallel(job, folder);
    REQUIRE_MESSAGE(sharded.status == 0, sharded.err);
    check_merges_to(job, folder);
  }
}

TEST_CASE("the GNU parallel recipe plays just the shards that are missing, damaged or of another job") {
  for (const std::string job : {"run generals --trials 100", "sweep generals --vary ride=6,8 --trials 100"}) {
    const Scratch folder;
    REQUIRE(in_parallel(job, folder).status == 0);
    run_shell("cd 'my parts'; rm 1.shard; truncate -s -20 2.shard; ln 3.shard kept", folder.path());
    CHECK(in_parallel(job, folder).status == 0);
    check_merges_to(job, folder);
    CHECK(std::filesystem::equivalent(folder.file("my parts/3.shard"), folder.file("my parts/kept")));

    for (const auto& [other, shards] : {std::pair{job + " --seed 2", "3"}, std::pair{job + " --set bounds=3", "2"}}) {
      CHECK(in_parallel(other, folder, shards).status == 0);
      check_merges_to(other, folder);
    }
  }
}

TEST_CASE("the Slurm recipe never passes off an earlier job's results") {
  const Scratch folder;
  // It stands in for Slurm: each job is run at once, and its failure is not the submitter's.
  folder.write("sbatch", R"sh(#!/bin/bash
    tasks=1
    while [[ $1 != /dev/stdin ]]; do [[ $1 == --array ]] && tasks=${2#1-}; shift; done
    script=$(cat)
    for task in $(seq "$tasks"); do SLURM_ARRAY_TASK_ID=$task bash -c "$script" "$@" >&2; done
    echo 1)sh");
  const std::string submit =
      "chmod +x sbatch; PATH=$PWD:$PATH '" + (source_dir() / "packaging/recipes/slurm.sh").string() + "' 2 parts ";
  const std::string job = "run generals --trials 100";
  REQUIRE(run_shell(submit + job, folder.path()).status == 0);
  CHECK(folder.read("parts/results.csv") == run_shell("sandtable " + job + " --csv -").out);
  run_shell(submit + job + " --set no_such=1", folder.path());
  CHECK_FALSE(std::filesystem::exists(folder.file("parts/results.csv")));
}

TEST_CASE("the GNU parallel recipe passes on a failure, and can then be run again") {
  const Scratch folder;
  CHECK(in_parallel("run no_such_scenario", folder).status == 2);
  CHECK(in_parallel("run generals --trials 100", folder).status == 0);
  CHECK(run_shell("sandtable merge 'my parts'/*.shard", folder.path()).status == 0);
}

}  // namespace sandtable::test
