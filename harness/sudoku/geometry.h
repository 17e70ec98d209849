/* The shape of a board, and its one-line text: `.` for blank, then 1-9 and A-P.
 * A board is one byte a cell, row by row: 0 for blank, else 1 to the side.
 *
 * In the geometry of pencilmark puzzles, whatever is called a board or a puzzle is instead as
 * sudoku/pencilmarks.h says. A grid or a solution is one byte a cell in every geometry. */
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

/* MAX_CELLS bytes hold any board, and MAX_LINE characters its text. */
enum { MIN_SIDE = 4, MAX_SIDE = 25, MAX_CELLS = MAX_SIDE * MAX_SIDE };
enum { PENCILMARK_LENGTH = 729, MAX_LINE = PENCILMARK_LENGTH };

typedef struct geometry {
    uint32_t box_width;
    uint32_t box_height;
    uint32_t side;
    uint32_t cells;
    bool pencilmarks;
} geometry;

geometry geometry_of(uint32_t box_width, uint32_t box_height);

static inline geometry geometry_of_pencilmarks(void) {
    return (geometry){3, 3, 9, 81, true};
}

/* The geometry in which a solution of such puzzles is a board. */
static inline geometry geometry_of_grids(geometry shape) {
    shape.pencilmarks = false;
    return shape;
}

/* The bytes of one puzzle, and the characters of its line. */
static inline uint32_t geometry_puzzle_size(geometry shape) {
    return shape.pencilmarks ? 2 * shape.cells : shape.cells;
}

static inline uint32_t geometry_line_length(geometry shape) {
    return shape.pencilmarks ? PENCILMARK_LENGTH : shape.cells;
}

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

/* That grid with its last cell open: the least work that a solver can be given. */
void board_one_hole(geometry shape, uint8_t *puzzle);

/* The givens, or in a pencilmark puzzle the candidates that are ruled out. */
uint32_t board_clues(geometry shape, const uint8_t *board);

/* Writes a line's characters and a NUL; a value outside the board's range becomes `?`. */
void board_to_text(geometry shape, const uint8_t *board, char *text);

/* Reads a line's characters; `0` is a blank too. False if one is not of this board. */
bool board_from_text(geometry shape, const char *text, uint8_t *board);
