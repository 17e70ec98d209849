/* Finding a commit's own version of today's config, even if that has been renamed or moved. */
#pragma once

#include "config/plan.h"
#include "exec/backend/old_files.h"

/* Its path in the checkout, or NULL if the commit has none. */
char *old_config_find(const plan *today, const checkout *built);
