/* Relating the solvers that were timed alone on a dataset to the fastest of them. */
#pragma once

#include "measure/experiment.h"

/* Sets their ratio_to_fastest. A solver that covered other puzzles than the fastest is related to
 * a second timing of the fastest on just those. False if such a timing was cut short. */
bool ratio_to_fastest_set(experiment *self, const workload *puzzles, errmsg *error);
