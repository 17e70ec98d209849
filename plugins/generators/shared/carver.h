/* Fills a batch with random minimal puzzles. It keeps many carvings going side by side, so that on
 * 9x9 the lanes engine can answer all their questions in one call. */
#ifndef PLUGINS_SHARED_CARVER_H
#define PLUGINS_SHARED_CARVER_H

#include "common/geometry.h"
#include "generators/shared/random.h"

/* Beyond this, proving that a puzzle near the minimum has one solution takes too long. */
enum { CARVER_MAX_SIDE = 16 };

/* The counters of a generator that is built on a carver. */
enum { CARVER_SOLVER_CALLS };
static const char *const carver_counter_names[] = {"solver_calls", NULL};

typedef struct carver carver;

/* A finished minimal puzzle, in its place in the batch. */
typedef struct carved {
    const geometry *shape;
    uint8_t *puzzle;
    const uint8_t *solution;
    prng *random; /* this board's own stream */
    uint64_t *counters;
} carved;

/* May change the puzzle. Returning false rejects it, and another is carved in its place. */
typedef bool carver_finish(void *context, const carved *board);

/* `symmetry` is an SBENCH_SYMMETRY_*. NULL when memory runs out. */
carver *carver_open(const sbench_setup *setup, uint32_t symmetry);
void carver_close(carver *maker);

/* Each board depends on the seed and its own number alone. `finish` may be NULL. */
void carver_generate(carver *maker, const sbench_generate_batch *batch, carver_finish *finish,
                     void *context);

#endif
