/* Sudoku as an exact cover problem, which links.c solves.
 *
 * The items are what a solution must do exactly once: fill each cell, and put each digit in each
 * row, column and box. An option, "this digit in this cell", does one thing of each kind. Items
 * that the givens already cover are left out, and so are the options that would cover them again.
 * A pencilmark puzzle has all the items, and an option for each of its candidates. */
#include "common/effort.h"
#include "common/geometry.h"
#include "solvers/dlx/links.h"

#include <sbench/pencilmarks.h>

#include <stdlib.h>
#include <string.h>

typedef struct dlx {
    geometry shape;
    links matrix;
} dlx;

enum { LABELS_PER_CELL = SBENCH_MAX_SIDE + 1 }; /* a label is cell * LABELS_PER_CELL + digit */

/* The item "this unit has this digit". The item "this cell is filled" has the cell's number. */
static uint32_t unit_item(const geometry *shape, unsigned unit, unsigned digit) {
    return shape->cells + unit * shape->side + digit - 1;
}

static void add_items(dlx *solver, const uint8_t *puzzle, const digit_set *used) {
    const geometry *shape = &solver->shape;
    for (unsigned cell = 0; cell < shape->cells; cell++) {
        if (puzzle[cell] == 0) {
            links_add_item(&solver->matrix, cell);
        }
    }
    for (unsigned unit = 0; unit < shape->units; unit++) {
        digit_set missing = shape->all_digits & ~used[unit];
        for (; missing != 0; missing = digits_without_lowest(missing)) {
            links_add_item(&solver->matrix, unit_item(shape, unit, digits_lowest(missing)));
        }
    }
}

static void add_options(dlx *solver, unsigned cell, digit_set candidates) {
    const geometry *shape = &solver->shape;
    const uint8_t *units = shape->units_of[cell];
    for (; candidates != 0; candidates = digits_without_lowest(candidates)) {
        const unsigned digit = digits_lowest(candidates);
        const uint32_t items[LINKS_WIDTH] = {
            cell,
            unit_item(shape, units[UNIT_ROW], digit),
            unit_item(shape, units[UNIT_COLUMN], digit),
            unit_item(shape, units[UNIT_BOX], digit),
        };
        links_add_option(&solver->matrix, items, cell * LABELS_PER_CELL + digit);
    }
}

/* Solves the problem that has been built. The solution is the givens and the chosen options. */
static uint64_t find_covers(const sbench_task *task, const uint8_t *givens) {
    dlx *solver = task->state;
    links *matrix = &solver->matrix;
    const uint64_t count = links_solve(matrix, task->limit, task->counters);
    if (count > 0) {
        memcpy(task->solution, givens, solver->shape.cells);
        for (uint32_t i = 0; i < matrix->cover_size; i++) {
            const uint32_t label = matrix->cover[i];
            task->solution[label / LABELS_PER_CELL] = (uint8_t)(label % LABELS_PER_CELL);
        }
    }
    return count;
}

static uint64_t solve_one(const sbench_task *task) {
    dlx *solver = task->state;
    const geometry *shape = &solver->shape;
    digit_set used[MAX_UNITS];
    if (!geometry_used_digits(shape, task->puzzle, used)) {
        return 0;
    }
    links_clear(&solver->matrix, LINKS_WIDTH * shape->cells);
    add_items(solver, task->puzzle, used);
    for (unsigned cell = 0; cell < shape->cells; cell++) {
        if (task->puzzle[cell] == 0) {
            add_options(solver, cell, geometry_candidates(shape, used, cell));
        }
    }
    return find_covers(task, task->puzzle);
}

static uint64_t solve_one_pencilmark(const sbench_task *task, const uint16_t *candidates) {
    static const uint8_t no_givens[SBENCH_PENCILMARK_CELLS];
    static const digit_set none_used[MAX_UNITS];
    dlx *solver = task->state;
    links_clear(&solver->matrix, LINKS_WIDTH * SBENCH_PENCILMARK_CELLS);
    add_items(solver, no_givens, none_used);
    for (unsigned cell = 0; cell < SBENCH_PENCILMARK_CELLS; cell++) {
        add_options(solver, cell, candidates[cell]);
    }
    return find_covers(task, no_givens);
}

static sbench_status solve(void *state, const sbench_solve_batch *batch) {
    return sbench_solve_each(state, batch, solve_one);
}

static sbench_status solve_pencilmarks(void *state, const sbench_solve_batch *batch,
                                       const uint16_t *candidates) {
    return sbench_solve_each_pencilmark(state, batch, candidates, solve_one_pencilmark);
}

static const void *extension(const char *name) {
    static const sbench_pencilmarks pencilmarks = {.size = sizeof pencilmarks,
                                                   .solve = solve_pencilmarks};
    return sbench_offer_pencilmarks(name, &pencilmarks);
}

static sbench_status create(const sbench_setup *setup, sbench_instance *instance) {
    dlx *solver = calloc(1, sizeof *solver);
    if (!solver) {
        return sbench_fail(setup->message, SBENCH_FAILED, "out of memory");
    }
    geometry_init(&solver->shape, setup->box_width, setup->box_height);
    instance->state = solver;
    return SBENCH_OK;
}

const sbench_plugin *sbench_plugin_v1(void) {
    static const sbench_plugin plugin = {
        .size = sizeof plugin,
        .name = "dlx",
        .description = "Knuth's Algorithm X for exact cover, on dancing links",
        .min_side = 4,
        .max_side = SBENCH_MAX_SIDE,
        .solve = solve,
        .create = create,
        .destroy = free,
        .counters = effort_names,
        .extension = extension,
    };
    return &plugin;
}
