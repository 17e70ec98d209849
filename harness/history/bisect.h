/* `sbench bisect`: the search of bisect_search.h on real commits, for all series of a config. The
 * result is that of one gate: the culprit against its parent, or else BAD against GOOD. */
#pragma once

#include "history/range_work.h"

/* Starts zeroed. */
typedef struct bisection {
    range_work range;
    strings line;
    strings warnings; /* those that hold for the whole command */
    result_set *confirmations;
    size_t confirmation_count;
} bisection;

/* Refuses ends that do not build, or that are in the wrong order. */
bool bisection_open(bisection *self, experiment *whole, const char *good, const char *bad,
                    errmsg *error);

/* Takes from the result what has been measured already. False if it was cut short. */
bool bisection_run(bisection *self, errmsg *error);

void bisection_free(bisection *self);
