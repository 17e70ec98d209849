/* What a gate compares: each strategy of today's config with its old version, from a baseline or a
 * commit. It notes in the result which strategies are new, and which have vanished. */
#pragma once

#include "builds/today.h"
#include "measure/experiment.h"

/* Starts zeroed, and must outlive the experiment's work. */
typedef struct gate {
    plan old;
    cached_build build;
    todays_build today;
    char *working_tree;   /* the top of the user's, against a commit; else NULL */
    result_baseline kept; /* the description of a baseline's folder */
} gate;

/* Enters the strategies into the experiment. `against` is a baseline's folder, or git:REF. */
bool gate_enter(gate *self, experiment *work, const char *against, errmsg *error);

/* A solver that no longer takes a dataset has vanished from it. Call this after the jobs. */
void gate_note_lost_support(result_set *result);

void gate_free(gate *self);
