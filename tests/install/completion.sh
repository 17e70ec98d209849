#!/usr/bin/env bash
# completion.sh BUILD: Tab offers what the programs take.
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

# shellcheck source=/dev/null
source "$1/harness/packaging/completion.bash"
PATH=$1:$PATH
touch "my puzzles.txt"
mkdir my-folder

# offers WANTED WORD...: Tab after the last word offers exactly these, sorted and joined by commas.
offers() {
    COMP_WORDS=("${@:2}")
    COMP_CWORD=$(($# - 2))
    _sbench "$2" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}" || fail "completion failed: ${*:2}"
    local got
    got=$(printf '%s\n' "${COMPREPLY[@]}" | LC_ALL=C sort -u | paste -sd ,)
    [[ $got == "$1" ]] || fail "${*:2} offers \"$got\", not \"$1\""
}

offers compare sbench comp
offers default sbench defa
offers default sbench run defa
offers --against sbench gate --ag
offers '' sbench list --ag
offers --seed sbench default --see
offers json sbench default --format js
offers bencher sbench default --format = b
offers line sbench convert --to l
offers csv sbench convert --to cs
offers bitmask sbench compare dlx bit
offers dlx sbench solve --solver dl
offers 'my puzzles.txt,my-folder' sbench check my
offers my-folder sbench default --out my
offers '' sbench default --seed my
offers --unique sudoku --un
offers 'my puzzles.txt,my-folder' sudoku -s my
offers profile sbench prof
offers bitmask sbench profile bit
offers --samples sbench history --sa
offers my-folder sbench grade my
offers sudoku sbench replay --wrap sudok

git init -q -b trunk
git -c user.name=test -c user.email=test@example.org commit -q --allow-empty -m first
git tag v1
offers trunk sbench bisect default v1 tr
offers v1..HEAD,v1..trunk,v1..v1 sbench history default v1..
offers git:HEAD sbench gate default --new ''
offers v1 sbench gate default --against git : v
offers HEAD,trunk,v1 sbench gate default --new git :
