/* How many puzzles a run of a program needs. Its work must outweigh its start-up, and a runtime
 * that compiles as it goes needs far more: runs grow until the time per puzzle stops falling. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct trial trial;

typedef struct run_time {
    uint32_t count;
    double ns;
} run_time;

/* Starts zeroed. */
typedef struct run_length {
    run_time shorter;
    run_time latest;
    bool fell_before; /* the time per puzzle, on the way to the shorter run */
    uint32_t least;   /* the length that was settled on, or 0 */
} run_length;

/* The length to try after `count`: about four times that, by way of a whole pass. */
uint32_t run_length_next(const trial *subject, uint32_t count);

/* Tells of a run from the first puzzle on. Returns how long the next is likely to take. */
double run_length_note(trial *subject, uint32_t count, uint64_t ns);

/* Whether the time per puzzle still falls, and the budget has room for a step of `next_ns`. If it
 * has not, the trial is cold. To make sure, this may time the latest run's puzzles again. */
bool run_length_must_grow(trial *subject, double next_ns);
