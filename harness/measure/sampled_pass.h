/* A pass of checked calls in which strategies are sampled. It comes after they have been timed, and
 * none of its times is reported. The samples go to each strategy's log. */
#pragma once

#include "base/progress.h"
#include "measure/compare/slower_puzzles.h"

typedef struct sampled_pass {
    const trial_setup
        *sides; /* whose entries have their times; they take turns on the same items */
    size_t side_count;
    uint64_t budget_ns;
    uint64_t most_workers; /* of each side; each runs another code layout, if there are several */
    progress *watcher;     /* may be NULL */

    /* The pass sets the rest. */
    bool sees_all_threads[SIDES]; /* else it has sampled one thread, far more often */
    uint64_t sampled_ns[SIDES];
} sampled_pass;

/* False, with the cause, if sbench could not carry it out. A fault goes to its side's entry. */
bool sampled_pass_run(sampled_pass *self, errmsg *error);
