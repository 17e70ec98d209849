/* Puzzles dug from full grids by the exercise's rule. The method is in dig.c. */
#include "generators/holes/dig.h"
#include "generators/holes/grid_file.h"
#include "generators/shared/first.h"
#include "generators/shared/grid.h"
#include "generators/shared/minimizer.h"

#include <stdlib.h>
#include <string.h>

enum { OPTION_MIN_HOLES, OPTION_MAX_HOLES, OPTION_UNIQUE, OPTION_FIRST, OPTION_GRIDS };

/* Beyond 16x16, one proof that a hole lets no second solution in can take hours. A hole whose proof
 * meets this many dead ends is filled again, so the puzzle is unique all the same. */
enum { LARGE_BOARD_PATIENCE = 100 };

static const sbench_option options[] = {
    SBENCH_INT_OPTION("min_holes", "30", 0, SBENCH_MAX_CELLS, "the fewest blanks in a puzzle"),
    SBENCH_INT_OPTION("max_holes", "60", 0, SBENCH_MAX_CELLS, "the most blanks in a puzzle"),
    SBENCH_BOOL_OPTION("unique", "no", "whether every puzzle must have exactly one solution"),
    FIRST_OPTION,
    SBENCH_TEXT_OPTION("grids", "",
                       "a file of full grids, one a line, to dig in turn; `first` then has no say"),
    SBENCH_END_OF_OPTIONS,
};

typedef struct generator {
    geometry shape;
    dig_rule rule;
    grid_file given; /* empty if the grids are to be fresh */
    uint64_t seed;
    uint8_t first;
} generator;

/* A lower bound on the clues of a unique puzzle. Exhaustive searches have found it for some sizes.
 * For the others, all digits but one must appear. */
static unsigned fewest_unique_clues(unsigned side) {
    static const unsigned proven[SBENCH_MAX_SIDE + 1] = {[4] = 4, [6] = 8, [9] = 17};
    return proven[side] ? proven[side] : side - 1;
}

/* Narrows the bounds to what the rule allows. False, with a message, if that leaves nothing. */
static bool read_bounds(const sbench_setup *setup, dig_rule *rule) {
    const unsigned side = rule->shape->side;
    const unsigned low = (unsigned)setup->option_numbers[OPTION_MIN_HOLES];
    const unsigned high = (unsigned)setup->option_numbers[OPTION_MAX_HOLES];
    const bool unique = setup->option_numbers[OPTION_UNIQUE];
    const unsigned fewest = DIG_BOX_HOLES * side;
    const unsigned most = rule->shape->cells - (unique ? fewest_unique_clues(side) : 1);
    rule->min_holes = low > fewest ? low : fewest;
    rule->max_holes = high < most ? high : most;
    if (low > high) {
        snprintf(setup->message, SBENCH_MESSAGE_SIZE, "min_holes = %u is more than max_holes = %u",
                 low, high);
    } else if (high < fewest) {
        snprintf(setup->message, SBENCH_MESSAGE_SIZE,
                 "max_holes = %u cannot be kept: two holes in every box make %u", high, fewest);
    } else if (low > most) {
        snprintf(setup->message, SBENCH_MESSAGE_SIZE,
                 "min_holes = %u cannot be reached: a %ux%u puzzle %s has at most %u holes", low,
                 side, side, unique ? "with a unique solution" : "that keeps its first cell", most);
    }
    return rule->min_holes <= rule->max_holes;
}

static sbench_status prepare(generator *self, const sbench_setup *setup) {
    const char *path = setup->option_texts[OPTION_GRIDS];
    const bool unique = setup->option_numbers[OPTION_UNIQUE];
    geometry_init(&self->shape, setup->box_width, setup->box_height);
    self->rule.shape = &self->shape;
    self->seed = setup->seed;
    self->first = *path ? 0 : (uint8_t)setup->option_numbers[OPTION_FIRST];
    if (!first_fits(setup, self->first) || !read_bounds(setup, &self->rule)) {
        return SBENCH_REFUSED;
    }
    if (unique) {
        self->rule.solver =
            search_open(setup->box_width, setup->box_height, SEARCH_FEWEST_CANDIDATES);
        if (!self->rule.solver) {
            return sbench_fail(setup->message, SBENCH_FAILED, "out of memory");
        }
        if (self->shape.side > MINIMIZER_MAX_SIDE) {
            search_set_patience(self->rule.solver, LARGE_BOARD_PATIENCE);
        }
    }
    return *path ? grid_file_read(&self->given, &self->shape, path, setup->message) : SBENCH_OK;
}

static void destroy(void *state) {
    generator *self = state;
    search_close(self->rule.solver);
    free(self->given.grids);
    free(self);
}

static sbench_status create(const sbench_setup *setup, sbench_instance *instance) {
    generator *self = calloc(1, sizeof *self);
    if (!self) {
        return sbench_fail(setup->message, SBENCH_FAILED, "out of memory");
    }
    const sbench_status status = prepare(self, setup);
    if (status != SBENCH_OK) {
        destroy(self);
        return status;
    }
    instance->state = self;
    instance->claims = SBENCH_CLAIM_FIRST_GIVEN | (self->rule.solver ? SBENCH_CLAIM_UNIQUE : 0);
    instance->first_cell = self->first;
    instance->min_holes = self->rule.min_holes;
    instance->max_holes = self->rule.max_holes;
    instance->min_box_holes = DIG_BOX_HOLES;
    return SBENCH_OK;
}

static void write_grid(const generator *self, uint64_t number, prng *random, uint8_t *grid) {
    const unsigned cells = self->shape.cells;
    if (self->given.count > 0) {
        memcpy(grid, self->given.grids + number % self->given.count * cells, cells);
    } else {
        grid_fill(&self->shape, random, grid);
        first_impose(grid, cells, self->first);
    }
}

static sbench_status generate(void *state, const sbench_generate_batch *batch) {
    const generator *self = state;
    uint8_t *board = batch->boards;
    for (uint32_t i = 0; i < batch->count; i++, board += self->shape.cells) {
        prng random = prng_for(self->seed, batch->first + i);
        write_grid(self, batch->first + i, &random, board);
        if (!dig(&self->rule, &random, board, batch->counters)) {
            snprintf(batch->message, SBENCH_MESSAGE_SIZE,
                     "cannot find a unique puzzle with %u or more holes in reasonable time; lower "
                     "min_holes, or set unique = no",
                     self->rule.min_holes);
            return SBENCH_REFUSED;
        }
    }
    return SBENCH_OK;
}

const sbench_plugin *sbench_plugin_v1(void) {
    static const sbench_plugin plugin = {
        .size = sizeof plugin,
        .capabilities = SBENCH_CAN_SEEK,
        .name = "holes",
        .description = "Puzzles with two holes in every box and more at random, unique on request",
        .min_side = 4,
        .max_side = SBENCH_MAX_SIDE,
        .generate = generate,
        .create = create,
        .destroy = destroy,
        .options = options,
        .counters = dig_counter_names,
    };
    return &plugin;
}
