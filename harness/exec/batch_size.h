/* How many boards go into one call. */
#pragma once

#include "exec/strategy.h"

#include <math.h>

/* Usually, so many that puzzles and answers stay in a core's second-level cache. A start-up takes
 * longer calls to outweigh it. A generator without state must make all its `boards` in one call. */
static inline uint32_t batch_capacity(const strategy *subject, geometry shape, uint64_t boards) {
    const uint32_t usual = LESSER(2048 * 81 / geometry_puzzle_size(shape), 4096);
    if (strategy_makes_all_at_once(subject)) {
        return (uint32_t)LESSER(boards, PLAN_MAX_COUNT);
    }
    return subject->traits.has_startup ? 32 * usual : usual;
}

/* At most twice the `last` size, and about `target_ns` long if `done` boards took `ns`. */
static inline uint32_t batch_next_size(uint32_t last, uint32_t done, uint64_t ns,
                                       uint64_t target_ns) {
    const double fitting = (double)target_ns * done / (double)GREATER(ns, 1);
    return (uint32_t)fmax(1, fmin(fmin(2.0 * last, PLAN_MAX_BATCH), fitting));
}
