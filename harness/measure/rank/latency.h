/* The spread over puzzles, from calls that held one puzzle each. */
#pragma once

#include "measure/trial/trial.h"

/* With `batch = 1` the first pass has given these times already. Otherwise this runs a short pass
 * of its own, over the first of the puzzles that the trial has covered. */
void latency_measure(trial *subject);
