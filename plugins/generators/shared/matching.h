/* Random full grids of any size, without backtracking. */
#pragma once

#include "common/geometry.h"
#include "generators/shared/random.h"

/* Beyond this side, backtracking in cell order almost never completes a grid. */
enum { BACKTRACKING_MAX_SIDE = 16 };

/* Every grid can come out, though not all with the same chance. */
void matching_fill(const geometry *shape, prng *random, uint8_t *grid);
