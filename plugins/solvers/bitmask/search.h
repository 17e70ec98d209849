/* Depth-first search on bit masks of candidates, with naked and hidden singles, for any geometry.
 * Its answers and counters depend on the puzzle alone. */
#pragma once

#include <sbench/plugin.h>

#include <stdbool.h>

/* Which open cell to branch on. */
typedef enum search_order { SEARCH_FEWEST_CANDIDATES, SEARCH_FIRST_OPEN } search_order;

typedef struct search search;

/* NULL when memory runs out. */
search *search_open(unsigned box_width, unsigned box_height, search_order order);
void search_close(search *solver);

/* Returns min(solutions, limit), and writes the first solution if there is one. Adds to
 * `counters`, which are those of common/effort.h. */
uint64_t search_solve(search *solver, const uint8_t *puzzle, uint64_t limit, uint8_t *solution,
                      uint64_t *counters);

/* Whether the puzzle has a solution in which the blank `cell` does not hold `digit`. */
bool search_can_avoid(search *solver, const uint8_t *puzzle, unsigned cell, unsigned digit);
