#!/usr/bin/env bash
# How often verdicts and ranks are wrong: [OPTIONS] [SCENARIO[=TRIALS]]...
# Needs: hyperfine libbenchmark-dev libbenchmark-tools python3-scipy
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
source "$root/tests/bench/calibrate/edits.sh"
source "$root/tests/bench/calibrate/noise.sh"
source "$root/tests/bench/calibrate/ranks.sh"
export XDG_CACHE_HOME=$scratch/cache

# A target is the greatest share of false alarms or the least share of right results, in percent.
# For relinking it is in seconds.
scenarios=(
    # name       kind  trials peers' permille factor load target title
    "harmless    harmless  24      0        0      1   no      1 harmless edit"
    "edited      edited     8      0       50      1   no     90 5% slower with such an edit"
    "relink      relink     3      0        0      1   no      3 relinking in a gate"
    "ties        ties     100      0        0      1   no     99 six labels of one library"
    "busy-ties   ties     100      0        0      1  yes     99 six labels, bursty load"
    "close       close     20      0       30      1   no     90 two solvers 3% apart"
    "same        noise     50      5        0      1   no      1 identical code"
    "slower      noise     40      5       10      1   no     90 1% slower"
    "busy-same   noise     25      5        0      1  yes      2 identical code, bursty load"
    "busy-slower noise     20      5       20      1  yes     90 2% slower, bursty load"
    "rare        noise      5      3        0     60   no    100 60 times slower on 1 puzzle in 200"
    "lopsided    noise      3      1   999000      1   no    100 1,000 times slower"
)
declare -A tool_titles=([sbench]=sbench [gbench]="Google Benchmark" [hyperfine]=hyperfine)

usage() {
    cat <<EOF
usage: ./dev bench calibrate [OPTIONS] [SCENARIO[=TRIALS]]...

  --tools LIST     some of sbench,gbench,hyperfine (default: all)
  --trials N       trials of each scenario that has no number of its own
  --peer-trials N  the most trials for gbench and hyperfine
  --seed N         the first trial's seed (default: 1)
  --keep DIR       keep what the tools wrote in every trial
  --solver 'NAME DATASET FUNCTION FILE...'
                   edit this solver in place of the bundled ones; may be repeated. DATASET is
                   the name of a bundled one, and FUNCTION is - for a plugin

scenario     trials  of the peers
EOF
    printf '%s\n' "${scenarios[@]}" | awk '{ printf "%-12s %6d %13d\n", $1, $3, $4 }'
}

positive() { [[ $2 =~ ^[1-9][0-9]{0,8}$ ]] || die "$1 needs a positive number, not \"$2\""; }

set_option() {
    [[ $1 == --tools || $1 == --keep || $1 == --solver ]] || positive "$1" "$2"
    case $1 in
    --tools) IFS=, read -ra tools <<<"$2" ;;
    --trials) all_trials=$2 ;;
    --peer-trials) most_peer_trials=$2 ;;
    --seed) first_seed=$2 ;;
    --keep) keep=$2 ;;
    --solver) own_solvers+=("$2") ;;
    esac
}

tools=(sbench gbench hyperfine)
all_trials='' most_peer_trials='' first_seed=1 keep='' own_solvers=()
declare -A chosen=()
while (($#)); do
    case $1 in
    -h | --help) usage && exit ;;
    --tools | --trials | --peer-trials | --seed | --keep | --solver)
        [[ ${2:-} ]] || die "$1 needs a value"
        set_option "$1" "$2"
        shift
        ;;
    *)
        [[ " ${scenarios[*]%% *} " == *" ${1%%=*} "* ]] ||
            die "there is no scenario or option \"$1\"; --help lists them"
        chosen[${1%%=*}]=
        [[ $1 != *=* ]] || { positive "${1%%=*}" "${1#*=}" && chosen[${1%%=*}]=${1#*=}; }
        ;;
    esac
    shift
done
[[ -z $keep ]] || mkdir -p "$keep" || die "cannot make the folder $keep"
for tool in "${tools[@]}"; do
    [[ $tool && -v tool_titles[$tool] ]] || die "there is no tool \"$tool\"; --help lists them"
done

# table_row SAVED TITLE SUBJECT AIM makes a row of the trials' verdicts on standard input.
table_row() {
    jq -rs --slurpfile times "$1.ns" --arg title "$2" --arg subject "$3" --arg aim "$4" \
        --argjson target "$target" -f "$root/tests/bench/calibrate/row.jq"
}

run_scenario() {
    local neighbour=''
    if [[ $load == yes ]]; then
        "$build/bench/calibrate_load" "$seed" &
        neighbour=$!
    fi
    "run_$kind" >"$scratch/new-rows"
    if [[ $neighbour ]]; then
        kill "$neighbour" || die "the load generator ended early"
        wait "$neighbour" || true
    fi
    tee -a "$scratch/rows" <"$scratch/new-rows" >&2
}

seed=$first_seed
for scenario in "${scenarios[@]}"; do
    read -r name kind trials peer_trials permille factor load target title <<<"$scenario"
    [[ ${#chosen[@]} == 0 || -v chosen[$name] ]] || continue
    asked=${chosen[$name]:-$all_trials}
    trials=${asked:-$trials}
    peer_trials=${most_peer_trials:-${asked:-$peer_trials}}
    peer_trials=$((peer_trials < trials ? peer_trials : trials))
    mkdir "$scratch/$name"
    run_scenario
    [[ -z $keep ]] || cp -r "$scratch/$name" "$keep"
done

echo "$(describe_machine); seeds from $first_seed"
echo
echo "| scenario | of | result | target | | estimates: median (range) | interval | time a trial |"
echo "|---|---|---|---|---|---|---|---|"
cat "$scratch/rows"
