/* What the measuring commands share: their options, progress, saving, printing and exit codes. */
#pragma once

#include "cli/args.h"
#include "measure/jobs.h"

#define MEASURING_OPTIONS                                                                    \
    (TAKES(FORMAT) | TAKES(OUT) | TAKES(ONLY) | TAKES(SEED) | TAKES(TIME) | TAKES(TIMEOUT) | \
     TAKES(LIMIT) | TAKES(THRESHOLD) | TAKES(STRICT) | TAKES(SKIP_INVALID) | TAKES(SHARD) |  \
     TAKES(RESUME) | TAKES(SET) | TAKES(QUIET))

typedef struct measurement {
    const char *config; /* a path, a bundled name, or NULL */
    void *context;

    /* Enters the strategies. If this fails, nothing is measured or saved. */
    bool (*enter)(experiment *work, const arguments *args, void *context, errmsg *error);

    /* Examines the strategies once their files are known. `blindness` says why those may be
     * incomplete, or is NULL. If this fails, nothing is measured or saved. May be NULL. */
    bool (*examine)(experiment *work, const char *blindness, void *context, errmsg *error);

    /* Adds to the result after the jobs, even if they were cut short. May be NULL. */
    void (*conclude)(experiment *work, const char *blindness, void *context);
} measurement;

/* Returns the exit code. */
int measurement_run(const measurement *self, const arguments *args);
