/* The user's build cache: folders of built checkouts, objects and code layouts. Each is named by a
 * hash of all that went into it, and never changes once it is whole. */
#pragma once

#include "base/buffer.h"

/* Starts zeroed. An open entry is not removed by any other sbench. */
typedef struct cache_entry {
    char *folder; /* NULL if none is open */
    int lock;
    bool temporary;
} cache_entry;

/* Fills an empty folder. */
typedef bool cache_maker(const char *folder, const void *context, errmsg *error);

/* Opens the entry of this name, and first has it made if it is not there. Of several processes, one
 * makes it and the others wait. Without `make`, a missing entry gives false. */
bool cache_open(cache_entry *self, const char *name, cache_maker *make, const void *context,
                errmsg *error);

/* Opens a new, empty entry, which is removed when it is closed. */
bool cache_open_temporary(cache_entry *self, errmsg *error);

/* Call it whether or not the entry could be opened. */
void cache_entry_free(cache_entry *self);

/* Whether an absolute path lies in the cache, where sbench may write. */
bool cache_holds(const char *path);
