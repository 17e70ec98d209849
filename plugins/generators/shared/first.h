/* The option `first`, which fixes the top-left digit, for generators that take any board size. */
#pragma once

#include <sbench/plugin.h>

#include <stdbool.h>
#include <stdio.h>

#define FIRST_OPTION \
    SBENCH_INT_OPTION("first", "0", 0, SBENCH_MAX_SIDE, "the top-left digit, or 0 for any")

/* False, with a message, if the board has no such digit. */
static inline bool first_fits(const sbench_setup *setup, unsigned first) {
    const unsigned side = setup->box_width * setup->box_height;
    if (first > side) {
        snprintf(setup->message, SBENCH_MESSAGE_SIZE,
                 "first = %u is too large: a %ux%u board has the digits 1 to %u", first, side, side,
                 side);
    }
    return first <= side;
}

/* Swaps two digits throughout a full grid, so that it starts with `first`. 0 changes nothing. */
static inline void first_impose(uint8_t *grid, unsigned cells, uint8_t first) {
    const uint8_t former = grid[0];
    for (unsigned cell = 0; first != 0 && cell < cells; cell++) {
        if (grid[cell] == former || grid[cell] == first) {
            grid[cell] ^= former ^ first;
        }
    }
}
