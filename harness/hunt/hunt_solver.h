/* The hunt for a solver's faults on one size of board. hunt_solver.c chooses the puzzles, and
 * explain.c turns the faults that they bring out into failures that are easy to act on. */
#pragma once

#include "hunt/hunt.h"
#include "hunt/test_case.h"
#include "sudoku/test_puzzles.h"

enum { MOST_QUICK_PUZZLES = 256 };

typedef struct solver_hunt {
    hunt *all;
    checker *solver;
    test_puzzles maker;
    test_case asked;
    test_case previous; /* the last puzzle of the call before, if that went well */
    test_case quick;    /* puzzles that the solver answered quickly, to make batches of */
    uint64_t quick_ns[MOST_QUICK_PUZZLES];
    uint32_t slow[PUZZLE_KINDS]; /* how often each kind of puzzle was too slow */
    uint32_t slow_batches;
    uint32_t largest_batch; /* that the solver finished */
    uint64_t turns;
    uint64_t answers;
    uint64_t owed_answers; /* enough for a hang that takes an old worker to come again */
    uint64_t spent_ns;
    uint64_t edge_ns; /* of that, on known edge cases */
    bool counts;      /* it takes limits above 1 */
    bool has_hung;    /* and that was shown to be a bug */
    bool exhausted;   /* nothing is left to try */
} solver_hunt;

/* Replaces the failure that the checker has just kept for a fault on `asked` by a better one. The
 * entry had `earlier` failures before that call. Shrinking changes `asked`. */
void explain_fault(solver_hunt *self, fault found, size_t earlier);
