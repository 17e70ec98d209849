/* An experiment's datasets, which are read from files or made by generators. */
#pragma once

#include "measure/experiment.h"

/* Adds the section's workload to the experiment, and describes it in the result as the plan's
 * dataset of this `number`, from 1. If its generator breaks down, that becomes an entry of the
 * result, and there is no workload. */
bool datasets_load(experiment *self, const section *part, uint64_t number, errmsg *error);
