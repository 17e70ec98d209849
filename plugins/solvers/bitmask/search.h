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

/* Has each later search give up after so many dead ends, and as many again for each solution that
 * it has found. Its count is then SBENCH_GAVE_UP, and search_can_avoid is true. With 0, it gives up
 * at the first guess. */
void search_set_patience(search *solver, uint64_t dead_ends);

/* After a search that gave up: each cell's candidates, with the singles applied and no guess. */
const uint32_t *search_first_position(const search *solver);

/* Returns min(solutions, limit), and writes the first solution if there is one. Adds to
 * `counters`, which are those of common/effort.h. */
uint64_t search_solve(search *solver, const uint8_t *puzzle, uint64_t limit, uint8_t *solution,
                      uint64_t *counters);

/* The same for a pencilmark puzzle: a mask of candidates for each cell of a side up to 16. */
uint64_t search_solve_candidates(search *solver, const uint16_t *candidates, uint64_t limit,
                                 uint8_t *solution, uint64_t *counters);

/* Whether the puzzle has a solution in which the blank `cell` does not hold `digit`. */
bool search_can_avoid(search *solver, const uint8_t *puzzle, unsigned cell, unsigned digit);
