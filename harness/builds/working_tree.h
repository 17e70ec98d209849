/* What the user's working tree has beyond its HEAD: changed, deleted and untracked files. Those
 * that git ignores are left out, as they are from a checkout of the old commit. */
#pragma once

#include "base/buffer.h"

/* Paths from the top of the working tree. Starts zeroed. */
typedef struct tree_changes {
    strings tracked;
    strings untracked;
    bool with_ignored; /* set this to have them count as untracked */
} tree_changes;

bool tree_changes_find(tree_changes *self, const char *top, errmsg *error);
void tree_changes_free(tree_changes *self);

/* Adds their names and hashes to a cache's key. Without changes it adds nothing. */
void tree_changes_describe(const tree_changes *self, const char *top, buffer *key);

/* Makes the same changes in a checkout of HEAD. */
bool tree_changes_apply(const tree_changes *self, const char *top, const char *checkout,
                        errmsg *error);
