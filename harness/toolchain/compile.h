/* Building a shared library from the files that a section names with `source`. */
#pragma once

#include "config/plan.h"
#include "toolchain/cache.h"

#define COMPILE_LIBRARY "plugin.so"

/* Whether the name is that of a C or C++ file. */
bool compile_takes(const char *name);

/* Opens a temporary entry that holds COMPILE_LIBRARY, and its link record in LINK_RECORDS. It
 * compiles only the files whose objects are not in the cache. Outside that, it writes only the
 * files of a build for coverage. */
bool compile_library(cache_entry *built, const section *part, errmsg *error);
