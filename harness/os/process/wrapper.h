/* Putting a tool such as gdb, Valgrind or perf in front of a child's command. */
#pragma once

#include "os/process/child.h"

/* Turns a spec with `wrap` into one that runs the tool on our terminal, without limits. The spec
 * then points into the returned words. */
strings wrapper_apply(child_spec *spec);

/* Refuses words that name no tool that can be run. */
bool wrapper_check(const char *wrap, errmsg *error);
