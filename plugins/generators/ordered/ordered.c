/* Distinct full grids in ascending order, whatever the seed. The method is in enumerator.c. */
#include "generators/ordered/enumerator.h"
#include "generators/shared/first.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* On most larger boards, the search takes far too long to undo a wrong digit near the top. */
enum { MAX_SIDE = 9 };
enum { OPTION_FIRST };

static const sbench_option options[] = {FIRST_OPTION, SBENCH_END_OF_OPTIONS};

/* The known numbers of grids, by side. The 6.7e21 of 9x9 are more than anyone can ask for. */
static const uint64_t grid_counts[MAX_SIDE + 1] = {
    [4] = 288, [6] = 28200960, [8] = 29136487207403520};

typedef struct generator {
    enumerator grids;
    uint64_t made;
    bool exhausted;
} generator;

static sbench_status generate(void *state, const sbench_generate_batch *batch) {
    generator *self = state;
    if (batch->first != self->made) {
        return sbench_fail(batch->message, SBENCH_REFUSED, "the grids can only be made in order");
    }
    const size_t cells = self->grids.shape.cells;
    for (uint32_t i = 0; i < batch->count; i++, self->made++) {
        if (self->exhausted || !enumerator_next(&self->grids)) {
            self->exhausted = true;
            snprintf(batch->message, SBENCH_MESSAGE_SIZE,
                     "there are only %" PRIu64 " distinct grids", self->made);
            return SBENCH_REFUSED;
        }
        memcpy(batch->boards + i * cells, self->grids.grid, cells);
    }
    return SBENCH_OK;
}

static sbench_status create(const sbench_setup *setup, sbench_instance *instance) {
    const unsigned first = (unsigned)setup->option_numbers[OPTION_FIRST];
    if (!first_fits(setup, first)) {
        return SBENCH_REFUSED;
    }
    generator *self = calloc(1, sizeof *self);
    if (!self) {
        return sbench_fail(setup->message, SBENCH_FAILED, "out of memory");
    }
    enumerator_init(&self->grids, setup->box_width, setup->box_height, first);
    const unsigned side = self->grids.shape.side;
    instance->state = self;
    instance->claims = SBENCH_CLAIM_FULL | SBENCH_CLAIM_DISTINCT;
    instance->capacity = grid_counts[side] / (first ? side : 1);
    instance->first_cell = first;
    return SBENCH_OK;
}

const sbench_plugin *sbench_plugin_v1(void) {
    static const sbench_plugin plugin = {
        .size = sizeof plugin,
        .name = "ordered",
        .description = "Distinct full grids in ascending order, by backtracking over candidates",
        .min_side = 4,
        .max_side = MAX_SIDE,
        .generate = generate,
        .create = create,
        .destroy = free,
        .options = options,
    };
    return &plugin;
}
