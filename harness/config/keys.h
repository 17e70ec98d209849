/* The keys of a config: one table says where each may stand, how it is read, and its default. */
#pragma once

#include "config/plan.h"

/* Sets or replaces a key, an "option.NAME" or a "sweep.KEY". `origin` is kept for later
 * messages. */
bool keys_set(section *part, const char *key, const char *value, const char *origin, errmsg *error);

/* Whether the key has a value or a sweep, whichever of the two `key` names. */
bool keys_given(const section *part, const char *key);
void keys_end_sweep(section *part, const char *key); /* if the key has one */

/* "depth" for "option.depth"; any other key as it is. */
const char *keys_short_name(const char *key);

void keys_set_defaults(section *run);
void keys_copy(section *to, const section *from);  /* those that were given */
void keys_write(const section *part, buffer *out); /* every value, for a hash */
void keys_free(section *part);
