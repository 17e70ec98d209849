/* Whether strategies with several cores really had them. The load on one core is taken off a call's
 * time, but that on the cores of its threads cannot be, so it is measured over whole jobs. */
#pragma once

#include "measure/jobs.h"

typedef struct core_watch {
    uint64_t wanted; /* the most cores that one of the jobs' strategies has */
    uint64_t started_at;
    int64_t others_ns;
} core_watch;

core_watch free_cores_watch(const job *jobs, size_t count);

/* Call it once the workers of those jobs have ended. */
void free_cores_warn(const core_watch *watch, const job *jobs, result_set *result);
