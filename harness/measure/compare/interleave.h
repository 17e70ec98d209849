/* Two trials measured against each other: fresh pairs of workers take turns on the same short
 * slices of work. docs/statistics.md has the method. */
#pragma once

#include "base/progress.h"
#include "measure/compare/slice_size.h"
#include "stats/paired.h"

/* Start with `sides` set and the rest zeroed. */
typedef struct interleaving {
    trial *sides[SIDES];
    paired estimator;
    fraction *times[SIDES]; /* of each pair: a side's nanoseconds over its items */
    slowdowns slowest;
    uint64_t shared_timeouts; /* slices left out because neither side has a time for them */
    bool new_timeout;

    uint64_t position;
    slice_size slices;
    uint32_t lone_timeouts; /* of the new side, where the old one was well in time */
    rng order;
    uint64_t draws;
    int first_side; /* of the last slice */
} interleaving;

/* Spends the budget, unless a side fails, is unsupported, or has a new timeout. */
void interleave_run(interleaving *self, progress *watcher);

/* Leaves the trials to the caller. */
void interleave_free(interleaving *self);
