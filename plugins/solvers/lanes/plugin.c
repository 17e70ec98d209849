/* The lanes engine behind the plugin ABI. */
#include <sbench/plugin.h>

#include "solvers/lanes/engine.h"

enum { OPTION_VARIANT };

static const sbench_option options[] = {
    /* The choices are in the order of lanes_variant. */
    SBENCH_CHOICE_OPTION("variant", "auto", "auto|avx512|avx2|portable",
                         "the instruction set; auto takes the best that the CPU has"),
    SBENCH_END_OF_OPTIONS,
};

static sbench_status create(const sbench_setup *setup, sbench_instance *instance) {
    if (setup->box_width != 3 || setup->box_height != 3) {
        return sbench_fail(setup->message, SBENCH_UNSUPPORTED, "only boxes of 3x3 cells");
    }
    const lanes_variant variant = (lanes_variant)setup->option_numbers[OPTION_VARIANT];
    if (!lanes_supports(variant)) {
        return sbench_fail(setup->message, SBENCH_UNSUPPORTED,
                           variant == LANES_AVX512 ? "this CPU lacks AVX-512; use variant = auto"
                                                   : "this CPU lacks AVX2; use variant = auto");
    }
    lanes_engine *engine = lanes_open(variant);
    if (!engine) {
        return sbench_fail(setup->message, SBENCH_FAILED, "out of memory");
    }
    instance->state = engine;
    instance->variant = lanes_variant_name(engine);
    return SBENCH_OK;
}

static sbench_status solve(void *state, const sbench_solve_batch *batch) {
    lanes_solve(state, batch);
    return SBENCH_OK;
}

static void destroy(void *state) {
    lanes_close(state);
}

const sbench_plugin *sbench_plugin_v1(void) {
    static const char *const counters[] = {"guesses", NULL};
    static const sbench_plugin plugin = {
        .size = sizeof(sbench_plugin),
        .name = "lanes",
        .description = "SIMD search with one puzzle in each vector lane",
        .min_side = 9,
        .max_side = 9,
        .solve = solve,
        .create = create,
        .destroy = destroy,
        .options = options,
        .counters = counters,
    };
    return &plugin;
}
