# shellcheck shell=bash disable=SC2154 # calibrate.sh sets the variables
# The scenarios of `sbench run`: equal solvers must tie, and close ones must not.

# rank_trials TIME WANTED PERMILLE... ranks a solver for each handicap. WANTED is a jq test of the
# list of their ranks.
rank_trials() {
    local saved=$scratch/$name/sbench i start
    mkdir -p "$saved"
    for ((i = 3; i <= $#; i++)); do
        printf '[solver s%d]\nplugin = %s\noption.permille = %d\n' "$i" \
            "$build/bench/handicapped.so" "${!i}"
    done >"$scratch/rank.ini"
    printf '[dataset puzzles]\nfile = %s\n' "$root/datasets/minimal.txt" >>"$scratch/rank.ini"
    echo "calibrate: $title, $trials trials" >&2
    for ((trial = 0; trial < trials; trial++, seed++)); do
        start=$(now_ns)
        sbench "$scratch/rank.ini" --time "$1" --seed "$seed" --quiet --out "$scratch/out" \
            --format json >"$saved/$seed.json"
        echo $(($(now_ns) - start)) >>"$saved.ns"
    done
    jq ".results | {verdict: (if map(.rank) | $2 then \"right\" else \"wrong\" end),
        ratio: (map(.ratio_to_fastest) | max), width: ([.[0].margins[]] | max)}" "$saved"/*.json |
        table_row "$saved" "$title" sbench right
}

run_ties() { rank_trials 0.1s 'all(. == 1)' 0 0 0 0 0 0; }

run_close() { rank_trials 1s '. == [2, 1]' "$permille" 0; }
