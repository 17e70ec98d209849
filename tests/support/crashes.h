/* What the tests of debugging share: a copy of the solver of fixtures/sources/crashes.c. */
#pragma once

#include "support/results.h"

#include <stdlib.h>

#define CRASHES "crashes.c --function solve "

static inline void copy_crashing_solver(void) {
    write_easy_puzzles();
    expect_exit(
        shell("cp '%s'/tests/fixtures/sources/solve.c '%s'/tests/fixtures/sources/crashes.c .",
              SOURCE_DIR, SOURCE_DIR),
        0);
}

/* "crashes.c:N" for the line that has this comment. */
static inline const char *place_of(const char *comment) {
    const ran found = shell("grep -nF '/* %s */' crashes.c", comment);
    expect_exit(found, 0);
    return scratch_text("crashes.c:%ld", strtol(found.out, NULL, 10));
}

static inline ran replay_easy(const char *words) {
    return shell("sbench replay %s --timeout 30s %s", words, easy_puzzle(9));
}

static inline void need_program(const char *name) {
    if (shell("command -v %s", name).code) {
        cr_skip_test("%s is not installed", name);
    }
}

/* A sanitized sbench has gcc's ASan in its workers, and Valgrind cannot run it. */
static inline void need_plain_sbench(void) {
#ifdef __SANITIZE_ADDRESS__
    cr_skip_test("sbench itself is sanitized");
#endif
}
