/* The exercise's rule for turning a full grid into a puzzle: two holes in every box, then more at
 * random, and never the top-left cell. */
#pragma once

#include "generators/shared/removal.h"
#include "solvers/bitmask/search.h"

enum { DIG_BOX_HOLES = 2 };

enum { DIG_SOLVER_CALLS, DIG_RETRIES };
static const char *const dig_counter_names[] = {"solver_calls", "retries", NULL};

typedef struct dig_rule {
    const geometry *shape;
    unsigned min_holes; /* at least DIG_BOX_HOLES for each box */
    unsigned max_holes; /* less than the number of cells */
    search *solver;     /* keeps the solution unique; NULL if it need not be */
} dig_rule;

/* Digs `board`, a full grid, in place. False if, after a bounded effort, no unique puzzle that
 * keeps the rule has turned up. */
bool dig(const dig_rule *rule, prng *random, uint8_t *board, uint64_t *counters);
