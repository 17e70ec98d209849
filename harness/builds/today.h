/* Today's strategies, as the config's [build] command makes them in a copy of the working tree. So
 * they are never stale, and are built just as the old ones are. */
#pragma once

#include "builds/build_cache.h"
#include "config/plan.h"

/* Starts zeroed, and must outlive the use of its sections. */
typedef struct todays_build {
    plan strategies; /* none if they are used as they lie */
    cached_build build;
    char *working_tree; /* the top of the user's, if it was built */
} todays_build;

/* Builds nothing without a [build] section or a commit, or with relink = no. */
bool todays_build_open(todays_build *self, const plan *config, progress *watcher, errmsg *error);

/* The section to open for one of the config. */
NEVER_NULL const section *todays_build_section(const todays_build *self, const section *part);

void todays_build_free(todays_build *self);
