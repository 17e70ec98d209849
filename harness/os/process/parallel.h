/* Carrying out numbered tasks side by side, each in a copy of this process. */
#pragma once

#include "base/error.h"

#include <stddef.h>

typedef struct parallel {
    size_t count;
    unsigned cores; /* so many tasks work at once; a few that only wait do not count */
    void *context;

    /* Runs in the copy, so it must leave its results in files. */
    bool (*run)(void *context, size_t index, errmsg *error);

    /* Runs in this process. `failure` is NULL if the task went well. */
    void (*ended)(void *context, size_t index, const errmsg *failure);
} parallel;

/* Starts the tasks in order, and returns when all have ended. After an interruption it passes that
 * on to them, and starts no more. They also end if this process is killed. */
void parallel_run(const parallel *order);
