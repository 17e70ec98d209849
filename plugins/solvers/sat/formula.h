/* A puzzle as clauses for CaDiCaL, and counting the solutions of those. */
#pragma once

#include "common/geometry.h"

typedef struct formula formula;

/* With `check_proof`, CaDiCaL's own checker confirms each clause that it learns, and aborts the
 * process if one does not follow. NULL when memory runs out. */
formula *formula_open(const geometry *shape, bool check_proof);
void formula_close(formula *self);

/* Returns min(solutions, limit) for any sets of candidates, one for each cell, and writes the first
 * solution if there is one. The answer depends on those sets alone. */
uint64_t formula_count(formula *self, const digit_set *candidates, uint64_t limit,
                       uint8_t *solution);
