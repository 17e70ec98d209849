/* The hunt for a solver's faults on one geometry: hunt_solver.c asks, and ground.c writes up what
 * was found. */
#ifndef RUN_EXPLAIN_H
#define RUN_EXPLAIN_H

#include "run/hunt.h"
#include "run/test_case.h"
#include "sudoku/test_puzzles.h"

enum { GROUND_STOCK = 256 };

typedef struct ground {
    hunt *all;
    runner *at;
    test_puzzles maker;
    uint8_t *stock; /* puzzles that the solver answered quickly */
    uint64_t stock_counts[GROUND_STOCK];
    size_t stocked;
    probe asked;
    probe before; /* the last puzzle of the call before */
    uint32_t slow[PUZZLE_KINDS + 1];
    uint64_t turns;
    uint64_t spent_ns;
    uint64_t edge_ns; /* of that, on known edge cases */
    bool counts;      /* it takes limits above 1 */
    bool aborted;
    errmsg *error;
} ground;

/* Counts a finding on `asked` against a check. A wrong answer or a crash is shrunk first, which
 * changes both. */
void ground_note(ground *self, const char *check, finding *first);

#endif
