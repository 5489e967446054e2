#!/usr/bin/env bash
# Splits a run or a sweep into a Slurm job array, followed by a job that merges the shards into FOLDER/results.csv.
#
#   slurm.sh SHARDS FOLDER run|sweep SCENARIO [OPTION]...
#
# Every node must see this folder and the program. sbatch takes the partition, account and time limit from
# $SBATCH_PARTITION, $SBATCH_ACCOUNT and $SBATCH_TIMELIMIT; $CPUS is the number of cores for each shard.
set -euo pipefail
if (($# < 4)) || [[ ! $1 =~ ^[1-9][0-9]*$ ]]; then
  echo "usage: $0 SHARDS FOLDER run|sweep SCENARIO [OPTION]..." >&2
  exit 2
fi
shards=$1 folder=$2 cpus=${CPUS:-1} program=${SANDTABLE:-sandtable}
shift 2

mkdir -p -- "$folder"
# Were this job to fail, an earlier one's files would pass for its results.
for file in "$folder"/*.shard "$folder/results.csv"; do
  if [[ -e $file ]]; then mv -- "$file" "$file.old"; fi
done
array=$(
  sbatch --parsable --job-name sandtable --array "1-$shards" --cpus-per-task "$cpus" --output "$folder/%a.log" \
    /dev/stdin "$shards" "$folder" "$program" "$@" --threads "$cpus" <<'SHARD'
#!/bin/bash
exec "${@:3}" --quiet --shard "$SLURM_ARRAY_TASK_ID/$1" --out "$2/$SLURM_ARRAY_TASK_ID.shard"
SHARD
)

# After any ending, not only a good one: merge then names the shards that are missing.
sbatch --job-name sandtable-merge --dependency "afterany:${array%%;*}" --output "$folder/merge.log" \
  /dev/stdin "$program" "$folder" <<'MERGE'
#!/bin/bash
exec "$1" merge "$2"/*.shard --csv "$2/results.csv"
MERGE
