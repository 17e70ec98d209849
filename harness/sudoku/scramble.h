/* Equivalent puzzles: digits relabelled, bands, stacks, rows and columns reordered, and the board
 * perhaps transposed. None of that changes the number of solutions. */
#pragma once

#include "base/random.h"
#include "sudoku/geometry.h"

typedef struct scramble {
    uint32_t cells;
    bool pencilmarks;
    uint16_t source[MAX_CELLS]; /* the cell that each cell is taken from */
    uint8_t digit[MAX_SIDE + 1];
    uint8_t picks[3][6][32]; /* `source` as byte shuffles, where sudoku/fast.h applies */
} scramble;

void scramble_draw(scramble *change, geometry shape, rng *random);

/* `from` holds values of its geometry only, and does not overlap `to`. */
void scramble_apply(const scramble *change, const uint8_t *from, uint8_t *to);
