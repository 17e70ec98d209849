/* A total is drawn between the bounds, and cells are dug in random order until it is reached.
 *
 * For a unique puzzle, a hole that lets a second solution in is filled again. The cells may then
 * run out before the total, at about 57 holes on 9x9, which will do if it is within the bounds.
 * If not, a few holes are filled and the digging resumes. The result is kept unless it has
 * fewer holes than before. */
#include "generators/holes/dig.h"

#include "generators/shared/grid.h"

#include <string.h>

enum { REFILLS = 3 };

typedef struct site {
    const dig_rule *rule;
    prng *random;
    uint64_t *counters;
    unsigned holes;
    carving work;
} site;

/* Rounds of digging before giving up. A round costs far more on a larger board. */
static unsigned most_rounds(unsigned side) {
    return side <= 10 ? 1000 : side <= 12 ? 50 : 2;
}

static bool stays_unique(site *pit, unsigned cell) {
    const clue_verdict verdict = carving_judge(&pit->work, cell);
    if (verdict != CLUE_UNDECIDED) {
        return verdict == CLUE_SPARE;
    }
    pit->counters[DIG_SOLVER_CALLS]++;
    return !search_can_avoid(pit->rule->solver, pit->work.puzzle, cell, pit->work.grid[cell]);
}

/* Digs among the listed clues, in random order, until there are `goal` holes. False if the list
 * runs out first. */
static bool dig_among(site *pit, uint16_t *cells, unsigned count, unsigned goal) {
    while (pit->holes < goal && count > 0) {
        const uint32_t pick = prng_below(pit->random, count);
        const unsigned cell = cells[pick];
        cells[pick] = cells[--count];
        carving_toggle(&pit->work, cell);
        if (!pit->rule->solver || stays_unique(pit, cell)) {
            pit->holes++;
        } else {
            carving_toggle(&pit->work, cell);
        }
    }
    return pit->holes >= goal;
}

/* Gives every box the holes that it still lacks. False if one cannot have them. */
static bool dig_boxes(site *pit) {
    const geometry *shape = pit->rule->shape;
    for (unsigned box = UNIT_BOX * shape->side; box < shape->units; box++) {
        uint16_t clues[SBENCH_MAX_SIDE];
        unsigned count = 0;
        unsigned holes = 0;
        for (unsigned i = 0; i < shape->side; i++) {
            const uint16_t cell = shape->cells_of[box][i];
            if (pit->work.puzzle[cell] == 0) {
                holes++;
            } else if (cell != 0) {
                clues[count++] = cell;
            }
        }
        if (holes < DIG_BOX_HOLES &&
            !dig_among(pit, clues, count, pit->holes + DIG_BOX_HOLES - holes)) {
            return false;
        }
    }
    return true;
}

static void dig_anywhere(site *pit, unsigned total) {
    uint16_t clues[SBENCH_MAX_CELLS];
    unsigned count = 0;
    for (unsigned cell = 1; cell < pit->rule->shape->cells; cell++) {
        clues[count] = (uint16_t)cell;
        count += pit->work.puzzle[cell] != 0;
    }
    dig_among(pit, clues, count, total);
}

/* Returns to the puzzle `best`, less a few of its holes. */
static void refill(site *pit, const uint8_t *best) {
    const geometry *shape = pit->rule->shape;
    uint16_t blanks[SBENCH_MAX_CELLS];
    const uint32_t count = grid_shuffled_cells(shape, pit->random, best, false, blanks);
    carving_load(&pit->work, shape);
    for (pit->holes = 0; pit->holes + REFILLS < count; pit->holes++) {
        carving_toggle(&pit->work, blanks[pit->holes]);
    }
}

bool dig(const dig_rule *rule, prng *random, uint8_t *board, uint64_t *counters) {
    const geometry *shape = rule->shape;
    const unsigned total =
        rule->min_holes + prng_below(random, rule->max_holes - rule->min_holes + 1);
    site pit; /* not zeroed: it is large, and carving_load sets what is used */
    pit.rule = rule;
    pit.random = random;
    pit.counters = counters;
    pit.holes = 0;
    memcpy(pit.work.grid, board, shape->cells);
    carving_load(&pit.work, shape);

    unsigned most_holes = 0; /* those of `board`, which holds the best puzzle so far */
    for (unsigned round = 0; round < most_rounds(shape->side); round++) {
        if (dig_boxes(&pit)) {
            dig_anywhere(&pit, total);
            if (pit.holes >= most_holes) {
                most_holes = pit.holes;
                memcpy(board, pit.work.puzzle, shape->cells);
            }
        }
        if (most_holes >= rule->min_holes) {
            return true;
        }
        counters[DIG_RETRIES]++;
        refill(&pit, board);
    }
    return false;
}
