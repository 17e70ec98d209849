/* Counts the solutions of many 9x9 puzzles in one call to the lanes engine. */
#pragma once

#include "solvers/lanes/engine.h"

enum { COUNT_BATCH_SIDE = 9, COUNT_BATCH_CELLS = 81, COUNT_BATCH_CAPACITY = 729 };

typedef struct count_batch {
    lanes_engine *engine;
    uint32_t count;
    uint64_t counts[COUNT_BATCH_CAPACITY];
    uint8_t puzzles[COUNT_BATCH_CAPACITY * COUNT_BATCH_CELLS];
    uint8_t solutions[COUNT_BATCH_CAPACITY * COUNT_BATCH_CELLS];
} count_batch;

/* NULL when memory runs out. */
count_batch *count_batch_open(void);
void count_batch_close(count_batch *self);

/* Appends a copy of the puzzle, and returns it for the caller to change. */
uint8_t *count_batch_add(count_batch *self, const uint8_t *puzzle);

/* Sets `counts` to min(solutions, limit) for each puzzle, empties the batch and returns how many
 * puzzles it held. The puzzles and counts stay readable until the next puzzle is added. */
uint32_t count_batch_run(count_batch *self, uint64_t limit);

static inline const uint8_t *count_batch_puzzle(const count_batch *self, uint32_t index) {
    return self->puzzles + index * COUNT_BATCH_CELLS;
}
