/* Minimal puzzles, changed to be easy, to have several solutions, or to have none. Each claim
 * follows from the puzzle having been minimal, so no change needs a solver to confirm it. */
#include "generators/shared/grid.h"
#include "generators/shared/minimizer.h"

#include <stdio.h>
#include <stdlib.h>

enum { OPTION_MAKE, OPTION_CLUES, OPTION_REMOVE };
enum { MAKE_EASY, MAKE_SEVERAL, MAKE_UNSOLVABLE };

static const sbench_option options[] = {
    SBENCH_CHOICE_OPTION("make", "easy", "easy|several|unsolvable",
                         "what to turn each minimal puzzle into"),
    SBENCH_INT_OPTION("clues", "36", 1, SBENCH_MAX_CELLS,
                      "for easy: put clues back until there are at least this many"),
    SBENCH_INT_OPTION("remove", "2", 1, SBENCH_MAX_CELLS,
                      "for several: take away this many clues, or all if there are fewer"),
    SBENCH_END_OF_OPTIONS,
};

typedef struct generator {
    minimizer *source;
    minimizer_finish *change;
    uint32_t clues;
    uint32_t remove;
} generator;

/* Clues that are taken from the solution keep it the only solution. */
static bool add_clues(void *context, const minimal_puzzle *board) {
    const generator *self = context;
    uint16_t blanks[SBENCH_MAX_CELLS];
    uint32_t left = grid_shuffled_cells(board->shape, board->random, board->puzzle, false, blanks);
    while (left > board->shape->cells - self->clues) {
        const unsigned cell = blanks[--left];
        board->puzzle[cell] = board->solution[cell];
    }
    return true;
}

/* The puzzle is minimal, so removing any clue gives it a second solution. */
static bool remove_clues(void *context, const minimal_puzzle *board) {
    const generator *self = context;
    uint16_t clues[SBENCH_MAX_CELLS];
    const uint32_t count =
        grid_shuffled_cells(board->shape, board->random, board->puzzle, true, clues);
    for (uint32_t i = 0; i < count && i < self->remove; i++) {
        board->puzzle[clues[i]] = 0;
    }
    return true;
}

/* Adds a clue that conflicts with no other clue, but rules out the only solution. */
static bool add_wrong_clue(void *context, const minimal_puzzle *board) {
    (void)context;
    const geometry *shape = board->shape;
    digit_set used[MAX_UNITS];
    geometry_used_digits(shape, board->puzzle, used);
    uint16_t blanks[SBENCH_MAX_CELLS];
    const uint32_t count = grid_shuffled_cells(shape, board->random, board->puzzle, false, blanks);
    for (uint32_t i = 0; i < count; i++) {
        const unsigned cell = blanks[i];
        const digit_set wrong =
            geometry_candidates(shape, used, cell) & ~digits_of(board->solution[cell]);
        if (wrong != 0) {
            board->puzzle[cell] = grid_random_digit(wrong, board->random);
            return true;
        }
    }
    return false;
}

static const struct {
    minimizer_finish *change;
    uint32_t claims;
} recipes[] = {
    [MAKE_EASY] = {add_clues, SBENCH_CLAIM_UNIQUE},
    [MAKE_SEVERAL] = {remove_clues, SBENCH_CLAIM_SEVERAL},
    [MAKE_UNSOLVABLE] = {add_wrong_clue, SBENCH_CLAIM_UNSOLVABLE},
};

static sbench_status refuse(char *message, const char *option, uint32_t value, uint32_t side) {
    snprintf(message, SBENCH_MESSAGE_SIZE,
             "%s = %u is too many: a %ux%u puzzle has at most %u clues", option, value, side, side,
             side * side - 1);
    return SBENCH_REFUSED;
}

static void destroy(void *state) {
    generator *self = state;
    minimizer_close(self->source);
    free(self);
}

static sbench_status create(const sbench_setup *setup, sbench_instance *instance) {
    const int64_t make = setup->option_numbers[OPTION_MAKE];
    const uint32_t clues = (uint32_t)setup->option_numbers[OPTION_CLUES];
    const uint32_t removals = (uint32_t)setup->option_numbers[OPTION_REMOVE];
    const uint32_t side = setup->box_width * setup->box_height;
    if (make == MAKE_EASY && clues >= side * side) {
        return refuse(setup->message, "clues", clues, side);
    }
    if (make == MAKE_SEVERAL && removals >= side * side) {
        return refuse(setup->message, "remove", removals, side);
    }
    generator *self = malloc(sizeof *self);
    minimizer *source = self ? minimizer_open(setup, SBENCH_SYMMETRY_NONE) : NULL;
    if (!source) {
        free(self);
        return sbench_fail(setup->message, SBENCH_FAILED, "out of memory");
    }
    *self = (generator){source, recipes[make].change, clues, removals};
    instance->state = self;
    instance->claims = recipes[make].claims;
    instance->max_holes = make == MAKE_EASY ? side * side - clues : 0;
    return SBENCH_OK;
}

static sbench_status generate(void *state, const sbench_generate_batch *batch) {
    generator *self = state;
    minimizer_generate(self->source, batch, self->change, self);
    return SBENCH_OK;
}

const sbench_plugin *sbench_plugin_v1(void) {
    static const sbench_plugin plugin = {
        .size = sizeof plugin,
        .capabilities = SBENCH_CAN_SEEK,
        .name = "altered",
        .description = "Minimal puzzles changed to be easy, to have several solutions, or none",
        .min_side = 4,
        .max_side = MINIMIZER_MAX_SIDE,
        .generate = generate,
        .create = create,
        .destroy = destroy,
        .options = options,
        .counters = minimizer_counter_names,
    };
    return &plugin;
}
