/* Checking a grid against the rules and against its puzzle. Any bytes are safe input. */
#pragma once

#include "sudoku/geometry.h"

/* Whether `grid` is complete and breaks no rule. */
bool verify_grid(geometry shape, const uint8_t *grid);

/* Whether it also keeps to the givens or candidates of `puzzle`. This runs on every timed answer,
 * so it is fast. */
bool verify_solution(geometry shape, const uint8_t *puzzle, const uint8_t *grid);

/* What is wrong with a grid, for people. */
typedef struct flaw {
    char reason[800];
    uint32_t cells[2]; /* the offending cells */
    uint32_t cell_count;
} flaw;

/* Sets the reason, without offending cells. */
PRINTF_LIKE(2) void flaw_set(flaw *found, const char *format, ...);

/* Finds the first flaw of a supposed solution; false if it has none. `puzzle` may be NULL. */
bool verify_find_flaw(geometry shape, const uint8_t *puzzle, const uint8_t *grid, flaw *found);

/* Finds two equal values in a row, column or box; blanks are fine, and so are cells with several
 * candidates. False if there are none. */
bool verify_find_conflict(geometry shape, const uint8_t *board, flaw *found);
bool verify_has_conflict(geometry shape, const uint8_t *board);
