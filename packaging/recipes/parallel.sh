#!/usr/bin/env bash
# Splits a run or a sweep into shards with GNU parallel, and leaves them in FOLDER for `sandtable merge`.
#
#   parallel.sh SHARDS FOLDER run|sweep SCENARIO [OPTION]...
#
# Give the same line again after a crash: only the shards that did not finish are played again.
# GNU parallel takes further options from $PARALLEL, such as "--sshlogin a,b --workdir ." for machines that share
# this folder.
set -euo pipefail
if (($# < 4)); then
  echo "usage: $0 SHARDS FOLDER run|sweep SCENARIO [OPTION]..." >&2
  exit 2
fi
shards=$1 folder=$2
shift 2

mkdir -p -- "$folder"
seq "$shards" | parallel --quote --joblog "$folder/jobs.log" --resume-failed --halt soon,fail=1 \
  "${SANDTABLE:-sandtable}" "$@" --threads 1 --quiet --shard "{}/$shards" --out "$folder/{}.shard"
