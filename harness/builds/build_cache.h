/* Built checkouts, kept in the user's cache so that each is built once. */
#pragma once

#include "base/progress.h"
#include "toolchain/cache.h"

/* Starts zeroed. */
typedef struct cached_build {
    char *checkout; /* NULL if none is open */
    char *commit;
    char *links; /* the folder of its link records */
    cache_entry entry;
} cached_build;

typedef struct build_order {
    const char *top; /* of the working tree */
    const char *commit;
    bool with_changes;   /* those of the working tree, whose HEAD is `commit` */
    const char *command; /* NULL if the files need no building */
    bool with_ignored;   /* the files that git ignores count among the changes */
    bool plain; /* the compiler gets no flag for relinking, so the code lies as the user's */
} build_order;

/* Finds this build, or makes it. Close it either way. */
bool build_cache_open(cached_build *self, const build_order *order, progress *watcher,
                      errmsg *error);
void build_cache_close(cached_build *self);
