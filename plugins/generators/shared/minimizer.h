/* Fills a batch with random minimal puzzles. It removes clues from many grids side by side, so that
 * on 9x9 the lanes engine can check all of them for a second solution in one call. */
#pragma once

#include "common/geometry.h"
#include "generators/shared/random.h"

/* Beyond this, proving that a puzzle near the minimum has one solution takes too long. */
enum { MINIMIZER_MAX_SIDE = 16 };

/* The counters of a generator that is built on a minimizer. */
enum { MINIMIZER_SOLVER_CALLS };
static const char *const minimizer_counter_names[] = {"solver_calls", NULL};

typedef struct minimizer minimizer;

/* A finished minimal puzzle, in its place in the batch. */
typedef struct minimal_puzzle {
    const geometry *shape;
    uint8_t *puzzle;
    const uint8_t *solution;
    prng *random; /* this board's own stream */
    uint64_t *counters;
} minimal_puzzle;

/* May change the puzzle. Returning false rejects it, and another is made in its place. */
typedef bool minimizer_finish(void *context, const minimal_puzzle *board);

/* `symmetry` is an SBENCH_SYMMETRY_*. NULL when memory runs out. */
minimizer *minimizer_open(const sbench_setup *setup, uint32_t symmetry);
void minimizer_close(minimizer *self);

/* Each board depends on the seed and its own number alone. `finish` may be NULL. */
void minimizer_generate(minimizer *self, const sbench_generate_batch *batch,
                        minimizer_finish *finish, void *context);
