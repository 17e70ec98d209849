/* The calls of one trial in a ranking: how much of its budget they have spent, and their times by
 * round. */
#pragma once

#include "measure/trial/trial.h"

enum { TIMING_MOST_ROUNDS = 32 };

typedef struct timing_sample {
    uint64_t position;
    uint64_t ns;
    uint64_t wall_ns;
    uint32_t count;
    uint32_t round;
} timing_sample;

/* Start with `subject` set and the rest zeroed. */
typedef struct timing {
    trial *subject;
    uint64_t position;
    uint64_t measured_ns;
    uint64_t spent_ns; /* with all that the harness did for it */
    timing_sample *samples;
    size_t sample_count;
    uint64_t earlier_setups_ns; /* the trial's, before a restart */
    uint32_t least_batch;       /* 0 before the first call */
} timing;

/* Times the next items, about `batch` of them. False if a fault or its deadline cut the call short.
 * A call that timed nothing leaves the time's count at 0. */
bool timing_call(timing *self, uint32_t batch, uint32_t round, call_time *time);

/* How much of the work is done, from 0 to 1 and beyond. */
double timing_share(const timing *self);

/* The time that the items before this position took. */
double timing_ns_before(const timing *self, uint64_t position);

/* Forgets the calls so far, so that the next starts from the first puzzle. */
void timing_restart(timing *self);

/* Gives the nanoseconds and items of each round, and returns their number. */
size_t timing_rounds(const timing *self, fraction rounds[TIMING_MOST_ROUNDS]);

void timing_free(timing *self);
