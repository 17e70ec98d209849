/* The search as compiled for one instruction set. search.c defines one of these in each build. */
#pragma once

#include <sbench/plugin.h>

#define LANES_ALIGNMENT 64

typedef struct lanes_kernel {
    size_t workspace_size; /* a multiple of LANES_ALIGNMENT */

    /* The workspace is aligned to LANES_ALIGNMENT. What it holds has no effect on the answers. */
    void (*solve)(void *workspace, const sbench_solve_batch *batch);
} lanes_kernel;

extern const lanes_kernel lanes_kernel_avx512;
extern const lanes_kernel lanes_kernel_avx2;
extern const lanes_kernel lanes_kernel_portable;
