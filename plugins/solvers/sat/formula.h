/* A puzzle as clauses for CaDiCaL, and counting the solutions of those. */
#pragma once

#include "common/geometry.h"

typedef struct formula formula;

/* With `check_proof`, CaDiCaL's own checker confirms each clause that it learns, and aborts the
 * process if one does not follow. NULL when memory runs out. */
formula *formula_open(const geometry *shape, bool check_proof);
void formula_close(formula *self);

/* Starts on a puzzle: any sets of candidates, one for each cell. Nothing of the last one stays. */
void formula_load(formula *self, const digit_set *candidates);

/* Returns min(solutions, limit), and writes the first solution when it finds that. A further call
 * with a higher limit goes on from there. */
uint64_t formula_count(formula *self, uint64_t limit, uint8_t *solution);
