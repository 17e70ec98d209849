/* What the measuring commands share: their options, progress, saving, printing and exit codes. */
#pragma once

#include "cli/resume.h"
#include "measure/jobs.h"

#define MEASURING_OPTIONS                                                                    \
    (TAKES(FORMAT) | TAKES(OUT) | TAKES(ONLY) | TAKES(SEED) | TAKES(TIME) | TAKES(TIMEOUT) | \
     TAKES(LIMIT) | TAKES(THRESHOLD) | TAKES(STRICT) | TAKES(SKIP_INVALID) | TAKES(SHARD) |  \
     TAKES(RESUME) | TAKES(SET) | TAKES(QUIET))

/* A trial adds its own --time and --only; the others change no measurement. */
#define NOT_REPEATED (DELIVERY_OPTIONS | TAKES(ONLY) | TAKES(TIME) | TAKES(SHARD))

typedef struct measurement {
    const char *config; /* a path, a bundled name, or NULL */
    void *context;

    /* Enters the strategies. If this fails, nothing is measured or saved. */
    bool (*enter)(experiment *work, const arguments *args, void *context, errmsg *error);

    /* These two are explained in gate/stages.h, and may be NULL. */
    bool (*examine)(experiment *work, const char *blindness, void *context, errmsg *error);
    void (*conclude)(experiment *work, const char *blindness, void *context);

    /* Fills the result in place of the jobs, unless it is NULL. False if that was cut short. */
    bool (*carry_out)(void *context, errmsg *error);
} measurement;

/* Returns the exit code. */
int measurement_run(const measurement *self, const arguments *args);
