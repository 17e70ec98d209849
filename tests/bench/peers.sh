#!/usr/bin/env bash
# lanes against a library of yours, in throughput and latency: LIBRARY FUNCTION FILE...
#
# FUNCTION is the usual C function of docs/plugins.md. Each figure is the median over ROUNDS runs
# (default 5) of TIME (default 0.3s) for each solver and file, and each ratio is from within a run.
# These are runs, not comparisons: a slice of `sbench compare` is too few puzzles to fill the lanes.
#
# With PENCILMARKS=yes the files hold pencilmark puzzles with one solution each. Their times vary
# widely, so every solver then gets every puzzle, for up to TIMEOUT (default 10s).
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

(($# >= 3)) || die "usage: peers.sh LIBRARY FUNCTION FILE..."
[[ -f $1 ]] || die "there is no library $1"
rounds=${ROUNDS:-5}
[[ $rounds =~ ^[1-9][0-9]*$ ]] || die "ROUNDS must be a positive number, not \"$rounds\""
pencilmarks=${PENCILMARKS:-no}

cat >"$scratch/peers.ini" <<END
[run]
limit = 2
time = ${TIME:-0.3s}
timeout = ${TIMEOUT:-10s}
complete = $pencilmarks
[solver peer]
pencilmarks = $pencilmarks
plugin = $(realpath "$1")
function = $2
[solver avx512]
plugin = lanes
option.variant = avx512
[solver avx2]
plugin = lanes
option.variant = avx2
END
for file in "${@:3}"; do
    [[ -f $file ]] || die "there is no file $file"
    name=$(basename "$file")
    printf '[dataset %s]\nfile = %s\n' "${name%.*}" "$(realpath "$file")" >>"$scratch/peers.ini"
    [[ $pencilmarks != yes ]] || echo "known = unique" >>"$scratch/peers.ini"
done

# table BATCH NAME prints the table NAME of peers.jq.
table() {
    local round
    for ((round = 1; round <= rounds; round++)); do
        sbench run "$scratch/peers.ini" --quiet --seed "$round" --set "run.batch=$1" \
            --out "$scratch/$2-$round" >"$scratch/report" ||
            die "the run failed: $(cat "$scratch/report")"
    done
    jq -rs --arg table "$2" -f "$root/tests/bench/peers.jq" "$scratch/$2"-*/result.json
}

echo "$2 of $(basename "$1"), limit 2, medians of $rounds runs"
describe_machine
printf '\nThroughput: time per puzzle, and speed over the peer with its range\n\n'
table auto throughput
[[ $pencilmarks != yes ]] || exit 0
printf '\nLatency, batch = 1: median / 99th percentile, and speed over the peer by mean time\n\n'
table 1 latency
