/* Distinct full grids without any search. Every row is the first, rotated left by some shift:
 *
 *     0  123 456 789      1  234 567 891      2  345 678 912
 *     3  456 789 123      4  567 891 234      5  678 912 345
 *     6  789 123 456      7  891 234 567      8  912 345 678
 *
 * The grid stays valid when rows are swapped within a band, or whole bands are swapped. Keeping the
 * first row on top leaves 2 * 6 * 6 * 2 = 144 layouts, and keeping its first digit 8! first rows.
 * Both can be read back from a grid, so no two grids are equal. They are far from random, though:
 * all are scrambles of one grid. */
#include "generators/shared/random.h"

#include <sbench/plugin.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 9, LAYOUTS = 144, FIRST_ROWS = 40320, CAPACITY = LAYOUTS * FIRST_ROWS };
enum { OPTION_FIRST };

static const sbench_option options[] = {
    SBENCH_INT_OPTION("first", "1", 1, SIDE, "the top-left digit of every grid"),
    SBENCH_END_OF_OPTIONS,
};

typedef struct generator {
    uint8_t first_digit;
    uint32_t start;
    uint8_t shifts[LAYOUTS][SIDE];
} generator;

/* Puts `items` in the order numbered `rank % count!`, and returns what is left of the rank. */
static uint32_t permute(uint8_t *items, unsigned count, uint32_t rank) {
    for (; count > 1; count--) {
        const uint8_t picked = items[rank % count];
        items[rank % count] = items[count - 1];
        items[count - 1] = picked;
        rank /= count;
    }
    return rank;
}

static void list_shifts(uint8_t shifts[SIDE], uint32_t layout) {
    static const uint8_t plain[2][SIDE] = {{0, 3, 6, 1, 4, 7, 2, 5, 8},
                                           {0, 3, 6, 2, 5, 8, 1, 4, 7}};
    memcpy(shifts, plain[layout % 2], SIDE);
    uint32_t rank = permute(shifts + 1, 2, layout / 2);
    rank = permute(shifts + 3, 3, rank);
    permute(shifts + 6, 3, rank);
}

/* Writes the row twice over, so that each rotation of it is nine consecutive bytes. */
static void write_first_row(uint8_t doubled[2 * SIDE], unsigned first_digit, uint32_t rank) {
    for (unsigned i = 0; i < SIDE; i++) {
        doubled[i] = (uint8_t)((first_digit - 1 + i) % SIDE + 1);
    }
    permute(doubled + 1, SIDE - 1, rank);
    memcpy(doubled + SIDE, doubled, SIDE);
}

static sbench_status generate(void *state, const sbench_generate_batch *batch) {
    const generator *self = state;
    if (batch->first > CAPACITY || batch->count > CAPACITY - batch->first) {
        snprintf(batch->message, SBENCH_MESSAGE_SIZE,
                 "there are only %d distinct grids for each top-left digit", CAPACITY);
        return SBENCH_REFUSED;
    }
    const uint32_t begin = self->start + (uint32_t)batch->first;
    const uint32_t end = begin + batch->count;
    uint8_t *out = batch->boards;
    uint8_t doubled[2 * SIDE];
    for (uint32_t number = begin; number < end; number++) {
        const uint32_t layout = number % LAYOUTS;
        if (layout == 0 || number == begin) {
            write_first_row(doubled, self->first_digit, number / LAYOUTS % FIRST_ROWS);
        }
        for (unsigned row = 0; row < SIDE; row++, out += SIDE) {
            memcpy(out, doubled + self->shifts[layout][row], SIDE);
        }
    }
    return SBENCH_OK;
}

static sbench_status create(const sbench_setup *setup, sbench_instance *instance) {
    generator *self = malloc(sizeof *self);
    if (!self) {
        return sbench_fail(setup->message, SBENCH_FAILED, "out of memory");
    }
    prng random = {setup->seed};
    self->start = prng_below(&random, CAPACITY);
    self->first_digit = (uint8_t)setup->option_numbers[OPTION_FIRST];
    for (uint32_t layout = 0; layout < LAYOUTS; layout++) {
        list_shifts(self->shifts[layout], layout);
    }
    instance->state = self;
    instance->claims = SBENCH_CLAIM_FULL | SBENCH_CLAIM_DISTINCT;
    instance->capacity = CAPACITY;
    instance->first_cell = self->first_digit;
    return SBENCH_OK;
}

const sbench_plugin *sbench_plugin_v1(void) {
    static const sbench_plugin plugin = {
        .size = sizeof plugin,
        .capabilities = SBENCH_CAN_SEEK,
        .name = "permutation",
        .description = "Distinct full grids from a permuted first row, shifted and swapped",
        .min_side = SIDE,
        .max_side = SIDE,
        .generate = generate,
        .create = create,
        .destroy = free,
        .options = options,
    };
    return &plugin;
}
