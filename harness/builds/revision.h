/* A commit as one side of a gate: its own version of the config, with its own build of the plugins.
 */
#pragma once

#include "builds/build_cache.h"
#include "exec/backend/old_files.h"

typedef struct revision {
    const char *reference;
    bool plain;         /* as in a build_order */
    bool adopts_todays; /* the strategies that its own config lacks, as if it had no config */
} revision;

/* Refuses a config that gives no way to build a commit. */
bool revision_check_plan(const plan *today, const char *reference, errmsg *error);

/* Adds the commit's strategies to `old`. A commit from before the config existed gets those of
 * today's that its build makes. `build` must stay open while they are in use. */
bool revision_load(plan *old, cached_build *build, const plan *today, revision wanted,
                   progress *watcher, errmsg *error);

/* Leads a section to its files in a built checkout. False if they are missing there. */
bool revision_lead(section *part, const cached_build *build, const checkout *built);

/* Whether an old strategy is known to be the commit's own, without running it. */
bool revision_supplies(const cached_build *build, const section *old);
