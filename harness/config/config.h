/* Reading an INI file into a plan. */
#pragma once

#include "config/plan.h"

/* Both add to a plan fresh from plan_init. Messages start with "file:line:". */
bool config_load(plan *self, const char *path, errmsg *error);
bool config_parse(plan *self, const char *path, const char *text, size_t size, errmsg *error);
