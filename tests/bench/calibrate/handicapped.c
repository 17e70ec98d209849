/* The bit mask solver with a handicap on every call, or on one puzzle in 200. */
#include "common/effort.h"
#include "handicap.h"
#include "solvers/bitmask/search.h"

#include <stdlib.h>

enum { OPTION_PERMILLE, OPTION_RARE_FACTOR };
enum { RARITY = 200 };

static const sbench_option options[] = {
    SBENCH_INT_OPTION("permille", "0", 0, 1000000, "thousandths of its time added to each call"),
    SBENCH_INT_OPTION("rare_factor", "1", 1, 1000, "times as long on one puzzle in 200"),
    SBENCH_END_OF_OPTIONS,
};

typedef struct handicapped {
    search *solver;
    uint64_t permille;
    uint64_t rare_permille;
    uint64_t excess_ns;
} handicapped;

static uint64_t thread_time(void) {
    return clock_read(CLOCK_THREAD_CPUTIME_ID);
}

static void dawdle(handicapped *self, uint64_t started_at, uint64_t permille) {
    handicap_wait(CLOCK_THREAD_CPUTIME_ID, started_at, permille, &self->excess_ns);
}

/* By content, so that a puzzle is as slow when it is run again. The hash is FNV-1a. */
static bool is_rare(const sbench_task *task) {
    const size_t side = (size_t)task->box_width * task->box_height;
    uint32_t hash = 2166136261U;
    for (size_t cell = 0; cell < side * side; cell++) {
        hash = (hash ^ task->puzzle[cell]) * 16777619U;
    }
    return hash < UINT32_MAX / RARITY;
}

/* A version without a handicap hashes and reads the clock too, so the wait is all that differs. */
static uint64_t solve_one(const sbench_task *task) {
    handicapped *self = task->state;
    const bool rare = is_rare(task);
    const uint64_t started_at = rare ? thread_time() : 0;
    const uint64_t count =
        search_solve(self->solver, task->puzzle, task->limit, task->solution, task->counters);
    if (rare) {
        dawdle(self, started_at, self->rare_permille);
    }
    return count;
}

static sbench_status solve(void *state, const sbench_solve_batch *batch) {
    handicapped *self = state;
    const uint64_t started_at = thread_time();
    const sbench_status status = sbench_solve_each(state, batch, solve_one);
    dawdle(self, started_at, self->permille);
    return status;
}

static sbench_status create(const sbench_setup *setup, sbench_instance *instance) {
    handicapped *self = malloc(sizeof *self);
    search *solver = search_open(setup->box_width, setup->box_height, SEARCH_FEWEST_CANDIDATES);
    if (!self || !solver) {
        free(self);
        search_close(solver);
        return sbench_fail(setup->message, SBENCH_FAILED, "out of memory");
    }
    *self = (handicapped){solver, (uint64_t)setup->option_numbers[OPTION_PERMILLE],
                          (uint64_t)(setup->option_numbers[OPTION_RARE_FACTOR] - 1) * 1000, 0};
    instance->state = self;
    return SBENCH_OK;
}

static void destroy(void *state) {
    handicapped *self = state;
    search_close(self->solver);
    free(self);
}

const sbench_plugin *sbench_plugin_v1(void) {
    static const sbench_plugin plugin = {
        .size = sizeof plugin,
        .name = "handicapped",
        .description = "The bit mask solver, slowed down by a known amount",
        .min_side = 4,
        .max_side = SBENCH_MAX_SIDE,
        .solve = solve,
        .create = create,
        .destroy = destroy,
        .options = options,
        .counters = effort_names,
    };
    return &plugin;
}
