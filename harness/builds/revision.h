/* A commit as a baseline: its own version of the config, with its own build of the plugins. */
#pragma once

#include "builds/build_cache.h"
#include "exec/backend/old_files.h"

/* Adds the commit's strategies to `old`. A commit from before the config existed gets those of
 * today's that its build makes. `build` must stay open while they are in use. */
bool revision_load(plan *old, cached_build *build, const plan *today, const char *reference,
                   progress *watcher, errmsg *error);

/* Leads a section to its files in a built checkout. False if they are missing there. */
bool revision_lead(section *part, const cached_build *build, const checkout *built);

/* Whether an old strategy is known to be the commit's own, without running it. */
bool revision_supplies(const cached_build *build, const section *old);
