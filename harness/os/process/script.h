/* Running a short shell script to its end, and keeping what it prints. */
#pragma once

#include "base/buffer.h"

/* `words`, up to a NULL, become $1, $2 and so on. `output` gets the end of standard output,
 * trimmed. Unless the script exits with 0, the error says how it ended and what it last printed. */
bool script_run(const char *script, const char *folder, const char *const *words, buffer *output,
                errmsg *error);
