/* Tables of which cells belong together. A unit is a row, a column or a box; the peers of a cell
 * are the other cells of its three units. */
#pragma once

#include "common/digits.h"

#include <sbench/plugin.h>

enum { UNIT_ROW, UNIT_COLUMN, UNIT_BOX, UNIT_KINDS };
enum { MAX_UNITS = UNIT_KINDS * SBENCH_MAX_SIDE, MAX_PEERS = UNIT_KINDS * (SBENCH_MAX_SIDE - 1) };

typedef struct geometry {
    unsigned box_width;
    unsigned box_height;
    unsigned side;
    unsigned cells;
    unsigned units; /* numbered rows first, then columns, then boxes */
    unsigned peer_count;
    digit_set all_digits;
    uint8_t units_of[SBENCH_MAX_CELLS][UNIT_KINDS];
    uint16_t cells_of[MAX_UNITS][SBENCH_MAX_SIDE];
    uint16_t peers_of[SBENCH_MAX_CELLS][MAX_PEERS];
} geometry;

void geometry_init(geometry *shape, unsigned box_width, unsigned box_height);

/* Fills `used` with the digits in each unit of `board`. False if a unit holds a digit twice. */
bool geometry_used_digits(const geometry *shape, const uint8_t *board, digit_set used[MAX_UNITS]);

/* The digits that none of the cell's units has used. */
static inline digit_set geometry_candidates(const geometry *shape, const digit_set *used,
                                            unsigned cell) {
    const uint8_t *units = shape->units_of[cell];
    return shape->all_digits &
           ~(used[units[UNIT_ROW]] | used[units[UNIT_COLUMN]] | used[units[UNIT_BOX]]);
}

/* Keeps `used` up to date when `digit` enters the cell, or leaves it. */
static inline void geometry_toggle(const geometry *shape, digit_set *used, unsigned cell,
                                   unsigned digit) {
    for (unsigned kind = 0; kind < UNIT_KINDS; kind++) {
        used[shape->units_of[cell][kind]] ^= digits_of(digit);
    }
}
