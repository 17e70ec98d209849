/* Whether the files that a strategy uses changed between two results that are to be joined. Files
 * go by their names, since shards may lie in other folders. One that only a single result lists
 * proves nothing: a strategy may use it for some datasets only. */
#pragma once

#include "result/result.h"

/* The name of a changed file that holds code or that an option names, or NULL. The two are then
 * different builds. */
const char *changed_files_find_build(const result_strategy *one, const result_strategy *other);

/* Warns in `whole` of each changed file, for results that have the same strategies. */
void changed_files_warn(result_set *whole, const result_set *part);
