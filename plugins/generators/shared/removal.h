/* One full grid on its way to a minimal puzzle.
 *
 * Clues are taken out in random order, and go back if that let a second solution in. One pass is
 * enough: a clue that is needed once stays needed as others go. Where no cheap argument decides,
 * the carving stops with a question, so that its owner can put many to a solver at once. */
#ifndef PLUGINS_SHARED_REMOVAL_H
#define PLUGINS_SHARED_REMOVAL_H

#include "common/geometry.h"
#include "generators/shared/random.h"

/* The orbits of a symmetry: the sets of cells whose clues go or stay together. */
typedef struct orbits {
    uint32_t count;
    uint16_t leaders[SBENCH_MAX_CELLS]; /* one cell of each */
    uint16_t next[SBENCH_MAX_CELLS];    /* leads round an orbit and back to its leader */
} orbits;

/* `symmetry` is an SBENCH_SYMMETRY_*. */
void orbits_init(orbits *pattern, const geometry *shape, uint32_t symmetry);

typedef struct removal {
    const geometry *shape;
    const orbits *pattern;
    uint32_t tried; /* orbits of `order` that are decided */
    unsigned cell;  /* the clue that is being decided */
    digit_set used[MAX_UNITS];
    uint8_t grid[SBENCH_MAX_CELLS];
    uint8_t puzzle[SBENCH_MAX_CELLS];
    uint16_t order[SBENCH_MAX_CELLS];
    uint16_t cell_with[MAX_UNITS]
                      [SBENCH_MAX_SIDE + 1]; /* where the grid has each digit in each unit */
} removal;

void removal_start(removal *self, const geometry *shape, const orbits *pattern, prng *random);

/* Carves on. False when `puzzle` is minimal. True when there is a question, to be answered before
 * the next call: `cell` has just been blanked; has `puzzle` a second solution now? Any such
 * solution differs from `grid` in that cell. */
bool removal_advance(removal *self);

void removal_decide(removal *self, bool second_solution);

/* ---- The single steps, for an owner that chooses the cells itself. ---- */

typedef enum clue_verdict { CLUE_REDUNDANT, CLUE_NEEDED, CLUE_UNDECIDED } clue_verdict;

/* Makes `puzzle` a copy of `grid`, which the caller has filled. */
void removal_load(removal *self, const geometry *shape);

/* Takes the clue out of a cell, or puts it back. */
void removal_toggle(removal *self, unsigned cell);

/* What the cheap arguments say of a clue that has just left a puzzle with one solution. */
clue_verdict removal_try_rules(const removal *self, unsigned cell);

#endif
