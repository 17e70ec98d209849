/* `sbench history`. Each commit is compared with one reference, the oldest that works, so that the
 * machine's drift cancels and errors do not add up along the range. Where two neighbours seem to
 * differ, they are compared directly, and only that verdict makes a step. */
#pragma once

#include "history/range_work.h"

enum {
    HISTORY_USUAL_SAMPLES = 50,
    HISTORY_MOST_SAMPLES = 1000,
    HISTORY_MOST_POINTS = 5000, /* commits times series, so that the result can be read back */
};

/* `span` is A..B. It lists in the result at most `samples` commits, evenly spaced, with both ends.
 */
bool history_open(range_work *self, experiment *whole, const char *span, size_t samples,
                  errmsg *error);

/* Measures what the result still lacks. False if that was cut short. */
bool history_run(range_work *self, errmsg *error);
