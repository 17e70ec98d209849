/* The yardstick of large.sh: CaDiCaL with its default options, on the usual encoding. Singles are
 * applied first, and only the remaining candidates get a variable. Each cell, and each digit of a
 * unit, gets a pairwise "exactly one". It finds one solution, and does not count. */
#include "common/effort.h"
#include "common/geometry.h"
#include "solvers/bitmask/search.h"

#include <ccadical.h>

enum { SATISFIABLE = 10 };

static geometry shape;
static search *singles;
static int variables[SBENCH_MAX_CELLS][SBENCH_MAX_SIDE]; /* 0 for none */

/* Zeros in the list are passed over. A list of nothing else is a rule that is already met. */
static void add_exactly_one(CCaDiCaL *solver, const int *list) {
    int chosen[SBENCH_MAX_SIDE] = {0};
    unsigned count = 0;
    for (unsigned i = 0; i < shape.side; i++) {
        if (list[i]) {
            chosen[count++] = list[i];
            ccadical_add(solver, list[i]);
        }
    }
    if (count) {
        ccadical_add(solver, 0);
    }
    for (unsigned i = 0; i < count; i++) {
        for (unsigned j = 0; j < i; j++) {
            ccadical_add(solver, -chosen[i]);
            ccadical_add(solver, -chosen[j]);
            ccadical_add(solver, 0);
        }
    }
}

static void encode(CCaDiCaL *solver, const digit_set *candidates) {
    int count = 0;
    for (unsigned cell = 0; cell < shape.cells; cell++) {
        const digit_set open = digits_several(candidates[cell]) ? candidates[cell] : 0;
        for (unsigned digit = 0; digit < shape.side; digit++) {
            variables[cell][digit] = open & digits_of(digit + 1) ? ++count : 0;
        }
        add_exactly_one(solver, variables[cell]);
    }
    for (unsigned unit = 0; unit < shape.units; unit++) {
        for (unsigned digit = 0; digit < shape.side; digit++) {
            int places[SBENCH_MAX_SIDE] = {0};
            for (unsigned i = 0; i < shape.side; i++) {
                places[i] = variables[shape.cells_of[unit][i]][digit];
            }
            add_exactly_one(solver, places);
        }
    }
}

static uint64_t solve_one(const sbench_task *task) {
    if (!singles) {
        geometry_init(&shape, task->box_width, task->box_height);
        singles = search_open(task->box_width, task->box_height, SEARCH_FEWEST_CANDIDATES);
        search_set_patience(singles, 0);
    }
    uint64_t counters[EFFORT_COUNTERS] = {0};
    const uint64_t count = search_solve(singles, task->puzzle, 1, task->solution, counters);
    if (count != SBENCH_GAVE_UP) {
        return count;
    }
    const digit_set *candidates = search_first_position(singles);
    CCaDiCaL *solver = ccadical_init();
    encode(solver, candidates);
    const bool solved = ccadical_solve(solver) == SATISFIABLE;
    for (unsigned cell = 0; solved && cell < shape.cells; cell++) {
        task->solution[cell] = digits_lowest(candidates[cell]);
        for (unsigned digit = 0; digit < shape.side; digit++) {
            if (variables[cell][digit] && ccadical_val(solver, variables[cell][digit]) > 0) {
                task->solution[cell] = (uint8_t)(digit + 1);
            }
        }
    }
    ccadical_release(solver);
    return solved;
}

SBENCH_SOLVER("plain_clauses", "CaDiCaL on the usual encoding", 4, SBENCH_MAX_SIDE, solve_one)
