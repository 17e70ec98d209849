/* A copy of a plugin's library as a real file in the build cache. Other programs can read its
 * symbols there, even after sbench has ended. */
#pragma once

#include "exec/backend/backend.h"

/* A descriptor of the copy, or -1. */
int lasting_copy_open(const strategy *plugin, errmsg *error);
