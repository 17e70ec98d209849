#!/usr/bin/env bash
# Times of Java, Node and Python solvers against one long run of each: [ROUNDS [LANGUAGES]]
# Needs: default-jdk-headless nodejs python3 jq
#
# A long run is one process on one core, on the same puzzles many times over, and includes its
# start. The warm loop is the best pass of the Java solver within one process, without any output.
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

rounds=${1:-3}
read -ra languages <<<"${2:-java node python}"
[[ $rounds =~ ^[1-9][0-9]*$ ]] || die "ROUNDS must be a positive number"

sources=$root/tests/bench/languages
core=$(taskset -cp $$ | sed 's/.*[ ,-]//')
sbench generate minimal --count 2000 >"$scratch/all"

# choose LANGUAGE sets the solver's command, its puzzles, their passes in a long run, the budget
# and the target.
choose() {
    case $1 in
    java) words=(java -cp "$scratch" Solve) puzzles=2000 passes=25 budget=4s target=1.3 ;;
    node) words=(node "$sources/solve.js") puzzles=2000 passes=15 budget=2s target=1.15 ;;
    python) words=(/usr/bin/python3 "$sources/solve.py") puzzles=400 passes=2 budget=2s target=1.15 ;;
    *) die "there is no solver in $1" ;;
    esac
    head -n "$puzzles" "$scratch/all" >"$scratch/puzzles"
}

long_run() {
    local start
    for ((pass = 0; pass < passes; pass++)); do cat "$scratch/puzzles"; done >"$scratch/long"
    start=$(now_ns)
    taskset -c "$core" "${words[@]}" <"$scratch/long" >"$scratch/answers"
    echo $((($(now_ns) - start) / puzzles / passes))
}

# measured PERSISTENT BUDGET prints sbench's time per puzzle.
measured() {
    printf '[run]\nscramble = no\n[dataset set]\nfile = puzzles\n[solver it]\ncommand = %s\n' \
        "${words[*]@Q}" >"$scratch/run.ini"
    sbench run "$scratch/run.ini" --set "solver.it.persistent=$1" --time "$2" --out "$scratch/out" \
        --format json --quiet >"$scratch/result"
    jq -r '.warnings[]' "$scratch/result" >&2
    jq '.results[0].ns_per_item.estimate' "$scratch/result"
}

describe_machine
for language in "${languages[@]}"; do
    choose "$language"
    [[ $language != java ]] || javac -d "$scratch" "$sources/Solve.java"
    for ((round = 1; round <= rounds; round++)); do
        long=$(long_run)
        note "$language.long" "$long / 1000"
        note "$language.ratio" "$(measured no "$budget") / $long"
        if [[ $language == java ]]; then
            loop=$(taskset -c "$core" "${words[@]}" loop <"$scratch/puzzles")
            note java.loop "$loop / 1000"
            note java.persistent "$(measured yes 2s) / $loop"
        fi
    done
    summarise "$language, long run, us a puzzle" "$scratch/$language.long"
    summarise "  sbench over that (target $target)" "$scratch/$language.ratio"
    if [[ $language == java ]]; then
        summarise "java, warm loop, us a puzzle" "$scratch/java.loop"
        summarise "  persistent over that (target 1.3)" "$scratch/java.persistent"
    fi
done
