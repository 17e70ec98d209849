/* Running compilers and linkers, and quoting what they print. */
#pragma once

#include "base/buffer.h"

/* Runs shell commands in `folder`, one for each core at a time. `scratch` is a folder for their
 * files. If one fails, the error is "failed", and then what it printed. */
bool commands_run(const strings *commands, const char *folder, const char *scratch, errmsg *error);

/* Adds lines of a build's output to the message: those from the first error on, or else the last.
 */
void commands_quote_log(const char *path, errmsg *error);
