/* Finding the puzzles that got slower by most: the slices that slowed down most are kept during
 * a comparison, and their puzzles are timed one by one after it. */
#pragma once

#include "measure/trial/trial.h"

enum { OLD, NEW, SIDES };
enum { MOST_SLOWDOWNS = 12 };

typedef struct slowdown {
    uint64_t position;
    uint32_t count;
    double old_ns;
    double new_ns;
} slowdown;

/* Starts zeroed. The greatest difference comes first. */
typedef struct slowdowns {
    slowdown worst[MOST_SLOWDOWNS];
    size_t count;
} slowdowns;

void slower_puzzles_offer(slowdowns *self, slowdown candidate);

/* Times their puzzles one at a time on both solvers, for about a tenth of the budget, and lists the
 * worst in the comparison. */
void slower_puzzles_name(const slowdowns *slices, trial *const *sides,
                         result_comparison *comparison);
