/* One gate between two commits of a range. It is the gate of `--against git:OLD --new git:NEW`, but
 * saves and prints nothing. */
#pragma once

#include "gate/gate.h"
#include "history/range_work.h"

/* The caller frees `gated` either way. If it fails because a commit does not build, `unbuilt`
 * says which one. */
bool commit_gate_run(range_work *range, const commit_pair *pair, result_set *gated,
                     unbuilt_side *unbuilt, errmsg *error);

/* Goes as far as a gate goes before it measures. */
bool commit_gate_prepare(range_work *range, const commit_pair *pair, errmsg *error);
