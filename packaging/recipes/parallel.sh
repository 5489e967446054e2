#!/usr/bin/env bash
# Splits a run or a sweep into shards with GNU parallel, and leaves them in FOLDER for `sandtable merge`.
#
#   parallel.sh SHARDS FOLDER run|sweep SCENARIO [OPTION]...
#
# Give the same line again after a crash: a shard is played unless FOLDER holds it whole, and of this very job.
# GNU parallel takes further options from $PARALLEL, such as "--sshlogin a,b --workdir ." for machines that share
# this folder.
set -euo pipefail
if (($# < 4)) || [[ ! $1 =~ ^[1-9][0-9]*$ ]]; then
  echo "usage: $0 SHARDS FOLDER run|sweep SCENARIO [OPTION]..." >&2
  exit 2
fi
shards=$1 folder=$2
shift 2

mkdir -p -- "$folder"
seq "$shards" | parallel --quote --joblog "$folder/jobs.log" --halt soon,fail=1 \
  "${SANDTABLE:-sandtable}" "$@" --threads 1 --quiet --resume --shard "{}/$shards" --out "$folder/{}.shard"

# An earlier job with more shards would otherwise leave its last ones among these.
for file in "$folder"/*.shard; do
  if [[ $file =~ /([1-9][0-9]*)\.shard$ ]] && ((BASH_REMATCH[1] > shards)); then mv -- "$file" "$file.old"; fi
done
