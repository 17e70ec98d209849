#!/usr/bin/env bash
# sbench solve above 9x9, against plain CaDiCaL on 25x25 and bitmask on 16x16: [FILE...]
#
# It makes its own boards, and adds the files. Each time is that of a whole `sbench solve` on one
# thread, so it includes the start and the verifying. The two solvers take turns, and the least time
# of each counts: both do the same work every time.
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

[[ -f $build/plugins/sat.so ]] || die "this build has no sat plugin"

# dig NAME BOX COUNT MIN_HOLES MAX_HOLES UNIQUE
dig() {
    sbench generate holes --box "$2" --count "$3" --option min_holes="$4" --option max_holes="$5" \
        --option unique="$6" >"$scratch/$1"
}

# time_solving SERIES FILE [OPTIONS] adds the milliseconds to the series.
time_solving() {
    local start
    start=$(now_ns)
    sbench solve "${@:2}" --threads 1 >"$scratch/answers"
    note "$1" "$(($(now_ns) - start)) / 1e6"
}

row() {
    local file=$1 rival=bitmask rounds=9 round
    sbench convert "$file" >"$scratch/lines"
    if (($(head -n 1 "$scratch/lines" | wc -c) > 16 * 16 + 1)); then
        rival=$build/bench/plain_clauses.so rounds=2
    fi
    rm -f "$scratch"/{own,rival}
    for ((round = 0; round < rounds; round++)); do
        time_solving own "$file"
        time_solving rival "$file" --solver "$rival"
    done
    awk -v name="$(basename "$file" .txt)" -v count="$(wc -l <"$scratch/lines")" \
        -v rival="$(basename "$rival" .so)" -v own="$(sort -g "$scratch/own" | sed -n 1p)" \
        -v other="$(sort -g "$scratch/rival" | sed -n 1p)" 'BEGIN {
        printf "| %s | %d | %.3g ms | %s | %.3g ms | %.2f× |\n",
            name, count, own / count, rival, other / count, other / own }'
}

dig 25x25-45-percent-given 5x5 50 344 344 no
dig 25x25-unique 5x5 20 320 400 yes
dig 16x16-easy 4x4 10000 100 100 no
dig 16x16-unique 4x4 100 150 160 yes

describe_machine
echo
echo "| puzzles | count | solve, for each | rival | its time | speed over the rival |"
echo "|---|---|---|---|---|---|"
for file in "$@" "$scratch"/{25x25,16x16}-*; do
    row "$file"
done
