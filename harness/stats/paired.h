/* The estimator of a comparison: new time over old time, from pairs of processes that take turns on
 * the same slices of work. docs/statistics.md gives the reasons.
 *
 * No slice is ever dropped, since a slow slice may be the very regression. An outlier is run
 * again instead, and keeps its time if that is repeated. */
#pragma once

#include "stats/interval.h"

enum { PAIRED_WINDOW = 48, PAIRED_MOST_ATTEMPTS = 4 };

/* Both sides' times on one slice. */
typedef struct attempt {
    double old_ns;
    double new_ns;
    bool disturbed; /* the system is known to have taken the core away */
} attempt;

/* Starts zeroed. */
typedef struct paired {
    fraction *settled; /* a pair's new time over its old, with outliers run again */
    fraction *first;   /* the same with only disturbed slices run again */
    size_t pair_count;
    bool pair_open;
    double recent[PAIRED_WINDOW]; /* logarithms of the last slices' ratios */
    size_t slice_count;
} paired;

/* Whether a slice with these attempts so far should be run once more. */
bool paired_wants_again(const paired *self, const attempt *attempts, size_t count);

/* Adds a slice to the present pair, and returns the times that count for it. */
attempt paired_add(paired *self, const attempt *attempts, size_t count);

/* Later slices belong to a fresh pair of processes. */
void paired_end_pair(paired *self);

/* The interval misses the true ratio with probability `alpha`. */
interval paired_ratio(const paired *self, double alpha);

void paired_free(paired *self);
