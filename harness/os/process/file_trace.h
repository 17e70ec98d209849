/* Learning which files child processes read or run, whatever their language and however they find
 * them. It slows each of their opens, so nothing that is timed may run under it. */
#pragma once

#include "base/buffer.h"

/* Absolute paths. It starts zeroed. */
typedef struct file_trace {
    strings read; /* regular files that were run, or opened only to be read */
    strings written;
} file_trace;

/* Calls `work`, and adds the files of each process that it starts, and of their descendants. `work`
 * must end them before it returns. False if the lists may be incomplete; this needs Linux 5.5. */
bool file_trace_run(file_trace *files, void (*work)(void *context), void *context, errmsg *error);

void file_trace_free(file_trace *files);
