/* Whether one answer of a solver is right: the count in range, the grid valid, the givens kept, and
 * the count that of the reference solver. */
#pragma once

#include "check/answer_key.h"
#include "sudoku/reference.h"
#include "sudoku/verify.h"

typedef enum ruling { RULING_RIGHT, RULING_UNVERIFIED, RULING_GAVE_UP, RULING_WRONG } ruling;

typedef struct answer {
    const uint8_t *puzzle;
    const uint8_t *grid; /* NULL if the solver need not give one */
    uint64_t count;
    uint64_t limit;
} answer;

/* All that can be told without the reference solver. RULING_UNVERIFIED leaves the count open. */
ruling judge_grid(geometry shape, const answer *given, flaw *found);

/* Whether the reference solver has said all that it can about the count up to `limit`. */
static inline bool known_suffices(known_count known, uint64_t limit) {
    return known.exact || known.undecided || known.solutions >= limit;
}

known_count judge_ask_reference(reference *solver, const uint8_t *puzzle, uint64_t limit);

/* Rules on a count that judge_grid left open. */
ruling judge_count(const answer *given, known_count known, flaw *found);
