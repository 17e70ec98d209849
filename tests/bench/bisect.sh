#!/usr/bin/env bash
# Whether bisect names a planted slowdown or wrong answer among 64 commits that all move the code.
# Needs: jq
#
#   bisect.sh [SCENARIO:SEED]...
#
# A scenario is slower (by 10%), wrong, drift (0.3% a commit) or none. The seed picks the culprit,
# the edits, and six commits that do not build. Each trial starts with an empty cache.
# shellcheck source=common.sh
source "$(dirname "$0")/common.sh"

commits=64
calibrate=$root/tests/bench/calibrate
edit_kinds=(unused padding import)
trials=("$@")
((${#trials[@]})) || trials=(slower:{1..3} wrong:4 none:5)

export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
repo=$scratch/repo
in_repo() { git -C "$repo" -c user.name=bench -c user.email=bench@example.org "$@"; }

# write_commit NUMBER
write_commit() {
    local permille=0
    [[ $scenario != slower || $1 -lt $culprit ]] || permille=100
    [[ $scenario != drift ]] || permille=$((3 * $1))
    { echo "#define PERMILLE $permille" && cat "$calibrate/wrapper.c"; } >"$repo/wrapper.c"
    awk -v kind="${edit_kinds[$1 % 3]}" -v seed=$((seed * 100 + $1)) -f "$calibrate/edit.awk" \
        "$calibrate/placement.c" >"$repo/plain.c"
    echo "int commit_number(void) { return $1; }" >>"$repo/plain.c"
    if [[ $scenario == wrong && $1 -ge $culprit ]]; then
        sed -i "s/return s.found;/return s.guesses == 7 ? 0 : s.found;/" "$repo/plain.c"
    fi
    [[ ! ${broken[$1]:-} ]] || echo "#error unfinished" >>"$repo/plain.c"
    in_repo add .
    in_repo commit -q -m "Commit $1"
}

# The culprit and its parent build, or no single commit could be named.
make_repository() {
    local number
    RANDOM=$seed
    culprit=$((1 + RANDOM % commits))
    broken=()
    while ((${#broken[@]} < 6)); do
        number=$((1 + RANDOM % (commits - 1)))
        ((number == culprit || number == culprit - 1)) || broken[number]=yes
    done
    rm -rf "$repo" "$scratch/cache"
    git init -q "$repo"
    cat >"$repo/sbench.ini" <<END
[run]
time = 3s

[solver mine]
source = plain.c wrapper.c
cflags = -I"$root/harness" -I"$calibrate" -DWRAPPED=plain
function = wrapper

[dataset minimal]
file = $root/datasets/minimal.txt
END
    for ((number = 0; number <= commits; number++)); do
        write_commit "$number"
    done
}

describe_machine
printf '%-8s %4s  %-10s %-10s %-11s %5s %7s\n' scenario seed planted named outcome gates seconds
missed=0
for trial in "${trials[@]}"; do
    scenario=${trial%:*} seed=${trial#*:}
    [[ $trial =~ ^(slower|wrong|drift|none):[0-9]+$ ]] || die "$trial is no SCENARIO:SEED"
    make_repository
    start=$(now_ns) code=0
    XDG_CACHE_HOME=$scratch/cache sbench bisect "$repo/sbench.ini" "HEAD~$commits" HEAD --seed "$seed" \
        --quiet --format json --out "$scratch/out" >"$scratch/result.json" || code=$?
    seconds=$((($(now_ns) - start) / 1000000000))
    ((code != 2)) || die "sbench failed"
    IFS=$'\t' read -r named outcome gates < <(jq -r \
        '[.culprit.subject // "nothing", .range.outcome, (.range.readings | length)] | @tsv' \
        "$scratch/result.json")
    planted="Commit $culprit"
    [[ $scenario == slower || $scenario == wrong ]] || planted=nothing
    [[ $named == "$planted" ]] || missed=$((missed + 1))
    printf '%-8s %4d  %-10s %-10s %-11s %5d %7d\n' "$scenario" "$seed" "$planted" "$named" \
        "$outcome" "$gates" "$seconds"
done
echo "$((${#trials[@]} - missed)) of ${#trials[@]} right"
