/* Running a long-lived pair of workers. A program lives for one call, so it gets long slices. */
#pragma once

#include "measure/compare/interleave.h"

/* The times per item of one life, new over old, in its first items and in the rest. They are NaN if
 * it was too short to tell those apart. */
typedef struct life {
    fraction young;
    fraction aged;
    fraction aged_settled; /* without what did not come again at a second attempt */
    double fresh_ratio;    /* of the main part */
} life;

typedef struct life_plan {
    slices *turns;
    uint64_t life_ns; /* of both sides' calls in the first life */
    double fresh_ratio;
    uint64_t young_items;
    uint32_t young_slice;
    uint32_t aged_slice;
    bool by_first_attempts; /* the main part's estimate is, so the young items must be too */
    bool may_repeat;
    uint64_t items; /* of the first life, once that is over; later ones get as many */
} life_plan;

life_plan life_plan_after(const interleaving *main_part, paired_estimate fresh, uint64_t life_ns);

/* Whether a life would be longer than those of the main part. */
bool life_is_longer(const life_plan *self);

/* Lives are numbered from 0, and each has another code layout. */
life life_run(life_plan *self, uint64_t number);

/* The most items that one process has had. */
uint64_t life_longest(const life_plan *self);
