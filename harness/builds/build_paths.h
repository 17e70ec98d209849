/* A [build] command may reach the working tree by absolute paths, in its own text or through the
 * environment. They must lead into the checkout, whether or not the build has made them yet. */
#pragma once

#include "exec/backend/old_files.h"

/* Adds shell commands that export each variable that has such a path. */
void build_paths_lead_environment(const checkout *tree, buffer *script);

/* The shell command with its paths led. The checkout gets copies of the ignored files it names. */
NEVER_NULL char *build_paths_lead_command(const checkout *tree, const char *command);
