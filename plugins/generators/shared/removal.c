#include "generators/shared/removal.h"

#include "generators/shared/grid.h"

#include <string.h>

static unsigned image_of(unsigned cell, unsigned side, uint32_t symmetry) {
    const unsigned row = cell / side;
    const unsigned column = cell % side;
    const unsigned last = side - 1;
    const unsigned images[] = {
        [SBENCH_SYMMETRY_NONE] = cell,
        [SBENCH_SYMMETRY_ROTATE180] = (last - row) * side + last - column,
        [SBENCH_SYMMETRY_ROTATE90] = column * side + last - row,
        [SBENCH_SYMMETRY_MIRROR] = row * side + last - column,
        [SBENCH_SYMMETRY_FLIP] = (last - row) * side + column,
        [SBENCH_SYMMETRY_DIAGONAL] = column * side + row,
    };
    return images[symmetry];
}

void orbits_init(orbits *pattern, const geometry *shape, uint32_t symmetry) {
    bool seen[SBENCH_MAX_CELLS] = {false};
    pattern->count = 0;
    for (unsigned leader = 0; leader < shape->cells; leader++) {
        if (!seen[leader]) {
            pattern->leaders[pattern->count++] = (uint16_t)leader;
        }
        for (unsigned cell = leader; !seen[cell]; cell = pattern->next[cell]) {
            seen[cell] = true;
            pattern->next[cell] = (uint16_t)image_of(cell, shape->side, symmetry);
        }
    }
}

void removal_load(removal *self, const geometry *shape) {
    self->shape = shape;
    memcpy(self->puzzle, self->grid, shape->cells);
    for (unsigned unit = 0; unit < shape->units; unit++) {
        self->used[unit] = shape->all_digits;
        for (unsigned i = 0; i < shape->side; i++) {
            const uint16_t cell = shape->cells_of[unit][i];
            self->cell_with[unit][self->grid[cell]] = cell;
        }
    }
}

void removal_start(removal *self, const geometry *shape, const orbits *pattern, prng *random) {
    grid_fill(shape, random, self->grid);
    removal_load(self, shape);
    self->pattern = pattern;
    memcpy(self->order, pattern->leaders, pattern->count * sizeof *self->order);
    prng_shuffle(random, self->order, pattern->count);
    self->tried = 0;
    self->cell = self->order[0];
}

void removal_toggle(removal *self, unsigned cell) {
    self->puzzle[cell] ^= self->grid[cell];
    geometry_toggle(self->shape, self->used, cell, self->grid[cell]);
}

/* Whether the blank cell is the only place for its digit in one of its units. */
static bool is_hidden_single(const removal *self, unsigned cell) {
    const geometry *shape = self->shape;
    const digit_set digit = digits_of(self->grid[cell]);
    for (unsigned kind = UNIT_KINDS; kind-- > 0;) {
        const unsigned unit = shape->units_of[cell][kind];
        digit_set elsewhere = 0;
        digit_set missing = shape->all_digits & ~self->used[unit] & ~digit;
        for (; missing != 0; missing = digits_without_lowest(missing)) {
            const unsigned blank = self->cell_with[unit][digits_lowest(missing)];
            elsewhere |= geometry_candidates(shape, self->used, blank);
        }
        if ((elsewhere & digit) == 0) {
            return true;
        }
    }
    return false;
}

/* Whether the blank cell can swap its digit for `other`. The cells that hold `other` in its units
 * must then swap too, and so on. If that chain meets no clue, the swap gives a second solution.
 * Such a chain is called an unavoidable set. The smallest is a rectangle in two boxes:
 *
 *     1 . . | 2        2 . . | 1
 *     2 . . | 1   or   1 . . | 2  */
static bool can_swap(const removal *self, unsigned cell, unsigned other) {
    const geometry *shape = self->shape;
    const unsigned digit = self->grid[cell];
    /* A row holds each of the two digits once, so a row and a digit name a cell of the chain. */
    uint32_t rows_reached[2] = {1U << shape->units_of[cell][UNIT_ROW], 0};
    uint16_t chain[2 * SBENCH_MAX_SIDE];
    unsigned length = 0;
    chain[length++] = (uint16_t)cell;
    for (unsigned i = 0; i < length; i++) {
        const bool wants_other = self->grid[chain[i]] == digit;
        for (unsigned kind = 0; kind < UNIT_KINDS; kind++) {
            const unsigned unit = shape->units_of[chain[i]][kind];
            const uint16_t partner = self->cell_with[unit][wants_other ? other : digit];
            if (self->puzzle[partner] != 0) {
                return false;
            }
            const uint32_t row = 1U << shape->units_of[partner][UNIT_ROW];
            if ((rows_reached[wants_other] & row) == 0) {
                rows_reached[wants_other] |= row;
                chain[length++] = partner;
            }
        }
    }
    return true;
}

static bool can_swap_any(const removal *self, unsigned cell, digit_set others) {
    for (; others != 0; others = digits_without_lowest(others)) {
        if (can_swap(self, cell, digits_lowest(others))) {
            return true;
        }
    }
    return false;
}

clue_verdict removal_try_rules(const removal *self, unsigned cell) {
    const digit_set others =
        geometry_candidates(self->shape, self->used, cell) & ~digits_of(self->grid[cell]);
    if (others == 0 || is_hidden_single(self, cell)) {
        return CLUE_REDUNDANT;
    }
    return can_swap_any(self, cell, others) ? CLUE_NEEDED : CLUE_UNDECIDED;
}

bool removal_advance(removal *self) {
    while (self->tried < self->pattern->count) {
        removal_toggle(self, self->cell);
        const clue_verdict verdict = removal_try_rules(self, self->cell);
        if (verdict == CLUE_UNDECIDED) {
            return true;
        }
        removal_decide(self, verdict == CLUE_NEEDED);
    }
    return false;
}

void removal_decide(removal *self, bool second_solution) {
    const orbits *pattern = self->pattern;
    const unsigned leader = self->order[self->tried];
    self->cell = pattern->next[self->cell];
    if (second_solution) {
        /* Put back those clues of the orbit that have been removed. */
        unsigned cell = leader;
        do {
            removal_toggle(self, cell);
            cell = pattern->next[cell];
        } while (cell != self->cell);
    }
    if ((second_solution || self->cell == leader) && ++self->tried < pattern->count) {
        self->cell = self->order[self->tried];
    }
}
