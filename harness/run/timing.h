/* Spending a budget on one trial, and estimating its time per item. docs/measuring.md has the
 * method. */
#ifndef RUN_TIMING_H
#define RUN_TIMING_H

#include "base/progress.h"
#include "run/trial.h"

/* Runs and finishes the trial. False if it was aborted; there is no entry then. Without
 * a watcher it is a side measurement, which takes no latencies. */
bool measure_trial(trial *subject, progress *watcher, result_entry *entry, errmsg *error);

/* Sets the entry's time, unless it failed, from the nanoseconds and items of independent rounds. */
void measure_estimate(result_entry *entry, const fraction *rounds, size_t count);

/* The next batch size: at most twice the last, and about `target_ns` long at this pace. */
uint32_t measure_next_batch(uint32_t last, uint32_t done, uint64_t ns, uint64_t target_ns);

#endif
