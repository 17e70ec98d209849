/* Comparing two versions: from their interleaved times to a verdict. */
#pragma once

#include "base/progress.h"
#include "measure/compare/slower_puzzles.h"

/* Measures and finishes both trials. The interval misses the true ratio with probability
 * `alpha`. Adds to `warnings` what limits the verdict. */
result_comparison compare_trials(trial *old, trial *newer, double alpha, progress *watcher,
                                 strings *warnings);

/* If a side has failed or is unsupported, leaves the comparison nothing but a note that says so,
 * and returns true. */
bool compare_withdraw_verdict(result_comparison *comparison, const result_entry *old,
                              const result_entry *newer);
