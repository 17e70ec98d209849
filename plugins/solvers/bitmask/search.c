/* A position is one set of candidates for each cell. Two rules shrink the sets without guessing:
 *
 *   naked single    a cell has one candidate left, so none of its peers can hold that digit
 *   hidden single   a digit has one place left in a unit, so that cell can hold no other
 *
 * When neither applies, the search picks a cell and tries each of its candidates on a copy of the
 * position. Taking a guess back is then just dropping the copy. */
#include "solvers/bitmask/search.h"

#include "common/effort.h"
#include "common/geometry.h"

#include <stdlib.h>
#include <string.h>

struct search {
    geometry shape;
    search_order order;

    uint64_t limit;
    uint64_t found;
    uint8_t *solution;
    uint64_t *counters;

    uint64_t patience;      /* the dead ends allowed at the start, and again for each solution */
    uint64_t patience_left; /* the search gives up when this reaches 0 */

    /* A stack of cells that are down to one candidate, which has yet to be removed from their
     * peers. A cell is pushed again if it loses that candidate too, so it may be here twice. */
    uint16_t pending[2 * SBENCH_MAX_CELLS + 1];
    unsigned pending_count;

    /* One position for each depth. A guess settles a cell, so cells + 1 of them are enough. */
    digit_set positions[];
};

search *search_open(unsigned box_width, unsigned box_height, search_order order) {
    const size_t side = (size_t)box_width * box_height;
    const size_t cells = side * side;
    search *solver = calloc(1, sizeof *solver + (cells + 1) * cells * sizeof(digit_set));
    if (solver) {
        geometry_init(&solver->shape, box_width, box_height);
        solver->order = order;
        solver->patience = UINT64_MAX;
    }
    return solver;
}

void search_close(search *solver) {
    free(solver);
}

void search_set_patience(search *solver, uint64_t dead_ends) {
    solver->patience = dead_ends;
}

const uint32_t *search_first_position(const search *solver) {
    return solver->positions;
}

/* Leaves the cell with this one candidate, and notes that its peers must lose it. */
static void settle(search *solver, digit_set *position, unsigned cell, digit_set digit) {
    position[cell] = digit;
    solver->pending[solver->pending_count++] = (uint16_t)cell;
}

/* Removes each pending cell's digit from its peers, which may make them pending too. Returns
 * false if a cell runs out of candidates. */
static bool apply_naked_singles(search *solver, digit_set *position) {
    const unsigned peer_count = solver->shape.peer_count;
    unsigned count = solver->pending_count;
    solver->pending_count = 0;
    while (count > 0) {
        const unsigned cell = solver->pending[--count];
        const digit_set digit = position[cell];
        if (digit == 0) {
            return false;
        }
        for (unsigned i = 0; i < peer_count; i++) {
            const uint16_t peer = solver->shape.peers_of[cell][i];
            const digit_set before = position[peer];
            const digit_set after = before & ~digit;
            position[peer] = after;
            /* Push the peer if it has just come down to one candidate or none. The slot is always
             * written, but kept only then: an `if` here would often be mispredicted. */
            solver->pending[count] = peer;
            count += (unsigned)(after != before) & (unsigned)!digits_several(after);
        }
    }
    return true;
}

/* Settles the hidden singles of a unit. False if its digits cannot all find a place. */
static bool settle_hidden_singles(search *solver, digit_set *position, const uint16_t *unit) {
    const unsigned side = solver->shape.side;
    digit_set once = 0;   /* digits with at least one place */
    digit_set twice = 0;  /* digits with at least two places */
    digit_set placed = 0; /* digits that are the only candidate of a cell */
    for (unsigned i = 0; i < side; i++) {
        const digit_set candidates = position[unit[i]];
        twice |= once & candidates;
        once |= candidates;
        placed |= digits_several(candidates) ? 0 : candidates;
    }
    const digit_set hidden = once & ~twice & ~placed;
    for (unsigned i = 0; hidden != 0 && i < side; i++) {
        const digit_set needed = position[unit[i]] & hidden;
        if (digits_several(needed)) {
            return false;
        }
        if (needed != 0) {
            settle(solver, position, unit[i], needed);
        }
    }
    return once == solver->shape.all_digits;
}

/* Applies both rules until a whole round of units yields nothing. False on a contradiction. */
static bool propagate(search *solver, digit_set *position) {
    const geometry *shape = &solver->shape;
    unsigned unit = 0;
    unsigned unchanged = 0; /* consecutive units that had no hidden single */
    while (unchanged < shape->units) {
        if (!apply_naked_singles(solver, position) ||
            !settle_hidden_singles(solver, position, shape->cells_of[unit])) {
            solver->pending_count = 0;
            return false;
        }
        unchanged = solver->pending_count > 0 ? 0 : unchanged + 1;
        unit = unit + 1 < shape->units ? unit + 1 : 0;
    }
    return true;
}

/* The cell to branch on, or the number of cells if none is open. With few candidates a guess is
 * more often right, and the tree stays narrow near its root. */
static unsigned choose_cell(const search *solver, const digit_set *position) {
    unsigned best = solver->shape.cells;
    unsigned fewest = SBENCH_MAX_SIDE + 1;
    for (unsigned cell = 0; cell < solver->shape.cells && fewest > 2; cell++) {
        const unsigned count = digits_count(position[cell]);
        if (count > 1 && count < fewest) {
            best = cell;
            fewest = count;
            if (solver->order == SEARCH_FIRST_OPEN) {
                break;
            }
        }
    }
    return best;
}

/* Counts the solutions of a position: deduce what can be deduced, then guess and recurse. */
static void explore(search *solver, digit_set *position) {
    const unsigned cells = solver->shape.cells;
    solver->counters[EFFORT_NODES]++;
    if (!propagate(solver, position)) {
        solver->patience_left--;
        return;
    }
    const unsigned cell = choose_cell(solver, position);
    if (cell == cells) {
        solver->patience_left += solver->patience; /* UINT64_MAX only takes away 1 */
        if (solver->found++ == 0) {
            for (unsigned i = 0; i < cells; i++) {
                solver->solution[i] = digits_lowest(position[i]);
            }
        }
        return;
    }
    digit_set *copy = position + cells;
    digit_set untried = position[cell];
    while (untried != 0 && solver->found < solver->limit) {
        if (solver->patience_left == 0) {
            solver->found = SBENCH_GAVE_UP;
            return;
        }
        const digit_set rest = digits_without_lowest(untried);
        solver->counters[EFFORT_GUESSES] += rest != 0;
        memcpy(copy, position, cells * sizeof *copy);
        settle(solver, copy, cell, untried ^ rest);
        explore(solver, copy);
        untried = rest;
    }
}

/* Sets up the first position. False if the givens conflict. */
static bool load(search *solver, const uint8_t *puzzle) {
    const geometry *shape = &solver->shape;
    digit_set used[MAX_UNITS];
    if (!geometry_used_digits(shape, puzzle, used)) {
        return false;
    }
    for (unsigned cell = 0; cell < shape->cells; cell++) {
        solver->positions[cell] =
            puzzle[cell] ? digits_of(puzzle[cell]) : geometry_candidates(shape, used, cell);
    }
    return true;
}

static uint64_t count_solutions(search *solver, const uint8_t *puzzle, uint64_t limit,
                                uint8_t *solution, uint64_t *counters) {
    solver->limit = limit;
    solver->found = 0;
    solver->patience_left = solver->patience;
    solver->solution = solution;
    solver->counters = counters;
    for (unsigned cell = 0; cell < solver->shape.cells; cell++) {
        if (puzzle[cell] == 0 && !digits_several(solver->positions[cell])) {
            settle(solver, solver->positions, cell, solver->positions[cell]);
        }
    }
    explore(solver, solver->positions);
    return solver->found;
}

uint64_t search_solve(search *solver, const uint8_t *puzzle, uint64_t limit, uint8_t *solution,
                      uint64_t *counters) {
    return load(solver, puzzle) ? count_solutions(solver, puzzle, limit, solution, counters) : 0;
}

/* Without givens, every cell that has one candidate or none starts out as pending. */
uint64_t search_solve_candidates(search *solver, const uint16_t *candidates, uint64_t limit,
                                 uint8_t *solution, uint64_t *counters) {
    static const uint8_t no_givens[SBENCH_MAX_CELLS];
    for (unsigned cell = 0; cell < solver->shape.cells; cell++) {
        solver->positions[cell] = candidates[cell];
    }
    return count_solutions(solver, no_givens, limit, solution, counters);
}

bool search_can_avoid(search *solver, const uint8_t *puzzle, unsigned cell, unsigned digit) {
    if (!load(solver, puzzle)) {
        return false;
    }
    solver->positions[cell] &= ~digits_of(digit);
    uint8_t solution[SBENCH_MAX_CELLS];
    uint64_t counters[EFFORT_COUNTERS] = {0};
    return count_solutions(solver, puzzle, 1, solution, counters) > 0;
}
