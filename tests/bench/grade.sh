#!/usr/bin/env bash
# sbench grade on a class of right programs, against running those programs alone: [STUDENTS]
#
# Every student's program is sbench's own sudoku, with a top-left digit of its own. The checks are
# the default ones, so each student has a million grids verified. Files go to $TMPDIR.
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

students=${1:-120}
[[ $students =~ ^[1-9][0-9]*$ ]] || die "STUDENTS must be a positive number"

cd "$scratch"
echo name,first >roster.csv
for ((number = 1; number <= students; number++)); do
    first=$((number % 9 + 1))
    mkdir -p "class/student$number"
    cat >"class/student$number/sudoku" <<END
#!/bin/sh
[ "\$1" != -c ] || set -- --first $first "\$@"
exec '$build/sudoku' "\$@"
END
    chmod +x "class/student$number/sudoku"
    echo "student$number,$first" >>roster.csv
done

TIMEFORMAT=%R
wall=$({ time sbench grade class --roster roster.csv --out out --quiet >printed; } 2>&1) ||
    die "a student failed, or the grading did: $wall $(tail -n 5 printed)"

echo "$students students, $(grep -c ,yes, out/marks.csv) passed"
describe_machine
awk -F, -v wall="$wall" -v students="$students" -v cores="$(nproc)" '
    NR > 1 { for (column = 4; column <= NF; column++) own += $column }
    END {
        printf "%-42s %10.1f\n", "seconds for the class", wall
        printf "%-42s %10.1f\n", "seconds for 120 students (target 180)", wall * 120 / students
        printf "%-42s %10.1f\n", "processor seconds in their programs", own
        printf "%-42s %10.2f\n", "time over that of the programs alone", wall * (cores < 8 ? cores : 8) / own
    }' out/marks.csv
printf '%-42s %10d\n' "MB of results" "$(du -sm out | cut -f1)"
