#!/usr/bin/env bash
# Fuzzes each target for SECONDS, as many at once as there are cores. Fails if any of them finds something.
#
#     run.sh PROGRAM SEEDS OUT SECONDS [TARGET...]
#
# OUT/TARGET gets the log, the corpus, which the next run goes on from, and each finding.
set -euo pipefail

program=$1 seeds=$2 out=$3 seconds=$4
shift 4
[[ $seconds =~ ^[1-9][0-9]*$ ]] || { echo "\"$seconds\" is not a number of seconds" >&2; exit 2; }

fuzz() {
    local folder=$out/$1 verdict=passed
    [[ -d $seeds/$1 ]] || { echo "There is no target \"$1\"; see $seeds" >&2; return 1; }
    mkdir -p "$folder/corpus"
    "$program" "--target=$1" -max_total_time="$seconds" -max_len=16384 -timeout=25 -print_final_stats=1 \
        -artifact_prefix="$folder/" "$folder/corpus" "$seeds/$1" >"$folder/log" 2>&1 || verdict="FAILED: see $folder/log"
    printf '%-11s %9s inputs  %s\n' "$1" "$(awk '/^stat::number_of_executed/ { print $2 }' "$folder/log")" "$verdict"
    [[ $verdict == passed ]]
}

export program seeds out seconds UBSAN_OPTIONS=print_stacktrace=1
export -f fuzz
# shellcheck disable=SC2016 # the inner shell expands it
if (($#)); then printf '%s\n' "$@"; else ls "$seeds"; fi |
    xargs -n 1 -P "${FUZZ_JOBS:-$(getconf _NPROCESSORS_ONLN)}" bash -c 'fuzz "$1"' fuzz || exit 1
