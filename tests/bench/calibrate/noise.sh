# shellcheck shell=bash disable=SC2154 # calibrate.sh sets the variables
# The scenarios in which one binary is compared with itself under a known handicap, on puzzles of
# the trial's own seed. The tools take turns, trial by trial, so that they meet the same noise.

seconds=2
threshold=0.5              # percent
patience=$((10 * seconds)) # a trial that takes longer has no verdict
puzzles=$scratch/puzzles.txt
source "$root/tests/bench/calibrate/tools.sh"

make_puzzles() { sbench generate minimal --count 2000 --seed "$1" >"$puzzles"; }

trials_of() { if [[ $1 == sbench ]]; then echo "$trials"; else echo "$peer_trials"; fi; }

# run_trial TOOL SEED
run_trial() {
    local saved=$scratch/$name/$1 start code=0
    mkdir -p "$saved"
    start=$(now_ns)
    "$1_trial" "$permille" "$factor" "$2" 2>"$scratch/errors" || code=$?
    echo $(($(now_ns) - start)) >>"$saved.ns"
    case $code in
    0) ;;
    124) rm -f "$saved/$2".json "$saved/$2"-*.json ;;
    *) die "$1 failed with code $code on seed $2: $(cat "$scratch/errors")" ;;
    esac
}

run_noise() {
    local tool most=0 aim=slower
    ((permille > 0 || factor > 1)) || aim=harmless
    make_puzzles "$seed"
    for tool in "${tools[@]}"; do
        "${tool}_prepare"
        most=$(($(trials_of "$tool") > most ? $(trials_of "$tool") : most))
    done
    echo "calibrate: $title, $most trials" >&2
    for ((trial = 0; trial < most; trial++, seed++)); do
        make_puzzles "$seed"
        for tool in "${tools[@]}"; do
            ((trial >= $(trials_of "$tool"))) || run_trial "$tool" "$seed"
        done
    done
    for tool in "${tools[@]}"; do
        local saved=$scratch/$name/$tool
        local files=("$saved"/*.json)
        if [[ -f ${files[0]} ]]; then "${tool}_verdicts" "${files[@]}"; fi |
            table_row "$saved" "$title" "${tool_titles[$tool]}" "$aim"
    done
}
