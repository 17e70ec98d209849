/* `sbench run`: each solver on each dataset, then each generator. */
#ifndef RUN_RANK_H
#define RUN_RANK_H

#include "run/experiment.h"

/* Whether the section takes part in any result that --only selects. */
bool rank_needs(const experiment *self, const section *part);

/* Refuses a plan that gives nothing to run. */
bool rank_check(const experiment *self, errmsg *error);

/* Loads and checks all that is selected. Nothing is timed yet. */
bool rank_prepare(experiment *self, errmsg *error);

/* False if it was cut short; what was finished is in the result. */
bool rank_run(experiment *self, const strategy *const *subjects, size_t count, errmsg *error);

#endif
