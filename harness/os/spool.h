/* Writing a file on a thread of its own, so that the kernel's copying overlaps with making the
 * text. The two take about as long as each other for a large file of grids. */
#pragma once

#include "base/buffer.h"

typedef struct spool spool;

/* `name` is for messages, and must outlive the spool. */
spool *spool_open(int fd, const char *name);

/* Takes the text, and leaves an empty buffer in its place. A failed write shows in a later call. */
bool spool_write(spool *self, buffer *text, errmsg *error);

/* Waits until all is written, and frees the spool. */
bool spool_close(spool *self, errmsg *error);
