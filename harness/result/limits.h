/* What a saved result or baseline may hold at most. docs/limits.md lists the same figures. */
#ifndef RESULT_LIMITS_H
#define RESULT_LIMITS_H

#include "base/error.h"

#include <stddef.h>

enum {
    LIMIT_BYTES = 128 << 20,
    LIMIT_NESTING = 64,
    LIMIT_CONTAINERS = 1000000,
    LIMIT_VALUES = 5000000,
    LIMIT_STRING = 4 << 20,
    LIMIT_LABEL = 4096,    /* a label may be the path of a plugin */
    LIMIT_DATASETS = 2500, /* reports go through all entries for each */
    LIMIT_ITEMS = 25000,   /* both sides of every pairing and generator that a config may have */
};

/* A parsed document takes up to eighty times the memory of its text, so the text is checked against
 * these limits before it is parsed. This does not check that it is JSON. */
bool limits_check(const char *text, size_t size, errmsg *error);

#endif
