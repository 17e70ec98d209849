#include "solvers/lanes/weighted.h"

#include <stdbool.h>

enum { UNITS = 27 }; /* nine rows, nine columns, nine boxes */

static unsigned cell_of_unit(unsigned unit, unsigned i) {
    const unsigned n = unit % 9;
    const unsigned row = unit < 9 ? n : unit < 18 ? i : n / 3 * 3 + i / 3;
    const unsigned column = unit < 9 ? i : unit < 18 ? n : n % 3 * 3 + i % 3;
    return row / 3 * 32 + row % 3 * ROW_STRIDE + column;
}

/* A matching of one unit's cells to digits, grown by augmenting paths. */
typedef struct matching {
    uint32_t holder[DIGITS]; /* the candidates of the cell that has each digit */
    uint32_t unmatched;      /* digits that no cell has */
    uint32_t tried;          /* digits on the current path */
} matching;

/* Finds a digit for a cell with these candidates, if need be by rematching other cells. */
static bool match_cell(matching *unit, uint32_t candidates) {
    if (candidates & unit->unmatched) {
        const unsigned digit = set_first(candidates & unit->unmatched);
        unit->unmatched &= ~(1U << digit);
        unit->holder[digit] = candidates;
        return true;
    }
    while (candidates & ~unit->tried) {
        const unsigned digit = set_first(candidates & ~unit->tried);
        unit->tried |= 1U << digit;
        if (match_cell(unit, unit->holder[digit])) {
            unit->holder[digit] = candidates;
            return true;
        }
    }
    return false;
}

static bool has_matching(const uint32_t candidates[CELL_NAMES], unsigned unit) {
    matching unit_matching = {.unmatched = (1U << DIGITS) - 1};
    for (unsigned i = 0; i < DIGITS; i++) {
        unit_matching.tried = 0;
        if (!match_cell(&unit_matching, candidates[cell_of_unit(unit, i)])) {
            return false;
        }
    }
    return true;
}

static unsigned heaviest_cell(const uint32_t candidates[CELL_NAMES],
                              const uint32_t weights[CELL_NAMES]) {
    unsigned best = NO_CELL;
    uint64_t best_weight = 0;
    uint64_t best_size = 1;
    for (unsigned cell = 0; cell < CELL_NAMES; cell++) {
        const uint64_t size = set_size(candidates[cell]);
        const uint64_t weight = (uint64_t)weights[cell] + 1;
        if (size > 1 && weight * best_size > best_weight * size) {
            best = cell;
            best_weight = weight;
            best_size = size;
        }
    }
    return best;
}

pick lanes_weighted_choose(const board *position, uint32_t weights[CELL_NAMES]) {
    uint32_t candidates[CELL_NAMES] = {0};
    for (unsigned band = 0; band < BANDS; band++) {
        for (unsigned digit = 0; digit < DIGITS; digit++) {
            for (uint32_t left = position->places[band][digit]; left; left &= left - 1) {
                candidates[32 * band + set_first(left)] |= 1U << digit;
            }
        }
    }
    for (unsigned unit = 0; unit < UNITS; unit++) {
        if (!has_matching(candidates, unit)) {
            for (unsigned i = 0; i < DIGITS; i++) {
                weights[cell_of_unit(unit, i)]++;
            }
            return (pick){.cell = CONTRADICTION};
        }
    }
    const unsigned cell = heaviest_cell(candidates, weights);
    return (pick){.cell = cell, .candidates = candidates[cell]};
}
