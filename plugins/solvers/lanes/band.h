/* How a band, three rows of the board, lies in a 32-bit word.
 *
 *     bit   29 28     20  19 18     10   9 8       0
 *            G [ row 2 ]   G [ row 1 ]   G [ row 0 ]      column 0 is a row's lowest bit
 *
 * The guard bits G are 0 in a set of cells. They catch each row's carry or borrow, so that one
 * addition tests three rows at once. */
#pragma once

#include <stdint.h>

enum { DIGITS = 9, BANDS = 3, BAND_CELLS = 27, BOARD_CELLS = 81, ROW_STRIDE = 10 };

/* A cell is named by 32 * band + bit. */
enum { CELL_NAMES = 32 * BANDS, NO_CELL = CELL_NAMES - 1 };

#define IN_EACH_ROW(bits) (0x00100401U * (bits))
#define FIRST_ROW 0x1FFU
#define SECOND_ROW (FIRST_ROW << ROW_STRIDE)
#define THIRD_ROW (SECOND_ROW << ROW_STRIDE)
#define ALL_CELLS IN_EACH_ROW(FIRST_ROW)
#define GUARDS IN_EACH_ROW(0x200U)

/* The cells where each digit can still go. */
typedef struct board {
    uint32_t places[BANDS][DIGITS];
} board;

/* A cell to guess on. */
typedef struct pick {
    uint32_t cell;
    uint32_t candidates; /* bit 0 for digit 1 */
} pick;

/* The bit of a band's cell, for cells numbered row by row from 0 to 26. */
static inline unsigned band_bit(unsigned cell) {
    return cell + cell / 9;
}

/* These two serve for sets of cells and sets of lanes alike. */
static inline unsigned set_first(uint32_t set) {
    return (unsigned)__builtin_ctz(set);
}

static inline unsigned set_size(uint32_t set) {
    return (unsigned)__builtin_popcount(set);
}
