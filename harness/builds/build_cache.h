/* Built checkouts of old commits, kept in the user's cache folder so that each is built once. */
#pragma once

#include "base/progress.h"

#include "base/buffer.h"

typedef struct cached_build {
    char *checkout; /* NULL if none is open */
    int lock;       /* keeps it from being pruned while it is in use */
} cached_build;

/* Finds the build of this commit by this command, or makes it. Close it either way. */
bool build_cache_open(cached_build *self, const char *top, const char *commit, const char *command,
                      progress *watcher, errmsg *error);
void build_cache_close(cached_build *self);
