/* Finding out whether a solver needs more puzzles in a call than a short turn would give it. */
#pragma once

#include "measure/trial/trial.h"

enum { BATCH_GAIN_FEW_ITEMS = 16 }; /* fewer in a call leave a batch solver partly idle */

/* Whether the first `count` puzzles are clearly quicker in one batch than `step` at a time. This
 * solves them seven times, which the trial's own time does not count. */
bool batch_gain_exists(trial *subject, uint32_t count, uint32_t step);
