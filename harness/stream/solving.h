/* Having a solver work through a file, for use and not for timing. Every grid is verified, and the
 * reference solver confirms every "no solution". Counts above 0 are the solver's own word. */
#pragma once

#include "dataset/reader.h"
#include "stream/pool.h"

typedef struct solved {
    uint64_t first; /* the number of puzzles before these */
    uint32_t count;
    const uint8_t *puzzles;
    const uint64_t *lines;
    const uint64_t *counts; /* of solutions, up to the limit */
    const uint8_t *grids;   /* at limit 1, where the count is not 0 */
} solved;

typedef struct solving {
    const strategy *solver;
    reader *source;
    settings settings; /* as for a pool */
    unsigned workers;
    void *context;
    bool (*deliver)(void *context, const solved *batch, errmsg *error);
} solving;

/* The bundled solver that suits a geometry best. */
const char *solving_usual_solver(geometry shape);

/* All that comes before a fault is still delivered, in the file's order. A fault counts as
 * OUTCOME_CRASHED, and a damaged puzzle or a failed delivery as aborted. Returns for how many
 * puzzles the reference solver could not confirm "no solution". */
uint64_t solving_run(const solving *order, outcome *result);
