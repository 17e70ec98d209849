/* What the measuring commands share: their options, progress, saving, printing and exit codes. */
#ifndef CLI_MEASUREMENT_H
#define CLI_MEASUREMENT_H

#include "cli/args.h"
#include "run/experiment.h"

#define MEASURING_OPTIONS                                                                    \
    (TAKES(FORMAT) | TAKES(OUT) | TAKES(ONLY) | TAKES(SEED) | TAKES(TIME) | TAKES(TIMEOUT) | \
     TAKES(LIMIT) | TAKES(THRESHOLD) | TAKES(STRICT) | TAKES(SKIP_INVALID) | TAKES(SHARD) |  \
     TAKES(RESUME) | TAKES(SET) | TAKES(QUIET))

typedef struct measurement {
    const char *config; /* a path, a bundled name, or NULL */
    void *context;

    /* Loads and checks everything. If this fails, nothing is measured or saved. */
    bool (*prepare)(experiment *work, const arguments *args, void *context, errmsg *error);

    /* False if it was cut short; what is in the result is saved all the same. */
    bool (*measure)(experiment *work, void *context, errmsg *error);
} measurement;

/* Returns the exit code. */
int measurement_run(const measurement *self, const arguments *args);

#endif
