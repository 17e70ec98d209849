/* What the command lines of `bisect` and `history` share. */
#pragma once

#include "cli/measurement.h"
#include "history/range_work.h"

#define RANGE_OPTIONS ((MEASURING_OPTIONS & ~TAKES(SHARD)) | TAKES(DATASET) | TAKES(KNOWN))

/* Call this before the range is opened. `gate` is the command that repeats one of its comparisons.
 */
bool range_options_apply(range_work *range, experiment *work, const arguments *args,
                         const command *gate, errmsg *error);
