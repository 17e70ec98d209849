/* The search of pencilmark puzzles as compiled for one instruction set. */
#pragma once

#include <stdlib.h>
#include <string.h>

#include <sbench/pencilmarks.h>

#include "solvers/lanes/engine.h"

typedef struct pencilmark_kernel {
    size_t workspace_size; /* a multiple of its alignment, which is 64 */

    void (*solve)(void *workspace, const sbench_solve_batch *batch, const uint16_t *candidates);
} pencilmark_kernel;

extern const pencilmark_kernel pencilmark_kernel_avx512;
extern const pencilmark_kernel pencilmark_kernel_avx2;
extern const pencilmark_kernel pencilmark_kernel_portable;

/* The kernel of the same instruction set as the engine. */
static inline const pencilmark_kernel *pencilmark_kernel_of(const lanes_engine *engine) {
    const pencilmark_kernel *const kernels[] = {
#ifdef LANES_X86
        [LANES_AVX512] = &pencilmark_kernel_avx512,
        [LANES_AVX2] = &pencilmark_kernel_avx2,
#endif
        [LANES_PORTABLE] = &pencilmark_kernel_portable,
    };
    return kernels[lanes_variant_of(engine)];
}

/* NULL when memory runs out. It is released with free. */
static inline void *pencilmark_workspace_new(const pencilmark_kernel *kernel) {
    void *workspace = aligned_alloc(64, kernel->workspace_size);
    return workspace ? memset(workspace, 0, kernel->workspace_size) : NULL;
}
