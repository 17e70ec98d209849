/* Is compiled with the sources of any solver, and makes it PERMILLE thousandths slower. The solver
 * is a function whose name is WRAPPED, or else a plugin whose entry point is now wrapped_plugin. */
#include "handicap.h"

#include <sbench/plugin.h>

#ifndef PERMILLE
#define PERMILLE 0
#endif

/* Both sides have the same instructions, whatever their handicaps. */
static volatile const uint64_t permille = PERMILLE;
static uint64_t excess_ns;

#ifdef WRAPPED
size_t WRAPPED(const char *puzzle, size_t limit, uint32_t flags, char *solution, size_t *guesses);
size_t wrapper(const char *puzzle, size_t limit, uint32_t flags, char *solution, size_t *guesses);

size_t wrapper(const char *puzzle, size_t limit, uint32_t flags, char *solution, size_t *guesses) {
    const uint64_t started_at = clock_now();
    const size_t count = WRAPPED(puzzle, limit, flags, solution, guesses);
    handicap_wait(CLOCK_MONOTONIC, started_at, permille, &excess_ns);
    return count;
}
#else
const sbench_plugin *wrapped_plugin(void);

static sbench_status solve(void *state, const sbench_solve_batch *batch) {
    const uint64_t started_at = clock_now();
    const sbench_status status = wrapped_plugin()->solve(state, batch);
    handicap_wait(CLOCK_MONOTONIC, started_at, permille, &excess_ns);
    return status;
}

const sbench_plugin *sbench_plugin_v1(void) {
    static sbench_plugin plugin;
    plugin = *wrapped_plugin();
    plugin.solve = solve;
    return &plugin;
}
#endif
