#!/usr/bin/env bash
# What runs lose or leave when a signal hits them at a random moment: [RUNS [SEED]]
# Needs: jq
#
# Each run saves over an earlier result. Three in four get their signal at a moment drawn evenly
# from the length of a run. Saving is too short for that to hit it often, so the fourth gets it
# within 3 ms of the last checkpoint.
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

runs=${1:-200}
seed=${2:-1}
[[ $runs =~ ^[1-9][0-9]*$ && $seed =~ ^[0-9]+$ ]] || die "RUNS and SEED must be numbers"
RANDOM=$seed
signals=(INT TERM HUP KILL)
stages=(early measuring saving) # by the number of results in the checkpoint

cd "$scratch"
mkdir tmp
mkfifo never
exec {never}<>never
printf '[run]\ntime = 10ms\ntimeout = 30s\n[solver dlx]\n' >run.ini
printf '[dataset %s]\nfile = %s\n' a "$root/datasets/easy.txt" b "$root/datasets/easy.txt" >>run.ini

# Sleeps for microseconds, without the delay of starting a program.
nap() {
    local seconds
    printf -v seconds '%d.%06d' $(($1 / 1000000)) $(($1 % 1000000))
    read -rt "$seconds" -u "$never" || true
}

for _ in 1 2 3 4 5; do
    start=$(now_ns)
    sbench run.ini --out earlier --seed 7 --quiet >/dev/null
    echo $((($(now_ns) - start) / 1000))
done >lengths
length_us=$(sort -n lengths | sed -n 3p)

await_last_checkpoint() {
    local text=
    until [[ $text == *'"finished": true'*'"finished": true'* ]] || ! kill -0 "$1"; do
        read -rd '' text <out/partial.json || true
        [[ -z $text || -e out/partial.json ]] || break
    done
}

# Shared memory has no name, so it goes with the last process; /dev/shm shows if that changes.
processes_left() { grep -qszxF "MARKED_RUN=$scratch" /proc/[0-9]*/environ; }
named_memory() { find /dev/shm -iname '*sbench*'; }

is_new_and_whole() {
    jq -e '.settings.seed == "1" and (.interrupted | not) and
           [.results[].status] == ["ok", "ok"]' out/result.json >/dev/null &&
        sbench report out --format markdown | cmp -s - out/report.md &&
        sbench report out --format html | cmp -s - out/report.html
}

# Prints the stage that the run had reached, and then what is wrong.
inspect() {
    local code=$1 signal=$2 finished=$3 tries=0 kept=0
    while [[ $signal == KILL ]] && processes_left && ((tries++ < 100)); do nap 10000; done
    [[ ! -e out/partial.json ]] || kept=$(jq '.results | length' out/partial.json) || kept=-1
    if diff -r -x partial.json earlier out >/dev/null; then
        echo "${stages[kept < 0 ? 0 : kept]}"
        ((code != 0 && kept >= finished)) || echo lost
    else
        ((code == 0)) && echo after || echo saving
        is_new_and_whole || echo lost
    fi
    ((code == 0 || code == 128 + $(kill -l "$signal"))) || echo lost
    [[ -z $(find out tmp -mindepth 1 ! -name result.json ! -name partial.json ! -name report.md \
        ! -name report.html) ]] || echo file
    ! processes_left && [[ -z $(named_memory) ]] || echo process
}

set -m # each run gets a process group, as at a terminal
for ((run = 0; run < runs; run++)); do
    signal=${signals[run % 4]}
    rm -rf out
    cp -r earlier out
    env --default-signal=INT,HUP MARKED_RUN="$scratch" TMPDIR="$scratch/tmp" \
        "$build/sbench" run.ini --out out --quiet &>/dev/null &
    pid=$!
    if ((run / 4 % 4 == 3)); then
        await_last_checkpoint $pid 2>/dev/null
        nap $((1 + RANDOM % 3000))
    else
        nap $((1 + length_us * RANDOM / 32768))
    fi
    text=
    read -rd '' text 2>/dev/null <out/partial.json || true
    kill -s "$signal" -- -$pid 2>/dev/null || true
    code=0
    wait $pid || code=$?
    inspect $code "$signal" "$(grep -c '"status"' <<<"$text")" | sed "s/^/$signal /" >>seen
done 2>/dev/null

count() { grep -c "^$1 $2$" seen || true; }

echo "$runs runs of about $((length_us / 1000)) ms, seed $seed; $(describe_machine)"
echo
echo "| signal | before the first result | measuring | saving | too late | lost or damaged | file left | process or memory left | target: none |"
echo "|---|---|---|---|---|---|---|---|---|"
for signal in "${signals[@]}"; do
    row="| SIG$signal |"
    for what in early measuring saving after lost file process; do
        row+=" $(count "$signal" $what) |"
    done
    (($(count "$signal" '\(lost\|file\|process\)'))) && echo "$row missed |" || echo "$row met |"
done
