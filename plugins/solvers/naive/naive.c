/* Backtracking at its plainest: take the first blank cell, try each digit that fits, recurse.
 *
 * Nothing is remembered and nothing is deduced, so a wrong digit near the top of the board may be
 * found out only after millions of attempts to fill the rest have failed. Compare `bitmask`. */
#include "common/effort.h"

#include <sbench/plugin.h>

#include <stdbool.h>
#include <string.h>

typedef struct backtracker {
    const sbench_task *task;
    unsigned side;
    uint64_t found;
    uint8_t board[SBENCH_MAX_CELLS];
} backtracker;

/* Whether `digit` is absent from the row, the column and the box of a cell. */
static bool fits(const backtracker *solver, unsigned row, unsigned column, unsigned digit) {
    const unsigned side = solver->side;
    for (unsigned i = 0; i < side; i++) {
        if (solver->board[row * side + i] == digit || solver->board[i * side + column] == digit) {
            return false;
        }
    }
    const unsigned top = row - row % solver->task->box_height;
    const unsigned left = column - column % solver->task->box_width;
    for (unsigned y = top; y < top + solver->task->box_height; y++) {
        for (unsigned x = left; x < left + solver->task->box_width; x++) {
            if (solver->board[y * side + x] == digit) {
                return false;
            }
        }
    }
    return true;
}

/* The smallest digit above `after` that fits the cell, or 0. */
static uint8_t next_candidate(const backtracker *solver, unsigned cell, unsigned after) {
    for (unsigned digit = after + 1; digit <= solver->side; digit++) {
        if (fits(solver, cell / solver->side, cell % solver->side, digit)) {
            return (uint8_t)digit;
        }
    }
    return 0;
}

/* Counts the ways to fill the blanks from `cell` on, and leaves the board as it was. */
static void fill(backtracker *solver, unsigned cell) {
    const sbench_task *task = solver->task;
    const unsigned cells = solver->side * solver->side;
    task->counters[EFFORT_NODES]++;
    while (cell < cells && solver->board[cell] != 0) {
        cell++;
    }
    if (cell == cells) {
        if (solver->found++ == 0) {
            memcpy(task->solution, solver->board, cells);
        }
        return;
    }
    uint8_t digit = next_candidate(solver, cell, 0);
    while (digit != 0 && solver->found < task->limit) {
        const uint8_t next = next_candidate(solver, cell, digit);
        task->counters[EFFORT_GUESSES] += next != 0;
        solver->board[cell] = digit;
        fill(solver, cell + 1);
        solver->board[cell] = 0;
        digit = next;
    }
}

static uint64_t solve_one(const sbench_task *task) {
    backtracker solver = {.task = task, .side = task->box_width * task->box_height};
    /* The search checks only the digits that it places, so the givens are checked here. */
    for (unsigned row = 0; row < solver.side; row++) {
        for (unsigned column = 0; column < solver.side; column++) {
            const uint8_t given = task->puzzle[row * solver.side + column];
            if (given != 0 && !fits(&solver, row, column, given)) {
                return 0;
            }
            solver.board[row * solver.side + column] = given;
        }
    }
    fill(&solver, 0);
    return solver.found;
}

static sbench_status solve(void *state, const sbench_solve_batch *batch) {
    return sbench_solve_each(state, batch, solve_one);
}

const sbench_plugin *sbench_plugin_v1(void) {
    static const sbench_plugin plugin = {
        .size = sizeof plugin,
        .name = "naive",
        .description = "Backtracking in cell order, scanning row, column and box for each digit",
        .min_side = 4,
        .max_side = SBENCH_MAX_SIDE,
        .solve = solve,
        .counters = effort_names,
    };
    return &plugin;
}
