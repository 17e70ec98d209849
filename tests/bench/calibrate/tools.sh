# shellcheck shell=bash disable=SC2154 # calibrate.sh sets the variables
# How each tool takes part in the calibration. It has three functions:
#
#   TOOL_prepare                     once, before any trial
#   TOOL_trial PERMILLE FACTOR SEED  compares the solver on $puzzles with its handicapped self, and
#                                    saves $saved/SEED*.json; fails with 124 if patience runs out
#   TOOL_verdicts FILE...            prints {verdict, ratio, width?} for each trial

compare_py=/usr/share/benchmark/compare.py

patiently() { timeout --foreground "$patience" "$@"; }

# A test that finds a difference counts only if the estimate is past the threshold, as in sbench.
jq_verdict="def verdict(\$significant): {ratio: ., verdict: (
    if \$significant and . > 1 + $threshold / 100 then \"slower\"
    elif \$significant and . < 1 - $threshold / 100 then \"faster\" else \"none\" end)};"

sbench_prepare() {
    cat >"$scratch/calibrate.ini" <<EOF
[solver old]
plugin = $build/bench/handicapped.so
[solver new]
plugin = $build/bench/handicapped.so
[dataset puzzles]
file = $puzzles
EOF
}

sbench_trial() {
    patiently "$build/sbench" compare old new --config "$scratch/calibrate.ini" --seed "$3" \
        --time "${seconds}s" --threshold "$threshold%" --quiet --out "$scratch/out" --format json \
        --set "solver.new.option.permille=$1" --set "solver.new.option.rare_factor=$2" \
        >"$saved/$3.json" || {
        local code=$?
        return $((code == 3 ? 0 : code))
    }
}

sbench_verdicts() {
    jq '.comparisons[0] | {verdict, ratio: .ratio.estimate,
        width: ((.ratio.high / .ratio.low | sqrt) - 1)}' "$@"
}

gbench_prepare() {
    /usr/bin/python3 "$compare_py" --help >/dev/null ||
        die "gbench needs the packages libbenchmark-tools and python3-scipy"
    c++ -O2 "$root/tests/bench/calibrate/gbench.cc" -o "$scratch/gbench" -lbenchmark -lpthread \
        -L "$build/bench" -Wl,-rpath,"$build/bench" -lcalibrate_job ||
        die "gbench needs a C++ compiler and the package libbenchmark-dev"
}

# The library aims at 1.4 times the least time, so ten repetitions take about half the budget.
gbench_trial() {
    local options=("trial$3" --benchmark_repetitions=10 --benchmark_format=json
        "--benchmark_min_time=$(awk "BEGIN { print $seconds / 2 / 10 / 1.4 }")")
    "$scratch/gbench" "$puzzles" 0 1 "${options[@]}" >"$saved/$3-old.json" &&
        patiently "$scratch/gbench" "$puzzles" "$1" "$2" "${options[@]}" >"$saved/$3-new.json"
}

# compare.py is slow to start, so it gets all trials at once, each as a benchmark of its own.
gbench_verdicts() {
    local side
    for side in old new; do
        jq -s '{context: .[0].context, benchmarks: map(.benchmarks[])}' "$saved"/*-$side.json \
            >"$scratch/$side.json"
    done
    /usr/bin/python3 "$compare_py" --dump_to_json "$scratch/tests.json" \
        benchmarks "$scratch/old.json" "$scratch/new.json" >/dev/null
    jq "$jq_verdict"'INDEX(.name) as $rows | .[] | select(.utest.cpu_pvalue != null)
        | select(.name | test("^trial[0-9]+$")) | (.utest.cpu_pvalue < 0.05) as $significant
        | $rows[.name + "_median"].measurements[0].cpu + 1 | verdict($significant)' \
        "$scratch/tests.json"
}

hyperfine_prepare() {
    command -v hyperfine >/dev/null || die "the package hyperfine is missing"
}

# A run is two passes, so that starting the program is a small part of it. One run beforehand shows
# how many fit the budget. timeout ends the whole group here, since hyperfine leaves its child.
hyperfine_trial() {
    local program="'$build/bench/calibrate_passes' '$puzzles'" start runs
    start=$(now_ns)
    "$build/bench/calibrate_passes" "$puzzles" 0 1 2
    runs=$((seconds * 10 ** 9 / 2 / ($(now_ns) - start) - 1))
    timeout "$patience" hyperfine --shell none --style none --warmup 1 \
        --runs $((runs > 10 ? runs : 10)) --export-json "$saved/$3.json" \
        "$program 0 1 2" "$program $1 $2 2" >/dev/null
}

# Welch's test at 5%, with the fewest degrees of freedom that it can have, and a series for its t.
hyperfine_verdicts() {
    jq "$jq_verdict"'.results | (.[0].times | length) as $runs | ($runs - 1) as $degrees
        | (1.96 + 2.373 / $degrees + 3.1 / $degrees / $degrees) as $critical
        | (map(.stddev * .stddev / $runs) | add | sqrt) as $error
        | ((.[1].mean - .[0].mean | fabs) > $critical * $error) as $significant
        | .[1].mean / .[0].mean | verdict($significant)' "$@"
}
