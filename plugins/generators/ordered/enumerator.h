/* Every full grid of a geometry, one after another, in the order of backtracking over the cells
 * with the smallest candidate first. Read as numbers, the grids ascend. */
#pragma once

#include "common/geometry.h"

typedef struct enumerator {
    geometry shape;
    unsigned searched; /* cells above the last two rows */
    bool started;
    unsigned chains;  /* in the last two rows; enumerator.c explains them */
    uint32_t flipped; /* a bit for each chain that is flipped */
    uint32_t chain_columns[SBENCH_MAX_SIDE / 2]; /* a bit for each column of the chain */
    digit_set used[MAX_UNITS];
    digit_set untried[SBENCH_MAX_CELLS];
    uint8_t grid[SBENCH_MAX_CELLS];
} enumerator;

/* `first` is the top-left digit, or 0 for any. */
void enumerator_init(enumerator *self, unsigned box_width, unsigned box_height, unsigned first);

/* Moves `grid` on to the next grid. False after the last, and then not to be called again. */
bool enumerator_next(enumerator *self);
