/* Picks the kernel for this CPU. Compiled without special flags, since it runs on every CPU. */
#include "solvers/lanes/engine.h"

#include <stdlib.h>
#include <string.h>

#include "solvers/lanes/kernel.h"

struct lanes_engine {
    lanes_variant variant;
    const lanes_kernel *kernel;
    void *workspace;
};

/* NULL if the CPU cannot run it. These checks mirror the compiler flags in CMakeLists.txt. */
static const lanes_kernel *kernel_for(lanes_variant variant) {
#ifdef LANES_X86
    const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                      __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
    const bool avx512 = avx2 && __builtin_cpu_supports("avx512f") &&
                        __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl");
    if (variant == LANES_AVX512 && avx512) {
        return &lanes_kernel_avx512;
    }
    if (variant == LANES_AVX2 && avx2) {
        return &lanes_kernel_avx2;
    }
#endif
    return variant == LANES_PORTABLE ? &lanes_kernel_portable : NULL;
}

bool lanes_supports(lanes_variant variant) {
    return variant == LANES_AUTO || kernel_for(variant);
}

lanes_engine *lanes_open(lanes_variant variant) {
    if (variant == LANES_AUTO) {
        variant = kernel_for(LANES_AVX512) ? LANES_AVX512
                  : kernel_for(LANES_AVX2) ? LANES_AVX2
                                           : LANES_PORTABLE;
    }
    const lanes_kernel *kernel = kernel_for(variant);
    if (!kernel) {
        return NULL;
    }
    lanes_engine *engine = malloc(sizeof *engine);
    void *workspace = aligned_alloc(LANES_ALIGNMENT, kernel->workspace_size);
    if (!engine || !workspace) {
        free(engine);
        free(workspace);
        return NULL;
    }
    /* Idle lanes compute on whatever is there, and page faults belong outside a timed call. */
    memset(workspace, 0, kernel->workspace_size);
    *engine = (lanes_engine){.variant = variant, .kernel = kernel, .workspace = workspace};
    return engine;
}

lanes_variant lanes_variant_of(const lanes_engine *engine) {
    return engine->variant;
}

const char *lanes_variant_name(const lanes_engine *engine) {
    static const char *const names[] = {
        [LANES_AVX512] = "avx512", [LANES_AVX2] = "avx2", [LANES_PORTABLE] = "portable"};
    return names[engine->variant];
}

void lanes_solve(lanes_engine *engine, const sbench_solve_batch *batch) {
    engine->kernel->solve(engine->workspace, batch);
}

void lanes_close(lanes_engine *engine) {
    if (engine) {
        free(engine->workspace);
        free(engine);
    }
}
