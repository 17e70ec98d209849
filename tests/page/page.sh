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
export XDG_CACHE_HOME=$scratch/cache GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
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

# make_commits VERSION...: the build of each commit copies that plugin, or fails if there is none.
make_commits() {
    rm -rf repo
    git init -q repo
    cat >repo/sbench.ini <<END
[run]
time = 100ms
timeout = 30s
threshold = 90%
[dataset some]
file = $PWD/some.txt
[build]
command = cp "$build/tests/fixtures/timed_versions/\$(cat version).so" mine.so
[solver mine]
plugin = mine.so
END
    for version in "$@"; do
        echo "$version" >repo/version
        git -C repo add .
        git -C repo -c user.name=test -c user.email=test@example.org commit -q \
            -m "Take the $version version, under a subject that is far too long for a phone"
    done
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
cat >sweep.ini <<END
[generator holes]
sweep.option.min_holes = 20 | 25 | 30
sweep.option.unique = no | yes
option.max_holes = 40
count = 20
END

measure run 0 default --time 20ms --set run.timeout=0.1s
measure other 0 default --time 20ms --set run.timeout=0.1s --set run.limit=2 --only easy
measure failure 1 faults.ini --time 5ms --set run.timeout=0.05s
measure regression 3 compare "$build"/tests/fixtures/timed_versions/{quick,slow}.so --dataset some.txt \
    --time 100ms --set run.timeout=30s
measure profile 0 profile bitmask --dataset some.txt --time 100ms --set run.timeout=30s
measure sweep 0 sweep.ini --time 5ms --set run.timeout=30s
make_commits quick unbuilt quick slow quick
measure bisect 3 bisect repo/sbench.ini HEAD~4 HEAD~1
measure history 0 history repo/sbench.ini HEAD~4..HEAD
mkdir -p trend
"$build/sbench" report run other run --format html >trend/report.html
cp "$here/probe.html" .

flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --user-data-dir="$scratch/profile"
    --allow-file-access-from-files --enable-logging=stderr)
((EUID != 0)) || flags+=(--no-sandbox) # it does not start as root otherwise
pages=run,failure,regression,trend,profile,sweep,bisect,history
"$browser" "${flags[@]}" --dump-dom "file://$PWD/probe.html?$pages" >"$scratch/dom" 2>"$scratch/log"

if grep CONSOLE "$scratch/log" || ! grep -q '<pre>16 frames, 0 faults' "$scratch/dom"; then
    sed -n '/<pre>/,/<\/pre>/p' "$scratch/dom"
    tail -n 5 "$scratch/log"
    exit 1
fi
