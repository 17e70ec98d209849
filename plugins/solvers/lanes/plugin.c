/* The lanes engine behind the plugin ABI. */
#include <stdlib.h>

#include <sbench/plugin.h>

#include "solvers/lanes/engine.h"
#include "solvers/lanes/pencilmarks/kernel.h"

typedef struct solver {
    lanes_engine *engine;
    void *pencilmark_workspace; /* NULL until the first such call, since it is large */
} solver;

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
    solver *self = malloc(sizeof *self);
    lanes_engine *engine = self ? lanes_open(variant) : NULL;
    if (!engine) {
        free(self);
        return sbench_fail(setup->message, SBENCH_FAILED, "out of memory");
    }
    *self = (solver){.engine = engine};
    instance->state = self;
    instance->variant = lanes_variant_name(engine);
    return SBENCH_OK;
}

static sbench_status solve(void *state, const sbench_solve_batch *batch) {
    const solver *self = state;
    lanes_solve(self->engine, batch);
    return SBENCH_OK;
}

static sbench_status solve_pencilmarks(void *state, const sbench_solve_batch *batch,
                                       const uint16_t *candidates) {
    solver *self = state;
    const pencilmark_kernel *kernel = pencilmark_kernel_of(self->engine);
    if (!self->pencilmark_workspace) {
        self->pencilmark_workspace = pencilmark_workspace_new(kernel);
        if (!self->pencilmark_workspace) {
            return sbench_fail(batch->message, SBENCH_FAILED, "out of memory");
        }
    }
    kernel->solve(self->pencilmark_workspace, batch, candidates);
    return SBENCH_OK;
}

static const void *extension(const char *name) {
    static const sbench_pencilmarks offered = {.size = sizeof offered, .solve = solve_pencilmarks};
    return sbench_offer_pencilmarks(name, &offered);
}

static void destroy(void *state) {
    solver *self = state;
    lanes_close(self->engine);
    free(self->pencilmark_workspace);
    free(self);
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
        .extension = extension,
    };
    return &plugin;
}
