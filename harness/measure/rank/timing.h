/* Spending a budget on one trial alone, in rounds that each have a fresh worker. docs/measuring.md
 * has the method. */
#pragma once

#include "base/progress.h"
#include "measure/trial/trial.h"

enum { TIMING_MOST_ROUNDS = 10 };

/* Gives the nanoseconds and items of each round, and returns their number. `watcher` may be
 * NULL. */
size_t timing_run(trial *subject, progress *watcher, fraction rounds[TIMING_MOST_ROUNDS]);
