/* Finding the puzzles that got slower by most: the slices that lost most time are kept during a
 * comparison, and taken apart after it. */
#ifndef RUN_SLOWER_PUZZLES_H
#define RUN_SLOWER_PUZZLES_H

#include "run/trial.h"

enum { OLD, NEW, SIDES };
enum { MOST_SUSPECTS = 12 };

typedef struct suspect {
    uint64_t position;
    uint32_t count;
    double old_ns;
    double new_ns;
} suspect;

/* Starts zeroed. The greatest loss comes first. */
typedef struct suspects {
    suspect worst[MOST_SUSPECTS];
    size_t count;
} suspects;

void slower_puzzles_offer(suspects *self, suspect candidate);

/* Times their puzzles one at a time on both solvers, for about a tenth of the budget, and lists the
 * worst in the comparison. */
void slower_puzzles_name(const suspects *slices, trial *const *sides,
                         result_comparison *comparison);

#endif
