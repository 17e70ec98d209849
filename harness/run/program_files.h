/* A `command =` strategy in a baseline: copies of the files that its command names. */
#ifndef RUN_PROGRAM_FILES_H
#define RUN_PROGRAM_FILES_H

#include "run/invocation.h"

/* Whether it is a sound command that names no file. Kept, it would be compared with itself. */
bool kept_program_is_empty(const section *part);

/* Copies the files into `home`, and replaces *command by one that runs the copies from there. */
bool kept_program_save(const invocation *how, const char *home, char **command, errmsg *error);

/* Whether the files of a restored section still have this hash. */
bool kept_program_check(const section *part, const char *sha256, errmsg *error);

#endif
