#!/usr/bin/env bash
# How often a planted 5% slowdown is named first, and what explaining it costs: [TRIALS [TIME]]
#
# The slowdown goes into each of three functions of planted.c in turn, first as functions of their
# own and then inlined. Its true size is the mean of all the timed passes of that build. The cost
# comes from the same comparison at a threshold of 50%, whose verdict needs no explaining.
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

trials=${1:-20}
time=${2:-0.5s}
[[ $trials =~ ^[1-9][0-9]*$ ]] || die "usage: explain.sh [TRIALS [TIME]]"
functions=(place find_hidden choose_cell)

# compare FLAGS PART STEPS [OPTION]... leaves its result in $scratch/out.
compare() {
    cat >"$scratch/planted.ini" <<END
[solver old]
source = planted.c
function = planted
cflags = $1
[solver new]
source = planted.c
function = planted
cflags = $1 -DPLANT=$2 -DSTEPS=$3
[dataset minimal]
file = $root/datasets/minimal.txt
END
    sbench compare old new --config "$scratch/planted.ini" --time "$time" --out "$scratch/out" \
        --quiet "${@:4}" >"$scratch/report" || (($? == 3)) || die "$(cat "$scratch/report")"
}

result() { jq -c "$@" "$scratch/out/result.json"; }

# find_steps FLAGS PART prints the steps of work that come nearest to 5%.
find_steps() {
    local steps=30
    for _ in 1 2 3; do
        compare "$1" "$2" "$steps" --threshold 90%
        echo "$steps $(result '.comparisons[0].ratio.estimate - 1')"
        steps=$(result "$steps * 0.05 / ([.comparisons[0].ratio.estimate - 1, 0.015] | max) | ceil")
    done | awk '{ print ($2 - 0.05) ^ 2, $1 }' | sort -g | awk 'NR == 1 { print $2 }'
}

cp "$root/tests/bench/planted.c" "$scratch"
describe_machine
echo
echo "| functions | planted | found slower | named first | and its size within a third |"
echo "|---|---|---|---|---|"
for kind in separate inlined; do
    flags=-D${kind^^}
    steps=()
    for part in 1 2 3; do
        steps[part]=$(find_steps "$flags" "$part")
    done
    for ((trial = 0; trial < trials; trial++)); do
        part=$((trial % 3 + 1))
        compare "$flags" "$part" "${steps[part]}" --seed $((trial + 1))
        # shellcheck disable=SC2016 # These variables are those of jq.
        result --arg planted "${functions[part - 1]}" '.results[0].ns_per_item.estimate as $old
            | .comparisons[0] | {$planted, verdict, change: (.ratio.estimate - 1),
                name: .functions[0].name,
                size: (((.functions[0].new_ns // 0) - (.functions[0].old_ns // 0)) / $old)}' \
            >>"$scratch/$kind"
        if ((trial % 2 == 0)) && [[ $(result -r '.comparisons[0].verdict') == slower ]]; then
            explained_ns=$(result .wall_ns)
            compare "$flags" "$part" "${steps[part]}" --seed $((trial + 1)) --threshold 50%
            note cost "$explained_ns / $(result .wall_ns)"
        fi
    done
    jq -rs --arg kind "$kind" '
        def count(condition): "\(map(select(condition)) | length) of \(length)";
        def percent: "\(. * 1000 | round / 10)%";
        group_by(.planted) | map((map(.change) | add / length) as $truth | map(. + {$truth}))
        | (map(.[0].truth | percent) | join(", ")) as $sizes | flatten
        | "| \($kind) | \($sizes) | \(count(.verdict == "slower")) | \(count(.name == .planted)) | "
            + count(.name == .planted and (.size / .truth - 1 | fabs) <= 1 / 3) + " |"
    ' "$scratch/$kind"
done
echo
[[ -s $scratch/cost ]] || die "no comparison found the slowdown"
summarise "time with explaining, over time without" "$scratch/cost"
