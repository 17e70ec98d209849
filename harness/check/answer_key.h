/* What is known about the solutions of some puzzles, against which answers are judged. It grows as
 * the reference solver is asked and as solvers show solutions. Scrambling a puzzle keeps all of
 * it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* What the reference solver found. It starts zeroed, which means that it was not asked. */
typedef struct known_count {
    uint32_t solutions; /* the puzzle has at least so many */
    bool exact;         /* and it has no more */
    bool undecided;     /* the reference solver ran out of effort, so it is not asked again */
    bool on_trust;      /* the count is the arbiter's word; see check/arbiter.h */
    bool vouched;       /* the count is the user's word: known = unique */
} known_count;

/* Arrays with an element for each puzzle. All but the first may be NULL. A call that starts at
 * position P has the puzzles P, P + 1 and so on, which wrap around at `count`. */
typedef struct answer_key {
    known_count *known;
    uint32_t count;
    bool *solved;          /* a solver or the file has shown a valid solution */
    uint32_t *denied;      /* how often this solver said "no solution", and nobody could tell */
    const uint64_t *lines; /* in the file */
    const char *rerun;     /* a shell command that has all solvers meet these puzzles again */
} answer_key;

#define ANSWER_REFUTED "found no solution, but a solver or the file has shown one"
