/* The keys of a config: one table says where each may stand, how it is read, and its default. */
#pragma once

#include "config/plan.h"

/* Sets or replaces a key, or an "option.NAME". `origin` is kept for later messages. */
bool keys_set(section *part, const char *key, const char *value, const char *origin, errmsg *error);
bool keys_given(const section *part, const char *key);

void keys_set_defaults(section *run);
void keys_copy(section *to, const section *from);  /* those that were given */
void keys_write(const section *part, buffer *out); /* every value, for a hash */
void keys_free(section *part);
