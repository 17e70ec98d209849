/* Reads the regular bulk of a large file without cutting it into tokens. It takes only what the
 * general rules would read the same way, and stops at anything else. The text must end in a NUL. */
#pragma once

#include "sudoku/geometry.h"

/* The form of the last record, which the next lines are expected to share. */
typedef struct line_pattern {
    bool usable;       /* false if the next line needs the general rules */
    bool extras;       /* short fields beside the boards can be skipped: none is a count */
    bool full;         /* the boards have no blanks, so none solves its neighbour */
    char separator[4]; /* between the puzzle and its solution; empty if there is none */
} line_pattern;

/* Reads one-line puzzles from text that ends in a NUL. Returns how many; *used is their bytes. */
uint32_t fast_path_lines(const line_pattern *pattern, geometry shape, const char *text, size_t size,
                         uint32_t most, uint8_t *puzzles, size_t *used);

/* Reads a grid of digits with single spaces or none, from such text. Returns its bytes, or 0. */
enum { FAST_GRID_CELLS = 81 }; /* at most */
size_t fast_path_grid(geometry shape, const char *text, size_t size, uint8_t *puzzle);
