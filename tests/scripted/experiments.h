/* Whole runs, comparisons and hunts on the scripted backend, for tests of a SCRATCH_SUITE. */
#pragma once

#include "os/clock.h"
#include "result/result.h"
#include "scripted/backend.h"
#include "support/shell.h"

/* The dataset "set" has this many 4x4 puzzles. Those on lines 1 to 8 have 15 to 8 clues, and the
 * others more than 8. */
enum { SET_SIZE = 40, HARDEST_CLUES = 8, HARDEST_LINE = 8 };

typedef struct scenario {
    machine machine;
    const char *settings; /* lines of the [run] section */
    bool generators;      /* the scripts are generators of 30 grids */
    bool many_grids;      /* of 200 instead */
    bool undecided;       /* the reference solver cannot decide any puzzle */
    bool file_has_solutions;
    result_set *resumes; /* a result whose first entry counts as done already, or NULL */
    size_t checkpoints;  /* is counted */
} scenario;

/* The caller frees each result. */
result_set scripted_run(scenario *self);
result_set scripted_comparison(scenario *self); /* of the first two scripts */
result_set scripted_hunt(scenario *self);       /* of the first script */

const result_entry *entry_named(const result_set *result, const char *label);
size_t rank_of(const result_set *result, const char *label);
bool has_warning(const result_set *result, const char *part);

#define expect_near(value, wanted, share)                                            \
    cr_expect(fabs((value) / (wanted)-1) <= (share), "%s is %.9g, not %.9g", #value, \
              (double)(value), (double)(wanted))
