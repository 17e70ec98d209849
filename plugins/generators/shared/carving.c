#include "generators/shared/carving.h"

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

void carving_load(carving *work, const geometry *shape) {
    work->shape = shape;
    memcpy(work->puzzle, work->grid, shape->cells);
    for (unsigned unit = 0; unit < shape->units; unit++) {
        work->used[unit] = shape->all_digits;
        for (unsigned i = 0; i < shape->side; i++) {
            const uint16_t cell = shape->cells_of[unit][i];
            work->home[unit][work->grid[cell]] = cell;
        }
    }
}

void carving_start(carving *work, const geometry *shape, const orbits *pattern, prng *random) {
    grid_fill(shape, random, work->grid);
    carving_load(work, shape);
    work->pattern = pattern;
    memcpy(work->order, pattern->leaders, pattern->count * sizeof *work->order);
    prng_shuffle(random, work->order, pattern->count);
    work->tried = 0;
    work->cell = work->order[0];
}

void carving_toggle(carving *work, unsigned cell) {
    work->puzzle[cell] ^= work->grid[cell];
    geometry_toggle(work->shape, work->used, cell, work->grid[cell]);
}

/* Whether the blank cell is the only place for its digit in one of its units. */
static bool is_hidden_single(const carving *work, unsigned cell) {
    const geometry *shape = work->shape;
    const digit_set digit = digits_of(work->grid[cell]);
    for (unsigned kind = UNIT_KINDS; kind-- > 0;) {
        const unsigned unit = shape->units_of[cell][kind];
        digit_set elsewhere = 0;
        digit_set missing = shape->all_digits & ~work->used[unit] & ~digit;
        for (; missing != 0; missing = digits_without_lowest(missing)) {
            const unsigned blank = work->home[unit][digits_lowest(missing)];
            elsewhere |= geometry_candidates(shape, work->used, blank);
        }
        if ((elsewhere & digit) == 0) {
            return true;
        }
    }
    return false;
}

/* Whether the blank cell can trade its digit for `other`. The cells that hold `other` in its units
 * must then trade too, and so on; if that chain meets no clue, the trade gives a second solution.
 * Such a chain is called an unavoidable set. The smallest is a rectangle in two boxes:
 *
 *     1 . . | 2        2 . . | 1
 *     2 . . | 1   or   1 . . | 2  */
static bool can_trade(const carving *work, unsigned cell, unsigned other) {
    const geometry *shape = work->shape;
    const unsigned digit = work->grid[cell];
    /* A row holds each of the two digits once, so a row and a digit name a cell of the chain. */
    uint32_t rows_reached[2] = {1U << shape->units_of[cell][UNIT_ROW], 0};
    uint16_t chain[2 * SBENCH_MAX_SIDE];
    unsigned length = 0;
    chain[length++] = (uint16_t)cell;
    for (unsigned i = 0; i < length; i++) {
        const bool wants_other = work->grid[chain[i]] == digit;
        for (unsigned kind = 0; kind < UNIT_KINDS; kind++) {
            const unsigned unit = shape->units_of[chain[i]][kind];
            const uint16_t partner = work->home[unit][wants_other ? other : digit];
            if (work->puzzle[partner] != 0) {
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

static bool can_trade_any(const carving *work, unsigned cell, digit_set others) {
    for (; others != 0; others = digits_without_lowest(others)) {
        if (can_trade(work, cell, digits_lowest(others))) {
            return true;
        }
    }
    return false;
}

clue_verdict carving_judge(const carving *work, unsigned cell) {
    const digit_set others =
        geometry_candidates(work->shape, work->used, cell) & ~digits_of(work->grid[cell]);
    if (others == 0 || is_hidden_single(work, cell)) {
        return CLUE_SPARE;
    }
    return can_trade_any(work, cell, others) ? CLUE_NEEDED : CLUE_UNDECIDED;
}

bool carving_advance(carving *work) {
    while (work->tried < work->pattern->count) {
        carving_toggle(work, work->cell);
        const clue_verdict verdict = carving_judge(work, work->cell);
        if (verdict == CLUE_UNDECIDED) {
            return true;
        }
        carving_answer(work, verdict == CLUE_NEEDED);
    }
    return false;
}

void carving_answer(carving *work, bool second_solution) {
    const orbits *pattern = work->pattern;
    const unsigned leader = work->order[work->tried];
    work->cell = pattern->next[work->cell];
    if (second_solution) {
        /* Put back the orbit's clues from the leader on, as far as they were taken. */
        unsigned cell = leader;
        do {
            carving_toggle(work, cell);
            cell = pattern->next[cell];
        } while (cell != work->cell);
    }
    if ((second_solution || work->cell == leader) && ++work->tried < pattern->count) {
        work->cell = work->order[work->tried];
    }
}
