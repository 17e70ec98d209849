/* Minimal 9x9 puzzles that take many guesses. The method is in climb.c. */
#include "generators/hard/climb.h"

#include <stdlib.h>

enum { OPTION_STEPS, OPTION_SCRAMBLES };

static const sbench_option options[] = {
    SBENCH_INT_OPTION("steps", "50", 0, 1000000,
                      "attempts to trade a clue for a harder one; time grows in proportion"),
    SBENCH_INT_OPTION("scrambles", "6", 1, 1000, "forms of a puzzle that its score is taken over"),
    SBENCH_END_OF_OPTIONS,
};

typedef struct hardener {
    carver *source;
    climber *walker;
} hardener;

static void destroy(void *state) {
    hardener *maker = state;
    if (maker) {
        carver_close(maker->source);
        climb_close(maker->walker);
        free(maker);
    }
}

static sbench_status create(const sbench_setup *setup, sbench_instance *instance) {
    if (setup->box_width != 3) {
        return sbench_fail(setup->message, SBENCH_UNSUPPORTED, "the boxes must be 3x3");
    }
    hardener *maker = malloc(sizeof *maker);
    if (maker) {
        maker->source = carver_open(setup, SBENCH_SYMMETRY_NONE);
        maker->walker = climb_open((uint32_t)setup->option_numbers[OPTION_STEPS],
                                   (uint32_t)setup->option_numbers[OPTION_SCRAMBLES]);
    }
    if (!maker || !maker->source || !maker->walker) {
        destroy(maker);
        return sbench_fail(setup->message, SBENCH_FAILED, "out of memory");
    }
    instance->state = maker;
    instance->claims = SBENCH_CLAIM_UNIQUE | SBENCH_CLAIM_MINIMAL;
    return SBENCH_OK;
}

static bool harden(void *walker, const carved *board) {
    climb(walker, board);
    return true;
}

static sbench_status generate(void *state, const sbench_generate_batch *batch) {
    hardener *maker = state;
    carver_generate(maker->source, batch, harden, maker->walker);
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
        .counters = carver_counter_names,
    };
    return &plugin;
}
