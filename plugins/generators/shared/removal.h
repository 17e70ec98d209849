/* Turns one full grid into a minimal puzzle by removing clues.
 *
 * Clues are removed in random order, and a clue is put back if the puzzle then has a second
 * solution. One pass is enough, because a clue that is needed stays needed when others are removed.
 * Singles and unavoidable sets decide most clues. For the others the removal pauses, so that its
 * owner can give the puzzles of many removals to a solver at once. */
#pragma once

#include "common/geometry.h"
#include "generators/shared/random.h"

/* The orbits of a symmetry: the sets of cells whose clues go or stay together. */
typedef struct orbits {
    uint32_t count;
    uint16_t leaders[SBENCH_MAX_CELLS]; /* one cell of each */
    uint16_t next[SBENCH_MAX_CELLS];    /* the next cell of the same orbit, in a cycle */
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

/* Removes clues until `puzzle` is minimal, and then returns false. Returns true if it has blanked
 * `cell` and needs a solver. The caller must then find out whether `puzzle` has a second solution,
 * which would differ from `grid` in that cell, and tell removal_decide before the next call. */
bool removal_advance(removal *self);

void removal_decide(removal *self, bool second_solution);

/* ---- The single steps, for an owner that chooses the cells itself. ---- */

typedef enum clue_verdict { CLUE_REDUNDANT, CLUE_NEEDED, CLUE_UNDECIDED } clue_verdict;

/* Makes `puzzle` a copy of `grid`, which the caller has filled. */
void removal_load(removal *self, const geometry *shape);

/* Takes the clue out of a cell, or puts it back. */
void removal_toggle(removal *self, unsigned cell);

/* Decides without a solver, if it can, whether a clue that has just been removed was needed. The
 * puzzle must have had one solution before. */
clue_verdict removal_try_rules(const removal *self, unsigned cell);
