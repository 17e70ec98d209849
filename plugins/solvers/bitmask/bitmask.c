/* The plugin around the bit mask search. The algorithm is in search.c. */
#include "common/effort.h"
#include "solvers/bitmask/search.h"

#include <sbench/pencilmarks.h>

enum { OPTION_ORDER };

static const sbench_option options[] = {
    /* The choices are in the order of search_order. */
    SBENCH_CHOICE_OPTION("order", "fewest", "fewest|first",
                         "guess in the cell with the fewest candidates, or in the first open one"),
    SBENCH_END_OF_OPTIONS,
};

static sbench_status create(const sbench_setup *setup, sbench_instance *instance) {
    const search_order order = (search_order)setup->option_numbers[OPTION_ORDER];
    instance->state = search_open(setup->box_width, setup->box_height, order);
    return instance->state ? SBENCH_OK
                           : sbench_fail(setup->message, SBENCH_FAILED, "out of memory");
}

static void destroy(void *state) {
    search_close(state);
}

static uint64_t solve_one(const sbench_task *task) {
    return search_solve(task->state, task->puzzle, task->limit, task->solution, task->counters);
}

static sbench_status solve(void *state, const sbench_solve_batch *batch) {
    return sbench_solve_each(state, batch, solve_one);
}

static uint64_t solve_one_pencilmark(const sbench_task *task, const uint16_t *candidates) {
    return search_solve_candidates(task->state, candidates, task->limit, task->solution,
                                   task->counters);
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

const sbench_plugin *sbench_plugin_v1(void) {
    static const sbench_plugin plugin = {
        .size = sizeof plugin,
        .name = "bitmask",
        .description = "Depth-first search on bit masks, with naked and hidden singles",
        .min_side = 4,
        .max_side = SBENCH_MAX_SIDE,
        .solve = solve,
        .create = create,
        .destroy = destroy,
        .options = options,
        .counters = effort_names,
        .extension = extension,
    };
    return &plugin;
}
