/* Putting given puzzles to a solver and judging its answers, without timing anything. */
#ifndef RUN_TEST_CASE_H
#define RUN_TEST_CASE_H

#include "run/runner.h"

enum { PROBE_MOST_COUNTED = 1000 }; /* solutions; beyond that, counting takes too long */

/* Puzzles for one call, or with `apart`, for a call each. */
typedef struct probe {
    uint8_t *puzzles;
    uint64_t *known; /* their true counts, up to at least the limit */
    uint32_t count;
    uint64_t limit;
    bool apart;
} probe;

/* The first thing that went wrong. */
typedef struct finding {
    entry_status kind;
    bool aborted;   /* no verdict; the reason says why */
    uint32_t index; /* of the puzzle; if the worker was lost, a guess */
    flaw found;
    bool has_grid;
    uint8_t grid[MAX_CELLS];
} finding;

void test_case_run(runner *at, const probe *asked, finding *first);

/* Fills in a failure, its replay command included. The culprit is the finding's puzzle. */
result_failure test_case_failure(const runner *at, const probe *asked, const finding *first);

#endif
