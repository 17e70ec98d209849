/* A puzzle starts as a full grid, and every other candidate is put back in random order, unless
 * that would add a solution. Later candidates only add solutions, so one pass is enough. */
#include "generators/minimal/pencilmarks.h"

#include "generators/shared/grid.h"
#include "solvers/lanes/pencilmarks/kernel.h"

#include <stdlib.h>

enum { SIDE = 9, CELLS = SBENCH_PENCILMARK_CELLS, CHOICES = CELLS * SIDE };

struct pencilmark_maker {
    geometry shape;
    uint64_t seed;
    const pencilmark_kernel *kernel;
    void *workspace;
};

pencilmark_maker *pencilmark_maker_open(uint64_t seed) {
    lanes_engine *engine = lanes_open(LANES_AUTO);
    if (!engine) {
        return NULL;
    }
    const pencilmark_kernel *kernel = pencilmark_kernel_of(engine);
    lanes_close(engine);
    pencilmark_maker *self = malloc(sizeof *self);
    void *workspace = self ? pencilmark_workspace_new(kernel) : NULL;
    if (!workspace) {
        free(self);
        return NULL;
    }
    *self = (pencilmark_maker){.seed = seed, .kernel = kernel, .workspace = workspace};
    geometry_init(&self->shape, 3, 3);
    return self;
}

void pencilmark_maker_close(pencilmark_maker *self) {
    if (self) {
        free(self->workspace);
        free(self);
    }
}

static bool has_solution(pencilmark_maker *self, const uint16_t *candidates) {
    uint8_t solution[CELLS];
    uint64_t count = 0;
    uint64_t counters[SBENCH_MAX_COUNTERS] = {0};
    char message[SBENCH_MESSAGE_SIZE];
    const sbench_solve_batch batch = {
        .size = sizeof batch,
        .box_width = 3,
        .box_height = 3,
        .count = 1,
        .limit = 1,
        .solutions = solution,
        .counts = &count,
        .counters = counters,
        .message = message,
    };
    self->kernel->solve(self->workspace, &batch, candidates);
    return count > 0;
}

uint32_t pencilmark_maker_make(pencilmark_maker *self, uint64_t index, uint16_t *candidates) {
    prng random = prng_for(self->seed, index);
    uint8_t grid[CELLS];
    grid_fill(&self->shape, &random, grid);
    uint16_t others[CHOICES];
    uint32_t count = 0;
    for (uint32_t choice = 0; choice < CHOICES; choice++) {
        if (grid[choice / SIDE] == choice % SIDE + 1) {
            candidates[choice / SIDE] = (uint16_t)(1U << choice % SIDE);
        } else {
            others[count++] = (uint16_t)choice;
        }
    }
    prng_shuffle(&random, others, count);
    for (uint32_t i = 0; i < count; i++) {
        uint16_t *cell = &candidates[others[i] / SIDE];
        const uint16_t before = *cell;
        /* A further solution would have to use the candidate. */
        *cell = (uint16_t)(1U << others[i] % SIDE);
        *cell = has_solution(self, candidates) ? before : before | *cell;
    }
    return count;
}
