/* Boards for tests, made without any solver. */
#pragma once

#include "sudoku/geometry.h"

#include <criterion/criterion.h>

/* A valid grid: each row is the first, shifted. */
static inline void pattern_grid(geometry shape, uint8_t *grid) {
    for (uint32_t cell = 0; cell < shape.cells; cell++) {
        const uint32_t row = cell / shape.side;
        grid[cell] =
            (uint8_t)((row * shape.box_width + row / shape.box_height + cell) % shape.side + 1);
    }
}

/* A 4x4 board from its 16 characters. */
typedef struct small_board {
    uint8_t cells[16];
} small_board;

static inline small_board small_board_of(const char *text) {
    small_board board = {{0}};
    cr_assert(board_from_text(geometry_of(2, 2), text, board.cells), "%s", text);
    return board;
}

/* From 2x2 on, this visits every box and then gives a side beyond MAX_SIDE. */
static inline geometry next_geometry(geometry shape) {
    return shape.side + shape.box_height <= MAX_SIDE
               ? geometry_of(shape.box_width + 1, shape.box_height)
               : geometry_of(2, shape.box_height + 1);
}
