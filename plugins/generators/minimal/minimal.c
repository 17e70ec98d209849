/* Random puzzles with one solution and no spare clue. The method is in shared/removal.h. */
#include "generators/shared/minimizer.h"

enum { OPTION_SYMMETRY };

static const sbench_option options[] = {
    /* The choices are in the order of SBENCH_SYMMETRY_*. */
    SBENCH_CHOICE_OPTION("symmetry", "none", "none|rotate180|rotate90|mirror|flip|diagonal",
                         "the symmetry of the pattern of clues"),
    SBENCH_END_OF_OPTIONS,
};

static sbench_status create(const sbench_setup *setup, sbench_instance *instance) {
    instance->claims = SBENCH_CLAIM_UNIQUE | SBENCH_CLAIM_MINIMAL;
    instance->symmetry = (uint32_t)setup->option_numbers[OPTION_SYMMETRY];
    instance->state = minimizer_open(setup, instance->symmetry);
    return instance->state ? SBENCH_OK
                           : sbench_fail(setup->message, SBENCH_FAILED, "out of memory");
}

static void destroy(void *state) {
    minimizer_close(state);
}

static sbench_status generate(void *state, const sbench_generate_batch *batch) {
    minimizer_generate(state, batch, NULL, NULL);
    return SBENCH_OK;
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
    };
    return &plugin;
}
