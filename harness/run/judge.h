/* Whether a solver's answer is right: the count in range, the grid valid, the givens kept, and the
 * count that of the reference solver. */
#ifndef RUN_JUDGE_H
#define RUN_JUDGE_H

#include "protocol/batch_memory.h"
#include "run/workload.h"
#include "sudoku/verify.h"

typedef enum ruling { RULING_RIGHT, RULING_UNVERIFIED, RULING_GAVE_UP, RULING_WRONG } ruling;

typedef struct answer {
    const uint8_t *puzzle;
    const uint8_t *grid; /* NULL if the solver need not give one */
    uint64_t count;
    uint64_t limit;
} answer;

/* How many of the first `count` answers on a desk, asked for at limit 1, are each a right solution
 * before one is not. It is the usual case, and needs neither reasons nor the reference solver. */
uint32_t judge_solved_run(geometry shape, const batch_memory *at, uint32_t count);

/* All that can be told without the reference solver. RULING_UNVERIFIED leaves the count open. */
ruling judge_grid(geometry shape, const answer *given, flaw *found);

/* Settles that, given the true count up to at least the answer's limit. */
ruling judge_count(const answer *given, uint64_t expected, flaw *found);

/* Both, for the puzzle at `index` of the workload or a scramble of it. */
ruling judge_answer(workload *puzzles, uint32_t index, const answer *given, flaw *found);

#endif
