/* Finding where the time goes, after it has been measured: for `profile`, and to explain a verdict.
 * Both add to `warnings` what limits the result. */
#pragma once

#include "base/progress.h"
#include "measure/compare/slower_puzzles.h"

/* Gives the entry of a finished trial its profile. False, with the cause, if sbench could not carry
 * that out. */
bool profiling_describe(const trial_setup *timed, progress *watcher, strings *warnings,
                        errmsg *error);

/* Names the functions that account for a verdict, which took `took_ns` to reach. If it cannot, the
 * comparison says why. A side can fail in this too. */
void profiling_explain(const trial_setup sides[SIDES], uint64_t took_ns,
                       result_comparison *comparison, strings *warnings);
