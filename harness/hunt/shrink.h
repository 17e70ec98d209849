/* Making a fault's test case small: fewer puzzles, a lower limit, and then fewer clues or fewer
 * blanks. Every try has a fresh worker, as the replay command will. The fault stays of its kind, so
 * that it is not traded for that of another bug. */
#pragma once

#include "hunt/test_case.h"

typedef struct shrinking {
    test_case *best; /* these two are changed in place */
    fault *found;
    checker *solver;
    reference *counter;
    bool stays_unsolvable; /* the fault is named after its puzzle's having no solution */
    uint64_t enough_ns;
    uint64_t stop_at; /* private */
    test_case next;   /* private: a copy to change and try */
} shrinking;

/* False, with nothing changed, if a fresh worker does not fail on the case in the same way. Only
 * that first try has the solver's grace: if it fails, the usual grace is restored. */
bool shrink_run(shrinking self);
