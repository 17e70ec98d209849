/* The shape of a board, and its one-line text: `.` for blank, then 1-9 and A-P.
 * A board is one byte a cell, row by row: 0 for blank, else 1 to the side. */
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

enum { MIN_SIDE = 4, MAX_SIDE = 25, MAX_CELLS = MAX_SIDE * MAX_SIDE };

typedef struct geometry {
    uint32_t box_width;
    uint32_t box_height;
    uint32_t side;
    uint32_t cells;
} geometry;

geometry geometry_of(uint32_t box_width, uint32_t box_height);

/* The usual boxes for a side: as square as can be, and wider than high. False if it has none. */
bool geometry_for_side(size_t side, geometry *shape);
bool geometry_for_cells(size_t cells, geometry *shape);

/* Reads a box size, "WIDTHxHEIGHT". */
bool geometry_parse(const char *text, geometry *shape, errmsg *error);

static inline uint32_t geometry_box(geometry shape, uint32_t row, uint32_t column) {
    return row / shape.box_height * shape.box_height + column / shape.box_width;
}

/* A valid full grid, whose rows are shifts of the first. */
void board_pattern(geometry shape, uint8_t *grid);

uint32_t board_clues(geometry shape, const uint8_t *board);

/* Writes shape.cells characters and a NUL; a value outside the board's range becomes `?`. */
void board_to_text(geometry shape, const uint8_t *board, char *text);

/* Reads shape.cells characters; `0` is a blank too. False if one is not of this board. */
bool board_from_text(geometry shape, const char *text, uint8_t *board);
