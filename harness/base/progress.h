/* A callback through which a long task reports its progress. */
#pragma once

#include <stddef.h>

typedef struct progress {
    /* Called often; `share` runs from 0 to 1 within the step. May be NULL. */
    void (*show)(struct progress *self, double share);
    void *context;
    const char *strategy; /* either may be NULL */
    const char *dataset;
    size_t step; /* from 1 */
    size_t steps;
} progress;

static inline void progress_show(progress *self, double share) {
    if (self && self->show) {
        self->show(self, share);
    }
}

static inline void progress_next(progress *self, const char *label, const char *dataset_label) {
    self->strategy = label;
    self->dataset = dataset_label;
    self->step++;
    progress_show(self, 0);
}
