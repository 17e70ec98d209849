/* What a worker needs for a library that was built with a sanitizer, for coverage, or to train
 * profile-guided optimisation. */
#pragma once

#include "exec/backend/backend.h"

/* Sets the library's `preload`, `variables` and `writes_counts`, by what it and the libraries on
 * its run path hold. */
bool instrumentation_prepare(strategy *plugin, errmsg *error);
