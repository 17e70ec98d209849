/* Short cuts for the bulk of a large file, straight from its text. Each takes only what the general
 * rules would read the same way, and stops at anything else. The text must end in a NUL. */
#ifndef DATASET_TEXT_FAST_PATH_H
#define DATASET_TEXT_FAST_PATH_H

#include "sudoku/geometry.h"

/* What the last record looked like. */
typedef struct line_pattern {
    bool usable;       /* false if the next line needs the general rules */
    bool extras;       /* short fields around the boards need no look, as none can be a count */
    char separator[4]; /* between the puzzle and its solution; empty if there is none */
} line_pattern;

/* Reads whole lines, each one puzzle. Returns their number, and sets *used to their bytes. */
uint32_t fast_path_lines(const line_pattern *pattern, geometry shape, const char *text, size_t size,
                         uint32_t most, uint8_t *puzzles, size_t *used);

/* Reads a 9x9 grid of digits with single spaces. Returns its bytes, or 0. */
size_t fast_path_grid(const char *text, size_t size, uint8_t puzzle[81]);

#endif
