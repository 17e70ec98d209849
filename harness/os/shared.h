/* Memory shared with a child process. It has no name, so nothing outlives the processes. */
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

typedef struct shared {
    int fd;
    uint8_t *bytes;
    size_t size;
} shared;

/* The child can never resize it, and can write to it only if `child_writes`. */
bool shared_create(shared *memory, size_t size, bool child_writes, errmsg *error);
void shared_free(shared *memory);

/* In the child. An access beyond the last page faults. NULL on failure. */
uint8_t *shared_attach(int fd, bool writable);

/* A descriptor of an unchangeable copy of these bytes, or -1. */
int shared_snapshot(const char *name, const void *bytes, size_t size, errmsg *error);
