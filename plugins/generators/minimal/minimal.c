/* Random puzzles with one solution and no spare clue. The method is in shared/removal.h. */
#include "common/difficulty.h"
#include "generators/minimal/pencilmarks.h"
#include "generators/shared/minimizer.h"

#include <stdio.h>
#include <stdlib.h>

enum { OPTION_SYMMETRY, OPTION_DIFFICULTY, OPTION_PENCILMARKS };

static const sbench_option options[] = {
    /* The choices are in the order of SBENCH_SYMMETRY_*. */
    SBENCH_CHOICE_OPTION("symmetry", "none", "none|rotate180|rotate90|mirror|flip|diagonal",
                         "the symmetry of the pattern of clues"),
    SBENCH_CHOICE_OPTION("difficulty", "any", DIFFICULTY_CHOICES "|any",
                         "the class of the puzzles, as sbench rate gives it"),
    SBENCH_BOOL_OPTION(SBENCH_PENCILMARKS_OPTION, "no",
                       "9x9 puzzles whose clues are candidates that are ruled out"),
    SBENCH_END_OF_OPTIONS,
};

typedef struct generator {
    minimizer *minimizer;
    rater *rater; /* NULL if any difficulty will do */
    difficulty wanted;
    pencilmark_maker *pencilmarks; /* if set, nothing else is */
} generator;

/* Puzzles of other classes are thrown away. At other sides than these, a class comes up in fewer
 * than one puzzle in some hundreds, or never. */
static const struct sides {
    unsigned least, most;
} sides_of[DIFFICULTY_COUNT] = {{4, 10}, {6, 12}, {6, 14}, {6, MINIMIZER_MAX_SIDE}};

static void destroy(void *state) {
    generator *self = state;
    if (self) {
        minimizer_close(self->minimizer);
        rater_close(self->rater);
        pencilmark_maker_close(self->pencilmarks);
        free(self);
    }
}

static sbench_status create_for_pencilmarks(const sbench_setup *setup, sbench_instance *instance) {
    if (setup->box_width != 3 || setup->box_height != 3) {
        return sbench_fail(setup->message, SBENCH_REFUSED, "pencilmarks=yes takes only 9x9 boards");
    }
    if (setup->option_numbers[OPTION_SYMMETRY] != SBENCH_SYMMETRY_NONE ||
        setup->option_numbers[OPTION_DIFFICULTY] != DIFFICULTY_COUNT) {
        return sbench_fail(setup->message, SBENCH_REFUSED,
                           "symmetry and difficulty are about givens, so they do not go with "
                           "pencilmarks=yes");
    }
    generator *self = malloc(sizeof *self);
    pencilmark_maker *maker = self ? pencilmark_maker_open(setup->seed) : NULL;
    if (!maker) {
        free(self);
        return sbench_fail(setup->message, SBENCH_FAILED, "out of memory");
    }
    *self = (generator){.pencilmarks = maker};
    instance->claims = SBENCH_CLAIM_UNIQUE | SBENCH_CLAIM_MINIMAL;
    instance->state = self;
    return SBENCH_OK;
}

static sbench_status create(const sbench_setup *setup, sbench_instance *instance) {
    if (setup->option_numbers[OPTION_PENCILMARKS]) {
        return create_for_pencilmarks(setup, instance);
    }
    const difficulty wanted = (difficulty)setup->option_numbers[OPTION_DIFFICULTY];
    const bool rated = wanted != DIFFICULTY_COUNT;
    const unsigned side = setup->box_width * setup->box_height;
    if (rated && (side < sides_of[wanted].least || side > sides_of[wanted].most)) {
        char why[200];
        snprintf(why, sizeof why,
                 "difficulty=%s takes sides from %u to %u: such minimal puzzles are too rare at "
                 "%ux%u, or do not exist",
                 difficulty_names[wanted], sides_of[wanted].least, sides_of[wanted].most, side,
                 side);
        return sbench_fail(setup->message, SBENCH_REFUSED, why);
    }
    instance->claims = SBENCH_CLAIM_UNIQUE | SBENCH_CLAIM_MINIMAL;
    instance->symmetry = (uint32_t)setup->option_numbers[OPTION_SYMMETRY];
    generator *self = malloc(sizeof *self);
    if (self) {
        *self = (generator){minimizer_open(setup, instance->symmetry),
                            rated ? rater_open(setup->box_width, setup->box_height) : NULL, wanted,
                            NULL};
    }
    if (!self || !self->minimizer || (rated && !self->rater)) {
        destroy(self);
        return sbench_fail(setup->message, SBENCH_FAILED, "out of memory");
    }
    instance->state = self;
    return SBENCH_OK;
}

static bool has_wanted_class(void *state, const minimal_puzzle *board) {
    const generator *self = state;
    difficulty rating = DIFFICULTY_COUNT;
    rater_rate(self->rater, board->puzzle, 1, &rating);
    return rating == self->wanted;
}

static sbench_status generate(void *state, const sbench_generate_batch *batch) {
    generator *self = state;
    if (self->pencilmarks) {
        return sbench_fail(batch->message, SBENCH_REFUSED, "pencilmarks=yes needs a newer sbench");
    }
    minimizer_generate(self->minimizer, batch, self->rater ? has_wanted_class : NULL, self);
    return SBENCH_OK;
}

static sbench_status generate_pencilmarks(void *state, const sbench_generate_batch *batch,
                                          uint16_t *candidates) {
    const generator *self = state;
    for (size_t i = 0; i < batch->count; i++) {
        batch->counters[MINIMIZER_SOLVER_CALLS] += pencilmark_maker_make(
            self->pencilmarks, batch->first + i, candidates + i * SBENCH_PENCILMARK_CELLS);
    }
    return SBENCH_OK;
}

static const void *extension(const char *name) {
    static const sbench_pencilmarks offered = {.size = sizeof offered,
                                               .generate = generate_pencilmarks};
    return sbench_offer_pencilmarks(name, &offered);
}

const sbench_plugin *sbench_plugin_v1(void) {
    static const sbench_plugin plugin = {
        .size = sizeof plugin,
        .capabilities = SBENCH_CAN_SEEK,
        .name = "minimal",
        .description = "Random puzzles with one solution and no spare clue",
        .min_side = 4,
        .max_side = MINIMIZER_MAX_SIDE,
        .generate = generate,
        .create = create,
        .destroy = destroy,
        .options = options,
        .counters = minimizer_counter_names,
        .extension = extension,
    };
    return &plugin;
}
