#!/bin/sh
# manual.sh PAGE [PROGRAM...] writes PAGE from PAGE.in, with the program's help for the line %HELP%.
set -eu
page=$1
shift

# An indented line is a term, perhaps with a value, and its meaning. A value is in capitals, or has
# two spaces after it.
to_roff() {
    printf '%s\n' "$1" | sed -e 's/\\/\\e/g; s/-/\\-/g; s/×/\\(mu/g; s/µ/\\(mc/g' | awk '
        /^$/ { fresh = 1; next }
        /^(options|commands):$/ { next }
        sub(/^usage: /, "") { print ".PP\n\\fB" $0 "\\fR"; usage = 1; next }
        usage && !fresh && sub(/^ +/, "") { print ".br\n\\fB" $0 "\\fR"; next }
        { usage = 0 }
        match($0, /^  \\-[^ ]+ [a-z][^ ]*  /) || match($0, /^  [^ ]+( \[?[A-Z][^ ]*)* /) {
            term = substr($0, 3, RLENGTH - 3)
            sub(/ $/, "", term)
            $0 = substr($0, RLENGTH)
            print ".TP\n\\fB" term "\\fR"
            fresh = 0
        }
        fresh { print ".PP"; fresh = 0 }
        { sub(/^ +/, ""); print "\\&" $0 }'
}

describe() {
    if [ $# -eq 0 ]; then
        printf '%s\n' .PP 'Run the program with \fB\-\-help\fR for its commands and options.'
        return
    fi
    overview=$("$@" --help)
    commands=$(printf '%s\n' "$overview" | sed -n '/^commands:/,/^$/s/^  \([a-z][^ ]*\).*/\1/p')
    to_roff "$(printf '%s\n' "$overview" | sed '/^commands:/,$d')"
    [ -z "$commands" ] || echo .SH COMMANDS
    for command in $commands; do
        help=$("$@" "$command" --help)
        echo ".SS $command"
        to_roff "$help"
    done
}

{
    sed '/^%HELP%$/,$d' "$page.in"
    describe "$@"
    sed '1,/^%HELP%$/d' "$page.in"
} >"$page.tmp"
mv "$page.tmp" "$page"
