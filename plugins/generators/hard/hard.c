/* Minimal 9x9 puzzles that take many guesses. The method is in hill_climb.c. */
#include "generators/hard/hill_climb.h"

#include <stdlib.h>

enum { OPTION_STEPS, OPTION_SCRAMBLES };

static const sbench_option options[] = {
    SBENCH_INT_OPTION("steps", "50", 0, 1000000,
                      "attempts to trade a clue for a harder one; time grows in proportion"),
    SBENCH_INT_OPTION("scrambles", "6", 1, 1000, "forms of a puzzle that its score is taken over"),
    SBENCH_END_OF_OPTIONS,
};

typedef struct generator {
    minimizer *source;
    hill_climber *climber;
} generator;

static void destroy(void *state) {
    generator *self = state;
    if (self) {
        minimizer_close(self->source);
        hill_climb_close(self->climber);
        free(self);
    }
}

static sbench_status create(const sbench_setup *setup, sbench_instance *instance) {
    if (setup->box_width != 3) {
        return sbench_fail(setup->message, SBENCH_UNSUPPORTED, "the boxes must be 3x3");
    }
    generator *self = malloc(sizeof *self);
    if (self) {
        self->source = minimizer_open(setup, SBENCH_SYMMETRY_NONE);
        self->climber = hill_climb_open((uint32_t)setup->option_numbers[OPTION_STEPS],
                                        (uint32_t)setup->option_numbers[OPTION_SCRAMBLES]);
    }
    if (!self || !self->source || !self->climber) {
        destroy(self);
        return sbench_fail(setup->message, SBENCH_FAILED, "out of memory");
    }
    instance->state = self;
    instance->claims = SBENCH_CLAIM_UNIQUE | SBENCH_CLAIM_MINIMAL;
    return SBENCH_OK;
}

static bool harden(void *climber, const minimal_puzzle *board) {
    hill_climb(climber, board);
    return true;
}

static sbench_status generate(void *state, const sbench_generate_batch *batch) {
    generator *self = state;
    minimizer_generate(self->source, batch, harden, self->climber);
    return SBENCH_OK;
}

const sbench_plugin *sbench_plugin_v1(void) {
    static const sbench_plugin plugin = {
        .size = sizeof plugin,
        .capabilities = SBENCH_CAN_SEEK,
        .name = "hard",
        .description = "Minimal puzzles that take many guesses, found by hill climbing",
        .min_side = 9,
        .max_side = 9,
        .generate = generate,
        .create = create,
        .destroy = destroy,
        .options = options,
        .counters = minimizer_counter_names,
    };
    return &plugin;
}
