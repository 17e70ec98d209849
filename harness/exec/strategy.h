/* Opening a strategy on the backend that its section calls for. */
#pragma once

#include "exec/backend/backend.h"

const backend *strategy_backend(const section *part);

/* The section must outlive the strategy. With `any_kind`, the strategy itself says whether it
 * solves or generates; otherwise it must be what the section says. */
strategy *strategy_open(const section *part, const settings *run, bool any_kind, errmsg *error);

/* The same on a given backend, such as the scripted one of the tests. */
strategy *strategy_open_on(const backend *way, const section *part, const settings *run,
                           bool any_kind, errmsg *error);

/* Gives a strategy that is to be timed its code layouts, or else its single_layout_cause. */
void strategy_relink(strategy *self, const settings *run);

/* Has it run as it was built again. */
void strategy_drop_layouts(strategy *self);

void strategy_free(strategy *self);

/* `AUTO_STRATEGY *name = ...;` calls strategy_free on every way out of the block. */
#define AUTO_STRATEGY __attribute__((cleanup(strategy_free_variable))) strategy
static inline void strategy_free_variable(strategy **variable) {
    strategy_free(*variable);
}

/* A generator without state must make all its boards in one step. */
static inline bool strategy_makes_all_at_once(const strategy *self) {
    return self->generates && !self->traits.keeps_state;
}

/* A solver that only counts has nothing to show at limit 1. */
static inline uint64_t strategy_least_limit(const strategy *self) {
    return self->section->solutions ? 1 : 2;
}

/* Whatever schedules a strategy's calls reads this clock, so that tests can replace it. */
static inline uint64_t strategy_now(const strategy *self) {
    return self->backend->now(self);
}
