/* The search of pencilmark puzzles as compiled for one instruction set. */
#pragma once

#include <sbench/pencilmarks.h>

typedef struct pencilmark_kernel {
    size_t workspace_size; /* a multiple of its alignment, which is 64 */

    /* The workspace must be zeroed before the first call. */
    void (*solve)(void *workspace, const sbench_solve_batch *batch, const uint16_t *candidates);
} pencilmark_kernel;

extern const pencilmark_kernel pencilmark_kernel_avx512;
extern const pencilmark_kernel pencilmark_kernel_avx2;
extern const pencilmark_kernel pencilmark_kernel_portable;
