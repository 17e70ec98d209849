/* What can change the outcome of a [build] command, apart from the files that it builds. */
#pragma once

#include "base/buffer.h"

/* Adds the command, the environment variables, the compilers and the processor to a cache's key. */
void build_environment_describe(const char *command, buffer *key);
