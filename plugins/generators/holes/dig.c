/* A total is drawn between the bounds, and cells are dug in random order until it is reached.
 *
 * For a unique puzzle, a hole that allows a second solution is filled again. The cells may then
 * run out before the total is reached, at about 57 holes on 9x9. That is accepted if it is within
 * the bounds. If not, a few holes are filled and the digging resumes, and the new puzzle is kept
 * unless it has fewer holes than the old. */
#include "generators/holes/dig.h"

#include "generators/shared/grid.h"

#include <string.h>

enum { REFILLS = 3 };

typedef struct digging {
    const dig_rule *rule;
    prng *random;
    uint64_t *counters;
    unsigned holes;
    removal work;
} digging;

/* Rounds of digging before giving up. A round costs far more on a larger board. */
static unsigned most_rounds(unsigned side) {
    return side <= 10 ? 1000 : side <= 12 ? 50 : 2;
}

static bool stays_unique(digging *self, unsigned cell) {
    const clue_verdict verdict = removal_try_rules(&self->work, cell);
    if (verdict != CLUE_UNDECIDED) {
        return verdict == CLUE_REDUNDANT;
    }
    self->counters[DIG_SOLVER_CALLS]++;
    return !search_can_avoid(self->rule->solver, self->work.puzzle, cell, self->work.grid[cell]);
}

/* Digs among the listed clues, in random order, until there are `goal` holes. False if the list
 * runs out first. */
static bool dig_among(digging *self, uint16_t *cells, unsigned count, unsigned goal) {
    while (self->holes < goal && count > 0) {
        const uint32_t pick = prng_below(self->random, count);
        const unsigned cell = cells[pick];
        cells[pick] = cells[--count];
        removal_toggle(&self->work, cell);
        if (!self->rule->solver || stays_unique(self, cell)) {
            self->holes++;
        } else {
            removal_toggle(&self->work, cell);
        }
    }
    return self->holes >= goal;
}

/* Gives every box the holes that it still lacks. False if one cannot have them. */
static bool dig_boxes(digging *self) {
    const geometry *shape = self->rule->shape;
    for (unsigned box = UNIT_BOX * shape->side; box < shape->units; box++) {
        uint16_t clues[SBENCH_MAX_SIDE];
        unsigned count = 0;
        unsigned holes = 0;
        for (unsigned i = 0; i < shape->side; i++) {
            const uint16_t cell = shape->cells_of[box][i];
            if (self->work.puzzle[cell] == 0) {
                holes++;
            } else if (cell != 0) {
                clues[count++] = cell;
            }
        }
        if (holes < DIG_BOX_HOLES &&
            !dig_among(self, clues, count, self->holes + DIG_BOX_HOLES - holes)) {
            return false;
        }
    }
    return true;
}

static void dig_anywhere(digging *self, unsigned total) {
    uint16_t clues[SBENCH_MAX_CELLS];
    unsigned count = 0;
    for (unsigned cell = 1; cell < self->rule->shape->cells; cell++) {
        clues[count] = (uint16_t)cell;
        count += self->work.puzzle[cell] != 0;
    }
    dig_among(self, clues, count, total);
}

/* Goes back to the puzzle `best`, and fills a few of its holes. */
static void refill(digging *self, const uint8_t *best) {
    const geometry *shape = self->rule->shape;
    uint16_t blanks[SBENCH_MAX_CELLS];
    const uint32_t count = grid_shuffled_cells(shape, self->random, best, false, blanks);
    removal_load(&self->work, shape);
    for (self->holes = 0; self->holes + REFILLS < count; self->holes++) {
        removal_toggle(&self->work, blanks[self->holes]);
    }
}

bool dig(const dig_rule *rule, prng *random, uint8_t *board, uint64_t *counters) {
    const geometry *shape = rule->shape;
    const unsigned total =
        rule->min_holes + prng_below(random, rule->max_holes - rule->min_holes + 1);
    digging self; /* not zeroed: it is large, and removal_load sets what is used */
    self.rule = rule;
    self.random = random;
    self.counters = counters;
    self.holes = 0;
    memcpy(self.work.grid, board, shape->cells);
    removal_load(&self.work, shape);

    unsigned most_holes = 0; /* those of `board`, which holds the best puzzle so far */
    for (unsigned round = 0; round < most_rounds(shape->side); round++) {
        if (dig_boxes(&self)) {
            dig_anywhere(&self, total);
            if (self.holes >= most_holes) {
                most_holes = self.holes;
                memcpy(board, self.work.puzzle, shape->cells);
            }
        }
        if (most_holes >= rule->min_holes) {
            return true;
        }
        counters[DIG_RETRIES]++;
        refill(&self, board);
    }
    return false;
}
