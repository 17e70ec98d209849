/* Full grids by randomised backtracking in cell order, with two ways to draw a cell's digit.
 *
 *   candidates   Draw among the digits that fit and have not been tried here. No draw is wasted,
 *                and a dead end shows at once.
 *   blind        Draw any digit, and draw again if it clashes. With no record of what was tried,
 *                only running out of draws reveals a dead end, and a digit that has led to one is
 *                drawn and followed again. That waste multiplies with each cell after a wrong
 * digit.
 *
 * Either starts afresh after too many dead ends. Without that, one blind grid can take minutes.
 * Beyond 16x16 almost no attempt succeeds, so there `candidates` uses shared/matching.h instead. */
#include "generators/shared/first.h"
#include "generators/shared/grid.h"
#include "generators/shared/matching.h"

#include <stdlib.h>

enum { OPTION_DRAW, OPTION_FIRST };
enum { DRAW_CANDIDATES, DRAW_BLIND };
enum { COUNTER_DRAWS, COUNTER_CLASHES, COUNTER_DEAD_ENDS, COUNTER_RESTARTS };

/* A cell gets this many blind draws for each digit, and so misses a lone candidate once in 20. */
enum { BLIND_DRAWS_PER_DIGIT = 3 };

/* Nearly every 9x9 grid drawn from candidates needs fewer. */
enum { DEAD_ENDS_PER_CELL = 100 };

static const sbench_option options[] = {
    SBENCH_CHOICE_OPTION("draw", "candidates", "candidates|blind",
                         "draw from the digits that fit the cell, or from all with retries"),
    FIRST_OPTION,
    SBENCH_END_OF_OPTIONS,
};

static const char *const counter_names[] = {"draws", "clashes", "dead_ends", "restarts", NULL};

/* One try at one grid. */
typedef struct attempt {
    const geometry *shape;
    prng *random;
    uint8_t *grid;
    uint64_t *counters;
    unsigned dead_ends_left; /* dead ends left before starting afresh */
    digit_set used[MAX_UNITS];
} attempt;

/* Fills the grid from `cell` on. False if that fails. */
typedef bool filler(attempt *work, unsigned cell);

static bool follow(attempt *work, unsigned cell, uint8_t digit, filler *fill) {
    work->grid[cell] = digit;
    geometry_toggle(work->shape, work->used, cell, digit);
    if (cell + 1 == work->shape->cells || fill(work, cell + 1)) {
        return true;
    }
    geometry_toggle(work->shape, work->used, cell, digit);
    return false;
}

static bool dead_end(attempt *work) {
    if (work->dead_ends_left > 0) {
        work->dead_ends_left--;
        work->counters[COUNTER_DEAD_ENDS]++;
    }
    return false;
}

static bool fill_from_candidates(attempt *work, unsigned cell) {
    digit_set untried = geometry_candidates(work->shape, work->used, cell);
    while (untried != 0 && work->dead_ends_left > 0) {
        const uint8_t digit = grid_random_digit(untried, work->random);
        work->counters[COUNTER_DRAWS]++;
        if (follow(work, cell, digit, fill_from_candidates)) {
            return true;
        }
        untried &= ~digits_of(digit);
    }
    return dead_end(work);
}

static bool fill_blindly(attempt *work, unsigned cell) {
    const unsigned side = work->shape->side;
    for (unsigned draws = 0; draws < BLIND_DRAWS_PER_DIGIT * side && work->dead_ends_left > 0;
         draws++) {
        const uint8_t digit = (uint8_t)(1 + prng_below(work->random, side));
        work->counters[COUNTER_DRAWS]++;
        if ((geometry_candidates(work->shape, work->used, cell) & digits_of(digit)) == 0) {
            work->counters[COUNTER_CLASHES]++;
        } else if (follow(work, cell, digit, fill_blindly)) {
            return true;
        }
    }
    return dead_end(work);
}

typedef struct method {
    filler *fill;
    unsigned max_side;
} method;

static const method methods[] = {
    [DRAW_CANDIDATES] = {fill_from_candidates, SBENCH_MAX_SIDE},
    [DRAW_BLIND] = {fill_blindly, 9},
};

typedef struct generator {
    geometry shape;
    const method *draw;
    uint64_t seed;
    uint8_t first;
} generator;

static bool try_to_fill(const generator *self, prng *random, uint8_t *grid, uint64_t *counters) {
    const unsigned dead_ends_left = DEAD_ENDS_PER_CELL * self->shape.cells;
    attempt work = {&self->shape, random, grid, counters, dead_ends_left, {0}};
    return self->first ? follow(&work, 0, self->first, self->draw->fill)
                       : self->draw->fill(&work, 0);
}

static sbench_status generate(void *state, const sbench_generate_batch *batch) {
    const generator *self = state;
    uint8_t *grid = batch->boards;
    for (uint32_t i = 0; i < batch->count; i++, grid += self->shape.cells) {
        prng random = prng_for(self->seed, batch->first + i);
        if (self->shape.side > BACKTRACKING_MAX_SIDE) {
            grid_fill(&self->shape, &random, grid);
            first_impose(grid, self->shape.cells, self->first);
            continue;
        }
        while (!try_to_fill(self, &random, grid, batch->counters)) {
            batch->counters[COUNTER_RESTARTS]++;
        }
    }
    return SBENCH_OK;
}

static sbench_status create(const sbench_setup *setup, sbench_instance *instance) {
    const method *draw = &methods[setup->option_numbers[OPTION_DRAW]];
    const uint8_t first = (uint8_t)setup->option_numbers[OPTION_FIRST];
    if (setup->box_width * setup->box_height > draw->max_side) {
        snprintf(setup->message, SBENCH_MESSAGE_SIZE, "draw = %s is too slow beyond %ux%u",
                 setup->option_texts[OPTION_DRAW], draw->max_side, draw->max_side);
        return SBENCH_UNSUPPORTED;
    }
    if (!first_fits(setup, first)) {
        return SBENCH_REFUSED;
    }
    generator *self = malloc(sizeof *self);
    if (!self) {
        return sbench_fail(setup->message, SBENCH_FAILED, "out of memory");
    }
    geometry_init(&self->shape, setup->box_width, setup->box_height);
    self->draw = draw;
    self->seed = setup->seed;
    self->first = first;
    instance->state = self;
    instance->claims = SBENCH_CLAIM_FULL;
    instance->first_cell = first;
    return SBENCH_OK;
}

const sbench_plugin *sbench_plugin_v1(void) {
    static const sbench_plugin plugin = {
        .size = sizeof plugin,
        .capabilities = SBENCH_CAN_SEEK,
        .name = "random",
        .description = "Full grids by randomised backtracking, or beyond 16x16 by matchings",
        .min_side = 4,
        .max_side = SBENCH_MAX_SIDE,
        .generate = generate,
        .create = create,
        .destroy = free,
        .options = options,
        .counters = counter_names,
    };
    return &plugin;
}
