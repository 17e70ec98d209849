/* Random digits, random orders of cells, random full grids and random scrambles of a board. */
#pragma once

#include "common/geometry.h"
#include "generators/shared/random.h"

/* One digit of a set that is not empty, each as likely as the others. */
static inline uint8_t grid_random_digit(digit_set set, prng *random) {
    for (uint32_t skip = prng_below(random, digits_count(set)); skip > 0; skip--) {
        set = digits_without_lowest(set);
    }
    return digits_lowest(set);
}

/* Writes a full grid, found by random backtracking, or beyond 16x16 by matchings. Every grid can
 * come out, though not all with exactly the same chance. */
void grid_fill(const geometry *shape, prng *random, uint8_t *grid);

/* Writes an equivalent board. It renames the digits, and reorders bands, stacks and the lines
 * within them. If the boxes are square, it also transposes the board half of the time. */
void grid_scramble(const geometry *shape, prng *random, const uint8_t *board, uint8_t *scrambled);

/* Lists the cells of a board that hold a clue, or else those that are blank, in random order.
 * Returns how many there are. */
uint32_t grid_shuffled_cells(const geometry *shape, prng *random, const uint8_t *board, bool clues,
                             uint16_t *cells);
