# shellcheck shell=bash disable=SC2154 # calibrate.sh sets the variables
# The scenarios in which sbench builds a solver from source, before and after a harmless edit.

edit_kinds=(unused padding import reorder)
solvers=$root/plugins/solvers

# Each is a name, a dataset, the function to call or - for a plugin, and the files.
bundled_solvers=(
    "placement minimal plain $root/tests/bench/calibrate/placement.c"
    "naive easy - $solvers/naive/naive.c"
    "dlx minimal - $solvers/dlx/dlx.c $solvers/dlx/links.c $root/plugins/common/geometry.c"
    "lanes minimal - $solvers/lanes/plugin.c $solvers/lanes/engine.c $solvers/lanes/weighted.c
     $(find "$build/plugins/solvers/lanes" '(' -name search.c.o -o -name solve.c.o ')' -printf '%p ')"
)

# copy_sources SIDE copies the solver's files to a folder of that name.
copy_sources() {
    local i
    rm -rf "${scratch:?}/$1"
    mkdir "$scratch/$1"
    for i in "${!files[@]}"; do
        cp "${files[i]}" "$scratch/$1/$i.${files[i]##*.}"
    done
}

# Edits one C file of the new side. A reordering also turns the list of files round by one.
edit_new_side() {
    local kind=${edit_kinds[seed % 4]} sources=("$scratch"/new/*.c)
    local file=${sources[seed / 4 % ${#sources[@]}]}
    awk -v kind="$kind" -v seed="$seed" -f "$root/tests/bench/calibrate/edit.awk" "$file" \
        >"$scratch/edited.c" || die "no function was found in a file of $solver"
    mv "$scratch/edited.c" "$file"
    [[ $kind != reorder ]] || mv "$file" "$scratch/new/last.c"
}

# solver_section SIDE [PERMILLE]. With a handicap, even of 0, the solver gets the wrapper.
solver_section() {
    local sources=("$scratch/$1"/*) entry=$function
    local flags="-O2 -DLANES_X86 -I$root/plugins -I${files[0]%/*}"
    if [[ ${2:-} ]]; then
        sed -i 's/sbench_plugin_v1/wrapped_plugin/' "$scratch/$1"/*.c
        sources+=("$root/tests/bench/calibrate/wrapper.c")
        flags+=" -I$root/harness -DPERMILLE=$2"
        [[ $function == - ]] || flags+=" -DWRAPPED=$function" entry=wrapper
    fi
    printf '[solver %s]\nsource = %s\ncflags = %s\n' "$1" "${sources[*]}" "$flags"
    [[ $entry == - ]] || echo "function = $entry"
}

# prepare_edit [PERMILLE] writes the config of one trial.
prepare_edit() {
    copy_sources old
    copy_sources new
    edit_new_side
    {
        solver_section old "${1:+0}"
        solver_section new "${1:-}"
        printf '[dataset puzzles]\nfile = %s\n' "$root/datasets/$dataset.txt"
    } >"$scratch/edit.ini"
}

# compare_edit ROW [OPTIONS] runs one trial, and saves it for that row of the table.
compare_edit() {
    local saved=$scratch/$name/$solver-$1 start code=0
    mkdir -p "$saved"
    start=$(now_ns)
    sbench compare old new --config "$scratch/edit.ini" --seed "$seed" --quiet --format json \
        --out "$scratch/out" "${@:2}" >"$saved/$seed.json" 2>"$scratch/errors" || code=$?
    echo $(($(now_ns) - start)) >>"$saved.ns"
    ((code == 0 || code == 3)) || die "$solver failed on seed $seed: $(cat "$scratch/errors")"
}

# edit_row ROW TITLE AIM
edit_row() {
    local saved=$scratch/$name/$solver-$1
    sbench_verdicts "$saved"/*.json | table_row "$saved" "$2" "$solver" "$3"
}

# for_each_solver FUNCTION
for_each_solver() {
    local entry words solver dataset function files
    ((${#own_solvers[@]})) || own_solvers=("${bundled_solvers[@]}")
    for entry in "${own_solvers[@]}"; do
        read -rd '' -a words <<<"$entry" || true
        solver=${words[0]} dataset=${words[1]} function=${words[2]} files=("${words[@]:3}")
        echo "calibrate: $title, $solver, $trials trials" >&2
        "$1"
    done
}

# Each edit is measured at the default budget, and every other one also at 4 s and in one layout.
harmless_trials() {
    for ((trial = 0; trial < trials; trial++, seed++)); do
        prepare_edit
        compare_edit short
        if ((trial / 4 % 2 == 0)); then
            compare_edit long --time 4s
            compare_edit single --set run.relink=no
        fi
    done
    edit_row short "$title, 0.5 s" harmless
    edit_row long "$title, 4 s" harmless-and-same
    edit_row single "$title, 0.5 s, relink = no" none
}

slower_trials() {
    for ((trial = 0; trial < trials; trial++, seed++)); do
        prepare_edit "$permille"
        compare_edit long --time 4s
    done
    edit_row long "$title, 4 s" slower
}

run_harmless() { for_each_solver harmless_trials; }

run_edited() { for_each_solver slower_trials; }

# timed_gate SERIES [OPTIONS] gates the repository's working tree against its last commit.
timed_gate() {
    local start
    start=$(now_ns)
    sbench gate "$scratch/repository/gate.ini" --against git:HEAD --threshold 100% --quiet \
        --out "$scratch/out" "${@:2}" >/dev/null
    note "$1" "$(($(now_ns) - start)) / 1e9"
}

# Gates on a one-file solver, each way with an empty cache and then with the cache that it left.
run_relink() {
    local repository=$scratch/repository relink state
    git init -q "$repository"
    cp "$root/tests/bench/calibrate/placement.c" "$repository"
    printf '[solver mine]\nsource = placement.c\nfunction = plain\n[dataset puzzles]\nfile = %s\n' \
        "$root/datasets/minimal.txt" >"$repository/gate.ini"
    git -C "$repository" add .
    git -C "$repository" -c user.name=calibrate -c user.email=calibrate@invalid commit -qm Start
    echo 'int unused(void) { return 1; }' >>"$repository/placement.c"
    for ((trial = 0; trial < trials; trial++)); do
        for relink in no yes; do
            rm -rf "$XDG_CACHE_HOME"
            timed_gate "empty-$relink" --set "run.relink=$relink"
            timed_gate "filled-$relink" --set "run.relink=$relink"
        done
    done
    for state in empty filled; do
        paste "$scratch/$state"-{yes,no} | jq -rsR --arg title "$title, $state cache" \
            --argjson most "$([[ $state == empty ]] && echo "$target" || echo 0.3)" '
            [split("\n")[:-1][] | split("\t") | map(tonumber) | .[0] - .[1]] | sort
            | .[length / 2 | floor] as $added
            | "| \($title) | placement | \($added * 100 | round / 100) s added | at most \($most) s | "
              + (if $added <= $most then "met" else "missed" end) + " | | | |"'
    done
}
