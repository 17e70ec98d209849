/* Which strategies take or make pencilmark puzzles. */
#pragma once

#include "exec/backend/options.h"
#include "sbench/pencilmarks.h"

/* A plugin offers the extension. For a function or a program, its section says so. */
static inline bool strategy_takes_pencilmarks(const strategy *self) {
    return self->info.pencilmarks || self->section->pencilmarks;
}

static inline bool strategy_makes_pencilmarks(const strategy *self) {
    const uint32_t option = options_find(&self->info, SBENCH_PENCILMARKS_OPTION);
    return self->generates && self->info.pencilmarks && option < self->options.option_count &&
           self->options.option_numbers[option];
}

/* The geometry of the boards that a strategy gets or makes when it is asked for this one. */
static inline geometry strategy_shape(const strategy *self, geometry asked) {
    return asked.side == 9 && strategy_makes_pencilmarks(self) ? geometry_of_pencilmarks() : asked;
}

/* Why the strategy must not be started on this geometry, or NULL. */
static inline const char *strategy_pencilmark_mismatch(const strategy *self, geometry shape) {
    if (!shape.pencilmarks) {
        return strategy_makes_pencilmarks(self) ? "it makes pencilmark puzzles only at 9x9" : NULL;
    }
    if (strategy_takes_pencilmarks(self)) {
        return NULL;
    }
    return self->section->function || self->section->command
               ? "it gets pencilmark puzzles only with pencilmarks = yes, or --pencilmarks yes"
               : "it does not take pencilmark puzzles";
}
