/* A baseline's copies of the files that a strategy uses beyond those that it names: imports, helper
 * programs, libraries and tables. They lie in kept/HASH/ under their whole paths, so that folder
 * stands in for the root folder as a checkout does for the working tree. */
#pragma once

#include "exec/strategy.h"
#include "result/result.h"

/* Call this once the backend has kept the strategy. It makes no mirror if that has kept all. */
bool mirror_keep(const strategy *subject, result_strategy *kept, const char *baseline,
                 errmsg *error);

/* Checks the mirror, if there is one, and leads the restored section to it. */
bool mirror_restore(section *part, const result_baseline *whole, const result_strategy *kept,
                    const char *baseline, errmsg *error);
