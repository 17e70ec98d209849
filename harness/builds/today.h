/* Today's strategies, as the config's [build] command makes them in a copy of the working tree. So
 * they are never stale, and are built just as the old ones are. */
#pragma once

#include "builds/build_cache.h"
#include "config/plan.h"
#include "result/result.h"

/* Starts zeroed, and must outlive the use of its sections. */
typedef struct todays_build {
    plan strategies; /* none if they are used as they lie */
    cached_build build;
    char *working_tree;       /* the top of the user's, if it was built */
    bool needs_ignored_files; /* so it was not built; only against a baseline of release 1 */
} todays_build;

/* Builds nothing without a [build] section or a commit, or with relink = no. `rival` is the
 * baseline that it will be compared with, or NULL. */
bool todays_build_open(todays_build *self, const plan *config, const result_baseline *rival,
                       progress *watcher, errmsg *error);

/* Has a commit stand for the working tree. Then `strategies` has all that there are. */
bool todays_build_open_commit(todays_build *self, const plan *config, const char *reference,
                              const result_baseline *rival, progress *watcher, errmsg *error);

/* The section to open for one of the config. */
NEVER_NULL const section *todays_build_section(const todays_build *self, const section *part);

void todays_build_free(todays_build *self);
