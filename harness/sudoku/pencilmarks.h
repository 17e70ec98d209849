/* Pencilmark puzzles, which give each cell of a 9x9 board a set of candidates. A puzzle is a
 * 16-bit mask for each cell, as in sbench/pencilmarks.h, but it may lie at any address. Its line of
 * text has nine characters for each cell: each digit if it is a candidate, and otherwise a dot. */
#pragma once

#include "sudoku/geometry.h"

#include <string.h>

enum { PENCILMARK_CELLS = 81, PENCILMARK_SIZE = 2 * PENCILMARK_CELLS, ALL_CANDIDATES = 0x1FF };

/* The mask of one digit; a blank gives the empty one. */
static inline uint32_t pencilmarks_bit(uint32_t digit) {
    return 1U << digit >> 1;
}

static inline uint32_t pencilmarks_get(const uint8_t *puzzle, size_t cell) {
    uint16_t mask = 0;
    memcpy(&mask, puzzle + cell * sizeof mask, sizeof mask);
    return mask;
}

static inline void pencilmarks_set(uint8_t *puzzle, size_t cell, uint32_t candidates) {
    const uint16_t mask = (uint16_t)candidates;
    memcpy(puzzle + cell * sizeof mask, &mask, sizeof mask);
}

/* The same puzzle as a board of givens: a blank has every candidate. */
void pencilmarks_from_givens(const uint8_t *board, uint8_t *puzzle);

/* A board of the cells that have exactly one candidate. */
void pencilmarks_to_givens(const uint8_t *puzzle, uint8_t *board);

/* Whether each cell of the grid holds one of its candidates. Any bytes are safe in the grid. */
bool pencilmarks_allow(const uint8_t *puzzle, const uint8_t *grid);

/* The number of candidates that are ruled out. */
uint32_t pencilmarks_clues(const uint8_t *puzzle);

/* Writes a mask as its digits, such as "149", with a NUL. Returns how many there are. */
size_t pencilmarks_digits(uint32_t candidates, char text[10]);

/* Writes PENCILMARK_LENGTH characters and a NUL. */
void pencilmarks_to_text(const uint8_t *puzzle, char *text);

/* Reads PENCILMARK_LENGTH characters, in which `0` may stand for a dot. Returns the index of the
 * first that does not belong in its place, or PENCILMARK_LENGTH if all do. */
size_t pencilmarks_from_text(const char *text, uint8_t *puzzle);

/* Draws the puzzle as a candidate grid of at most PENCILMARK_GRID_LENGTH characters, and returns
 * its end. A cell without candidates is drawn as `!`. */
enum { PENCILMARK_GRID_LENGTH = 13 * 98 };
char *pencilmarks_draw(const uint8_t *puzzle, char *out);
