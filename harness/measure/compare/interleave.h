/* The main part of a comparison: many fresh pairs of workers, in blocks of code layouts where a
 * side has several. docs/statistics.md has the method. */
#pragma once

#include "base/progress.h"
#include "measure/compare/slices.h"

/* Start with `turns` and `budget_ns` set, and the rest zeroed. */
typedef struct interleaving {
    slices *turns;
    uint64_t budget_ns;
    paired estimator; /* the caller frees it */
    slowdowns slowest;
    uint64_t pairs;

    uint64_t started_at;
} interleaving;

/* Spends the budget, unless the slices are over before. The watcher gets up to `most_progress`. */
void interleave_run(interleaving *self, progress *watcher, double most_progress);

/* How many code layouts were measured of the side that has fewer. */
uint64_t interleave_code_layouts(const interleaving *self);
