/* Clause learning for the puzzles that a plain search finds hard. Setting up the clauses takes far
 * longer than most puzzles take that search, so it has the first try. */
#include "common/effort.h"
#include "solvers/bitmask/search.h"
#include "solvers/sat/formula.h"

#include <sbench/pencilmarks.h>

#include <stdlib.h>

enum { OPTION_SEARCH, OPTION_CHECK_PROOF, OPTION_ORDER };

static const sbench_option options[] = {
    SBENCH_BOOL_OPTION("search", "yes", "try a short plain search first"),
    SBENCH_BOOL_OPTION("check_proof", "no", "have CaDiCaL check each clause that it learns"),
    /* As for bitmask, whose place as the default for large boards this plugin takes. */
    SBENCH_CHOICE_OPTION("order", "fewest", "fewest|first", "where the plain search guesses"),
    SBENCH_END_OF_OPTIONS,
};

/* The first two are the plain search's. CaDiCaL does not tell how often it guessed. */
enum { COUNTER_FORMULAS = EFFORT_COUNTERS };
static const char *const counter_names[] = {"search_guesses", "search_nodes", "formulas", NULL};

/* The first turn of each method: dead ends of the plain search, and solutions from the clauses. */
enum { FIRST_PATIENCE = 300, FIRST_SOLUTIONS = 4, TURN_GROWTH = 4 };

typedef struct solver {
    geometry shape;
    search *plain; /* NULL with search = no */
    formula *clauses;
} solver;

static void destroy(void *state) {
    solver *self = state;
    if (self) {
        search_close(self->plain);
        formula_close(self->clauses);
        free(self);
    }
}

static sbench_status create(const sbench_setup *setup, sbench_instance *instance) {
    const bool searches = setup->option_numbers[OPTION_SEARCH];
    solver *self = calloc(1, sizeof *self);
    if (self) {
        geometry_init(&self->shape, setup->box_width, setup->box_height);
        self->clauses = formula_open(&self->shape, setup->option_numbers[OPTION_CHECK_PROOF]);
        if (searches) {
            const search_order order = (search_order)setup->option_numbers[OPTION_ORDER];
            self->plain = search_open(setup->box_width, setup->box_height, order);
        }
    }
    if (!self || !self->clauses || (searches && !self->plain)) {
        destroy(self);
        return sbench_fail(setup->message, SBENCH_FAILED, "out of memory");
    }
    instance->state = self;
    return SBENCH_OK;
}

static uint64_t count_by_clauses(const sbench_task *task, const digit_set *candidates) {
    const solver *self = task->state;
    task->counters[COUNTER_FORMULAS]++;
    formula_load(self->clauses, candidates);
    return formula_count(self->clauses, task->limit, task->solution);
}

/* Clauses are better at finding one solution and at showing that there is no other. The search is
 * far better at listing many. So for a high limit they take ever longer turns, until one is done.
 */
static uint64_t count_in_turns(const sbench_task *task) {
    const solver *self = task->state;
    for (uint64_t length = 1;; length *= TURN_GROWTH) {
        search_set_patience(self->plain, length * FIRST_PATIENCE);
        uint64_t count =
            search_solve(self->plain, task->puzzle, task->limit, task->solution, task->counters);
        if (count != SBENCH_GAVE_UP) {
            return count;
        }
        if (length == 1) {
            task->counters[COUNTER_FORMULAS]++;
            formula_load(self->clauses, search_first_position(self->plain));
        }
        const uint64_t share = length * FIRST_SOLUTIONS;
        count =
            formula_count(self->clauses, share < task->limit ? share : task->limit, task->solution);
        if (count < share || count == task->limit) {
            return count;
        }
    }
}

static uint64_t solve_one(const sbench_task *task) {
    const solver *self = task->state;
    if (self->plain) {
        return count_in_turns(task);
    }
    digit_set candidates[SBENCH_MAX_CELLS];
    for (unsigned cell = 0; cell < self->shape.cells; cell++) {
        const uint8_t given = task->puzzle[cell];
        candidates[cell] = given ? digits_of(given) : self->shape.all_digits;
    }
    return count_by_clauses(task, candidates);
}

static uint64_t solve_pencilmark(const sbench_task *task, const uint16_t *marks) {
    digit_set candidates[SBENCH_PENCILMARK_CELLS];
    for (unsigned cell = 0; cell < SBENCH_PENCILMARK_CELLS; cell++) {
        candidates[cell] = marks[cell];
    }
    return count_by_clauses(task, candidates);
}

static sbench_status solve(void *state, const sbench_solve_batch *batch) {
    return sbench_solve_each(state, batch, solve_one);
}

static sbench_status solve_pencilmarks(void *state, const sbench_solve_batch *batch,
                                       const uint16_t *candidates) {
    return sbench_solve_each_pencilmark(state, batch, candidates, solve_pencilmark);
}

static const void *extension(const char *name) {
    static const sbench_pencilmarks offered = {.size = sizeof offered, .solve = solve_pencilmarks};
    return sbench_offer_pencilmarks(name, &offered);
}

const sbench_plugin *sbench_plugin_v1(void) {
    static const sbench_plugin plugin = {
        .size = sizeof plugin,
        .name = "sat",
        .description = "A short plain search, then clause learning with CaDiCaL",
        .min_side = 4,
        .max_side = SBENCH_MAX_SIDE,
        .solve = solve,
        .create = create,
        .destroy = destroy,
        .options = options,
        .counters = counter_names,
        .extension = extension,
    };
    return &plugin;
}
