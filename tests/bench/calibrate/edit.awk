# Prints a C file with one harmless edit, at a function that `seed` picks. `kind` is one of:
#   unused   a new function that nothing calls
#   padding  up to 255 bytes between two functions
#   import   a new function that calls one more function of the C library
#   reorder  the function moves to the end of the file, and its declaration stays
{ lines[NR] = $0 }

# A definition is known by its opening brace, on the line of its name or alone on the next.
/^[A-Za-z].*\) *\{ *$/ { starts[++count] = NR }
/^\{ *$/ && lines[NR - 1] ~ /^[A-Za-z].*\) *$/ { starts[++count] = NR - 1 }

function insertion(i, text) {
    if (kind == "padding") {
        return "__asm__(\".pushsection .text; .fill " int(1 + rand() * 255) "; .popsection\");"
    }
    if (kind == "import") {
        return "#include <stdio.h>\nvoid *unused(const char *path) { return fopen(path, \"r\"); }"
    }
    for (i = int(1 + rand() * 20); i > 0; i--) {
        text = text " *x = *x * " int(3 + rand() * 1000) " + 1;"
    }
    return "void unused(volatile unsigned *x) {" text " }"
}

END {
    if (!count) {
        exit 1
    }
    srand(seed)
    start = starts[int(1 + rand() * count)]
    for (i = 1; i <= NR; i++) {
        if (i == start && kind == "reorder") {
            declaration = lines[i]
            sub(/ *\{ *$/, "", declaration)
            print declaration ";"
            for (; i < NR && lines[i] !~ /^\}/; i++) {
                moved = moved lines[i] "\n"
            }
            moved = moved lines[i]
            continue
        }
        if (i == start) {
            print insertion()
        }
        print lines[i]
    }
    print moved
}
