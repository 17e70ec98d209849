#include "generators/shared/count_batch.h"

#include <stdlib.h>
#include <string.h>

count_batch *count_batch_open(void) {
    count_batch *self = calloc(1, sizeof *self);
    if (self) {
        self->engine = lanes_open(LANES_AUTO);
        if (!self->engine) {
            free(self);
            return NULL;
        }
    }
    return self;
}

void count_batch_close(count_batch *self) {
    if (self) {
        lanes_close(self->engine);
        free(self);
    }
}

uint8_t *count_batch_add(count_batch *self, const uint8_t *puzzle) {
    return memcpy(self->puzzles + self->count++ * COUNT_BATCH_CELLS, puzzle, COUNT_BATCH_CELLS);
}

uint32_t count_batch_run(count_batch *self, uint64_t limit) {
    uint64_t counters[SBENCH_MAX_COUNTERS] = {0};
    char message[SBENCH_MESSAGE_SIZE];
    const sbench_solve_batch batch = {
        .size = sizeof batch,
        .box_width = 3,
        .box_height = 3,
        .count = self->count,
        .limit = limit,
        .puzzles = self->puzzles,
        .solutions = self->solutions,
        .counts = self->counts,
        .counters = counters,
        .message = message,
    };
    if (batch.count > 0) {
        lanes_solve(self->engine, &batch);
    }
    self->count = 0;
    return batch.count;
}
