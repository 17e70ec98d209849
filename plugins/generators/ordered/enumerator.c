/* The search resumes where the previous grid left it, and stops two rows short of the bottom,
 * because those need no search. Each column then lacks two digits, and each digit is missing from
 * two columns. A digit that is put in the upper row must go in the lower row of its other column,
 * which forces another digit, and so on round a chain:
 *
 *     lacking   12 34 23 14 56 56
 *     chain      a  a  a  a  b  b
 *     upper      1  3  2  4  5  6
 *     lower      2  4  3  1  6  5
 *
 * The two rows of each chain can be flipped on their own, and the boxes keep the same digits.
 * Counting in binary, with the leftmost chain as the highest bit, gives those endings in the very
 * order in which the search would have found them. */
#include "generators/ordered/enumerator.h"

#include <string.h>

void enumerator_init(enumerator *self, unsigned box_width, unsigned box_height, unsigned first) {
    memset(self, 0, sizeof *self);
    geometry_init(&self->shape, box_width, box_height);
    self->searched = self->shape.cells - 2 * self->shape.side;
    self->untried[0] = first ? digits_of(first) : self->shape.all_digits;
}

/* Finds the next way to fill the searched cells. False if there is none. */
static bool resume_search(enumerator *self) {
    const geometry *shape = &self->shape;
    unsigned cell = self->started ? self->searched : 0;
    digit_set candidates = self->untried[cell]; /* none behind the searched cells */
    self->started = true;
    for (;;) {
        while (candidates == 0) {
            if (cell == 0) {
                return false;
            }
            cell--;
            geometry_toggle(shape, self->used, cell, self->grid[cell]);
            candidates = self->untried[cell];
        }
        const uint8_t digit = digits_lowest(candidates);
        self->grid[cell] = digit;
        self->untried[cell] = digits_without_lowest(candidates);
        geometry_toggle(shape, self->used, cell, digit);
        if (++cell == self->searched) {
            return true;
        }
        candidates = geometry_candidates(shape, self->used, cell);
    }
}

/* Finds the chains, and writes each with the smaller digit on top in its leftmost column. */
static void write_first_ending(enumerator *self) {
    const unsigned side = self->shape.side;
    uint8_t *upper = self->grid + self->searched;
    uint8_t *lower = upper + side;
    digit_set lacking[SBENCH_MAX_SIDE];
    /* The two columns that lack a digit, xored: either one then gives the other. */
    uint8_t columns[SBENCH_MAX_SIDE + 1] = {0};
    for (unsigned column = 0; column < side; column++) {
        lacking[column] = self->shape.all_digits & ~self->used[side + column];
        columns[digits_lowest(lacking[column])] ^= (uint8_t)column;
        columns[digits_lowest(digits_without_lowest(lacking[column]))] ^= (uint8_t)column;
    }
    uint32_t open = (1U << side) - 1;
    self->chains = 0;
    while (open != 0) {
        const unsigned start = (unsigned)__builtin_ctz(open);
        const uint32_t before = open;
        unsigned column = start;
        uint8_t digit = digits_lowest(lacking[start]);
        do {
            upper[column] = digit;
            digit = lower[column] = digits_lowest(lacking[column] & ~digits_of(digit));
            open &= ~(1U << column);
            column ^= columns[digit];
        } while (column != start);
        self->chain_columns[self->chains++] = before ^ open;
    }
    self->flipped = 0;
}

/* Adds one to the binary count of flipped chains. False if that overflows. */
static bool write_next_ending(enumerator *self) {
    uint8_t *upper = self->grid + self->searched;
    uint8_t *lower = upper + self->shape.side;
    if (++self->flipped >> self->chains != 0) {
        return false;
    }
    uint32_t columns = 0;
    for (int bit = __builtin_ctz(self->flipped); bit >= 0; bit--) {
        columns |= self->chain_columns[self->chains - 1 - (unsigned)bit];
    }
    for (; columns != 0; columns &= columns - 1) {
        const int column = __builtin_ctz(columns);
        const uint8_t digit = upper[column];
        upper[column] = lower[column];
        lower[column] = digit;
    }
    return true;
}

bool enumerator_next(enumerator *self) {
    if (write_next_ending(self)) {
        return true;
    }
    if (!resume_search(self)) {
        return false;
    }
    write_first_ending(self);
    return true;
}
