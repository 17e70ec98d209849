/* What a gate compares: each strategy of today's config with its old version, from a baseline or a
 * commit. The new version is the working tree's or a commit's. It notes in the result which
 * strategies are new, and which have vanished. */
#pragma once

#include "builds/today.h"
#include "measure/experiment.h"

#define GIT_PREFIX "git:"

typedef enum unbuilt_side { UNBUILT_NEITHER, UNBUILT_OLD, UNBUILT_NEW } unbuilt_side;

/* Starts zeroed, and must outlive the experiment's work. */
typedef struct gate {
    plan old;
    cached_build build;
    todays_build today;
    char *working_tree;   /* the top of the user's, against a commit; else NULL */
    result_baseline kept; /* the description of a baseline's folder */
    unbuilt_side unbuilt; /* after gate_enter has failed, the side that was the cause */
} gate;

/* Enters the strategies into the experiment. `against` is a baseline's folder, or git:REF. `newer`
 * is git:REF, or NULL for the working tree. */
bool gate_enter(gate *self, experiment *work, const char *against, const char *newer,
                errmsg *error);

/* A gate's parts in the stages of its experiment; see stages.h. */
bool gate_examine(experiment *work, const char *blindness, void *self, errmsg *error);
void gate_conclude(experiment *work, const char *blindness, void *self);

void gate_free(gate *self);
