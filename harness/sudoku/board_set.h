/* Remembers boards by their 128-bit hashes, in the order they came, to tell repeats. */
#pragma once

#include "sudoku/geometry.h"

#define BOARD_SET_CAPACITY (UINT32_C(1) << 27) /* the caller must add fewer boards */

typedef struct fingerprint {
    uint64_t low;
    uint64_t high;
} fingerprint;

/* Starts zeroed. */
typedef struct board_set {
    fingerprint *boards;
    size_t count;
    uint32_t *slots; /* an open hash table of board numbers, from 1 */
    size_t slot_count;
} board_set;

/* Adds a board. Returns the number (from 1) of an equal earlier one, or 0. */
uint32_t board_set_add(board_set *self, geometry shape, const uint8_t *board);

/* Millions of boards outgrow the caches. A prefetch this many adds ahead hides the wait. */
enum { BOARD_SET_LOOK_AHEAD = 8 };
void board_set_prefetch(const board_set *self, geometry shape, const uint8_t *board);

/* Whether this is the board that was added at `index`. */
bool board_set_matches(const board_set *self, size_t index, geometry shape, const uint8_t *board);

void board_set_free(board_set *self);
