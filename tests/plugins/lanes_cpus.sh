#!/usr/bin/env bash
# Runs lanes_cpus.c under qemu-user, on x86-64 CPUs with less and less of AVX and on aarch64: BUILD
#
# sbench itself cannot stand in for that program: the workers that it starts would run natively.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
build=$(realpath -e "${1:?usage: lanes_cpus.sh BUILD}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
    echo "lanes_cpus: $*" >&2
    exit 1
}

# expect LABEL VARIANT COMMAND...
expect() {
    local chosen
    # qemu warns of every feature of a CPU model that it does not emulate.
    chosen=$("${@:3}" 2>"$scratch/errors") || fail "$1: $(grep -v warning "$scratch/errors")"
    [[ $chosen == "$2" ]] || fail "$1: lanes chose $chosen, not $2"
    echo "$1: $chosen, right answers"
}

# refuses CPU INSTRUCTION: the checks prove something only if the emulated CPU stops at it.
refuses() {
    echo "int main(void) { __asm__(\"$2\"); }" | cc -x c - -o "$scratch/control"
    local code=0
    { (ulimit -c 0 && exec qemu-x86_64 -cpu "$1" "$scratch/control") || code=$?; } 2>/dev/null
    ((code == 128 + $(kill -l ILL))) || fail "qemu's $1 does not refuse $2"
}

if [[ $(uname -m) == x86_64 ]]; then
    while read -r cpu variant beyond; do
        refuses "$cpu" "$beyond"
        expect "x86-64, $cpu" "$variant" \
            qemu-x86_64 -cpu "$cpu" "$build/tests/lanes_cpus" "$build/plugins/lanes.so"
    done <<'END'
qemu64 portable vzeroupper
Nehalem portable vzeroupper
SandyBridge portable vpaddd %ymm0, %ymm0, %ymm0
Haswell avx2 vpaddd %zmm0, %zmm0, %zmm0
END
fi

cross=aarch64-linux-gnu
cmake -S "$root" -B "$build/aarch64" -DSBENCH_PLUGINS_ONLY=ON -DCMAKE_C_COMPILER=$cross-gcc \
    -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
    -DSBENCH_WERROR="${SBENCH_WERROR:-OFF}" >/dev/null
cmake --build "$build/aarch64" --target lanes >/dev/null
$cross-gcc -std=c17 -O2 -D_GNU_SOURCE -I"$root/harness" -I"$root/harness/include" \
    "$root/tests/plugins/lanes_cpus.c" "$root"/harness/base/{error,memory,parse,random,text}.c \
    "$root"/harness/sudoku/{geometry,pencilmarks,reference,scramble,verify}.c \
    -ffunction-sections -Wl,--gc-sections -lm -ldl -o "$scratch/lanes_cpus"
expect aarch64 portable \
    qemu-aarch64 -L /usr/$cross "$scratch/lanes_cpus" "$build/aarch64/plugins/lanes.so"
