#!/usr/bin/env bash
# Loads the pages of real results in Chromium, where probe.html measures them.
# usage: page.sh BUILD [FOLDER]; the pages are kept in FOLDER, if it is given.
set -euo pipefail

browser=$(command -v chromium || command -v chromium-browser) || {
    echo "skipped: there is no chromium in PATH"
    exit 77
}
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
build=$(realpath "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir -p "${2:-$scratch}"
cd "${2:-$scratch}"

# measure FOLDER EXIT-CODE ARGUMENTS...
measure() {
    local code=0
    "$build/sbench" "${@:3}" --out "$1" --quiet >/dev/null || code=$?
    ((code == $2)) || {
        echo "sbench ${*:3} exited with $code, not $2"
        exit 1
    }
}

faulty() {
    printf '[solver %s]\nplugin = %s\noption.fault = %s\n' "$1" "$build/tests/fixtures/plain_faults/solver.so" "$2"
}

"$build/sbench" generate holes --count 12 --seed 1 >some.txt
{
    printf '[dataset some]\nfile = some.txt\n[solver dlx]\n'
    faulty a_name_that_is_far_too_long_for_a_phone repeat_digit
    faulty careless ignore_givens
    faulty crashing crash
    faulty hanging hang
    faulty picky unsupported
} >faults.ini

measure run 0 default --time 20ms --set run.timeout=0.1s
measure other 0 default --time 20ms --set run.timeout=0.1s --set run.limit=2 --only easy
measure failure 1 faults.ini --time 5ms --set run.timeout=0.05s
measure regression 3 compare "$build"/tests/fixtures/timed_versions/{quick,slow}.so --dataset some.txt \
    --time 100ms --set run.timeout=30s
mkdir -p trend
"$build/sbench" report run other run --format html >trend/report.html
cp "$here/probe.html" .

flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --user-data-dir="$scratch/profile"
    --allow-file-access-from-files --enable-logging=stderr)
((EUID != 0)) || flags+=(--no-sandbox) # it does not start as root otherwise
"$browser" "${flags[@]}" --dump-dom "file://$PWD/probe.html?run,failure,regression,trend" \
    >"$scratch/dom" 2>"$scratch/log"

if grep CONSOLE "$scratch/log" || ! grep -q '<pre>8 frames, 0 faults' "$scratch/dom"; then
    sed -n '/<pre>/,/<\/pre>/p' "$scratch/dom"
    tail -n 5 "$scratch/log"
    exit 1
fi
