# What every way of installing must give. The script that sources this starts in an empty folder.
# shellcheck shell=bash
set -euo pipefail
umask 022

scratch=$(realpath "$(mktemp -d)")
trap 'rm -rf "$scratch"' EXIT
chmod 755 "$scratch"
cd "$scratch"

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# Shows a command's output only if it fails. Either way, it is left in $scratch/log.
quietly() {
    "$@" >"$scratch/log" 2>&1 || {
        cat "$scratch/log" >&2
        fail "$*"
    }
}

# Without root's rights, and with nothing of this environment but PATH.
as_user() {
    local drop=()
    ((EUID != 0)) || drop=(setpriv --reuid=65534 --regid=65534 --clear-groups)
    quietly "${drop[@]}" env -i PATH="$PATH" HOME="$PWD" "$@"
}

expect_log() {
    grep -qF -- "$1" "$scratch/log" || fail "\"$1\" is missing from: $(cat "$scratch/log")"
}

check_programs() {
    as_user sbench default --time 10ms --set run.timeout=100ms --out report
    expect_log lanes
    [[ -s report/result.json ]] || fail "sbench default saved no result"
    as_user sudoku -c 2
    [[ $(wc -l <sudoku.txt) == 19 ]] || fail "sudoku -c 2 wrote no two grids"
}

check_manuals() {
    local command option
    for command in $(sbench --help | sed -n '/^commands:/,/^$/s/^  \([a-z][^ ]*\).*/\1/p'); do
        sed -n "/^\.SS $command\$/,/^\.S[SH]/{s/\\\\-/-/g; p}" "$1/sbench.1" >"$scratch/log"
        for option in $(sbench "$command" --help | grep -o '^  --[-a-z]*'); do
            expect_log "\\fB$option"
        done
    done
    expect_log '\fB--help'
    grep -qF '\fB\-\-new git:REF\fR' "$1/sbench.1" || fail "the page of sbench splits --new git:REF"
    grep -qF '\fB\-c N\fR' "$1/sudoku.1" || fail "the page of sudoku lacks -c"
}

# The shortest CMake file gives an optimised plugin, unless the user says otherwise.
check_bare_project() {
    as_user mkdir bare
    printf '#ifndef __OPTIMIZE__\n#error not optimised\n#endif\n#include "../mine.c"\n' >bare/bare.c
    printf '%s\n' 'cmake_minimum_required(VERSION 3.21)' 'project(bare C)' \
        'find_package(sbench 1 REQUIRED)' 'sbench_add_plugin(bare bare.c)' >bare/CMakeLists.txt
    as_user sh -c 'cmake -S bare -B bare/usual && cmake --build bare/usual'
    as_user sh -c 'CFLAGS=-O0 cmake -S bare -B bare/plain && ! cmake --build bare/plain'
    expect_log 'not optimised'
}

check_starter() {
    local prefix=$1
    as_user sbench new mine
    cd mine
    as_user XDG_CACHE_HOME="$PWD/cache" sbench sbench.ini --only mine/minimal --time 10ms
    as_user cmake -S . -B build
    as_user cmake --build build
    as_user sbench list build/mine.so
    rm build/mine.so
    check_bare_project
    # shellcheck disable=SC2016 # for the user's shell, which must undo pkg-config's quoting
    as_user PKG_CONFIG_PATH="$prefix/share/pkgconfig" sh -c \
        'eval cc -O2 -shared -fPIC "$(pkg-config --cflags sbench)" mine.c -o build/mine.so'
    as_user sbench test build/mine.so --time 100ms
}

# check_tree PREFIX moves an installed tree, and uses it from another folder.
check_tree() {
    local prefix="$scratch/moved/to here"
    mkdir -m 755 "$scratch/moved"
    mkdir -m 777 "$scratch/work"
    mv "$1" "$prefix"
    cd "$scratch/work"
    PATH=$prefix/bin:$PATH
    [[ -z $(find "$prefix" ! -perm -o=r) ]] || fail "some files are not for all to read"
    [[ -z $(find "$prefix" -type l) ]] || fail "the tree has links"
    for file in doc/sbench/{docs/config.md,reports/reference/chart.svg} \
        bash-completion/completions/{sbench,sudoku}; do
        [[ -s $prefix/share/$file ]] || fail "share/$file is missing"
    done
    check_programs
    check_manuals "$prefix/share/man/man1"
    check_starter "$prefix"
}
