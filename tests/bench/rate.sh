#!/usr/bin/env bash
# sbench rate against qqwing, for agreement and for speed on one core: [PUZZLES [ROUNDS]]
# Needs: qqwing
#
# Both rate the same minimal puzzles, as whole processes. The times are processor times, so they
# include sbench's worker and the start of each program.
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

puzzles=${1:-10000}
rounds=${2:-7}
[[ $puzzles$rounds =~ ^[1-9][0-9]*$ ]] || die "PUZZLES and ROUNDS must be positive numbers"

sbench generate minimal --count "$puzzles" >"$scratch/puzzles"
machine=$(describe_machine)
# The script pins itself, so that the start of taskset is in neither program's time.
taskset -cp "$(taskset -cp $$ | sed 's/.*[ ,-]//')" $$ >/dev/null

# timed OUTPUT COMMAND... prints the microseconds that the command takes per puzzle.
timed() {
    local TIMEFORMAT="(%3U + %3S) * 1e6 / $puzzles" output=$1
    shift
    { time "$@" <"$scratch/puzzles" >"$output" 2>&3; } 3>&2 2>&1
}

for ((round = 1; round <= rounds; round++)); do
    theirs=$(timed "$scratch/theirs" qqwing --solve --stats --csv --nosolution)
    ours=$(timed "$scratch/ours" "$build/sbench" rate --threads 1)
    note qqwing "$theirs"
    note sbench "$ours"
    note ratio "($theirs) / ($ours)"
done

echo "$puzzles minimal puzzles, medians of $rounds rounds"
echo "$machine"
awk -F, 'NR > 1 { print tolower($(NF - 1)) }' "$scratch/theirs" | paste - "$scratch/ours" |
    awk '{ same += $1 == $2 }
         END { printf "%-42s %10.3f\n", "same class, % (target 99.5)", 100 * same / NR }'
summarise "qqwing, us a puzzle" "$scratch/qqwing"
summarise "sbench rate, us a puzzle" "$scratch/sbench"
summarise "speed over qqwing's (target 50)" "$scratch/ratio"
