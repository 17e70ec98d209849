/* A grid is made in two stages, each of which is a series of perfect matchings between `side`
 * places and the digits:
 *
 *   1. Each box gets its digits so that no column has one twice. Rows are ignored.
 *   2. Within each band, the digits of every column are reordered so that no row has one twice.
 *
 * In each matching, all places have the same number of candidates, and all digits the same number
 * of places. Such a bipartite graph always has a perfect matching, so there is no dead end. */
#include "generators/shared/matching.h"

#include "generators/shared/grid.h"

typedef struct matching {
    prng *random;
    digit_set candidates[SBENCH_MAX_SIDE];
    digit_set taken;
    digit_set visited;
    uint16_t place_of[SBENCH_MAX_SIDE + 1]; /* of each digit that is taken */
} matching;

/* Gives the place a free digit, or else one whose holder can move to another. */
static bool augment(matching *self, uint16_t place) {
    for (;;) {
        const digit_set open = self->candidates[place] & ~self->visited;
        if (open == 0) {
            return false;
        }
        const digit_set unused = open & ~self->taken;
        const uint8_t digit = grid_random_digit(unused ? unused : open, self->random);
        self->visited |= digits_of(digit);
        if (unused || augment(self, self->place_of[digit])) {
            self->taken |= digits_of(digit);
            self->place_of[digit] = place;
            return true;
        }
    }
}

/* Gives each cell of a unit one of the digits that its column has left, and takes those away. */
static void fill_unit(const geometry *shape, prng *random, unsigned unit, digit_set *columns,
                      uint8_t *grid) {
    const uint16_t *cells = shape->cells_of[unit];
    matching work = {.random = random};
    uint16_t order[SBENCH_MAX_SIDE];
    for (uint16_t place = 0; place < shape->side; place++) {
        work.candidates[place] = columns[cells[place] % shape->side];
        order[place] = place;
    }
    prng_shuffle(random, order, shape->side);
    for (unsigned i = 0; i < shape->side; i++) {
        work.visited = 0;
        augment(&work, order[i]);
    }
    for (uint8_t digit = 1; digit <= shape->side; digit++) {
        const unsigned cell = cells[work.place_of[digit]];
        grid[cell] = digit;
        columns[cell % shape->side] &= ~digits_of(digit);
    }
}

void matching_fill(const geometry *shape, prng *random, uint8_t *grid) {
    const unsigned side = shape->side;
    digit_set columns[SBENCH_MAX_SIDE];
    for (unsigned column = 0; column < side; column++) {
        columns[column] = shape->all_digits;
    }
    for (unsigned box = 0; box < side; box++) {
        fill_unit(shape, random, UNIT_BOX * side + box, columns, grid);
    }
    /* The columns have nothing left now, and each band hands its digits back to them. */
    for (unsigned top = 0; top < side; top += shape->box_height) {
        const unsigned end = top + shape->box_height;
        for (unsigned cell = top * side; cell < end * side; cell++) {
            columns[cell % side] |= digits_of(grid[cell]);
        }
        for (unsigned row = top; row < end; row++) {
            fill_unit(shape, random, UNIT_ROW * side + row, columns, grid);
        }
    }
}
