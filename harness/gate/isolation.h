/* Whether each old version of a gate ran on files of its own. One that shares a file with today's
 * version would hide a change in that file. */
#pragma once

#include "gate/gate.h"

/* Both need the used files. `blindness` says why those may be incomplete, or is NULL. */

/* Refuses a commit from which no old version comes at all. */
bool isolation_check_origin(const gate *self, const experiment *work, const char *blindness,
                            errmsg *error);

/* Names in the result each strategy whose old version is not isolated, and warns of the cause. */
void isolation_warn(const gate *self, experiment *work, const char *blindness);
