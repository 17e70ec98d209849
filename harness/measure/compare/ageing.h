/* Looking for a change that needs an aged worker, such as a leak or a pause every so many puzzles.
 * The pairs of the main part live too briefly to show one. docs/statistics.md has the method. */
#pragma once

#include "measure/compare/interleave.h"

typedef struct ageing {
    /* The ratio in aged workers over that in fresh ones. It does not exist if they agree. */
    interval factor;
    bool is_certain; /* otherwise it was seen more than once, but may be noise */
    int side;        /* the one whose time changed more */
    uint64_t items;  /* that a long-lived worker got */
} ageing;

#define NO_AGEING ((ageing){.factor = NO_INTERVAL})

/* Runs one pair until its calls have taken `life_ns`, and a few more for as many items if that one
 * has aged. */
ageing ageing_measure(const interleaving *main_part, paired_estimate fresh, uint64_t life_ns,
                      double alpha);
