/* Comparing two versions: from their interleaved times to a verdict. */
#pragma once

#include "measure/compare/interleave.h"

/* Measures and finishes both trials. The interval misses the true ratio with probability
 * `alpha`. */
result_comparison compare_trials(trial *old, trial *newer, double alpha, progress *watcher);

/* If a side has failed or is unsupported, leaves the comparison nothing but a note that says so,
 * and returns true. */
bool compare_withdraw_verdict(result_comparison *comparison, const result_entry *old,
                              const result_entry *newer);
