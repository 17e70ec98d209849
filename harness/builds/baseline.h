/* A baseline: a folder with copies of the strategies' binaries, and baseline.json, which describes
 * them. It holds no times, since a gate measures both sides afresh. */
#pragma once

#include "builds/today.h"
#include "exec/strategy.h"
#include "result/result.h"

#define BASELINE_FILE "baseline.json"

/* Keeps the strategies that `about` describes, and changes it to describe the copies. An earlier
 * baseline stays whole until the new one is. */
bool baseline_save(strategy *const *strategies, result_set *about, const todays_build *today,
                   const char *folder, errmsg *error);

/* Adds its strategies to `old`, after checking every copy against its hash. `kept` gets its
 * description, which the caller frees either way. */
bool baseline_load(plan *old, result_baseline *kept, const char *folder, errmsg *error);
