/* SHA-256, which names plugins and datasets in results. */
#pragma once

#include <nettle/sha2.h>
#include <stdbool.h>

typedef struct digest {
    char hex[2 * SHA256_DIGEST_SIZE + 1];
} digest;

digest digest_of(const void *bytes, size_t size);

/* For data that comes in pieces: sha256_init and sha256_update, then this. */
digest digest_finish(struct sha256_ctx *context);

/* False unless it is a regular file that can be read. */
bool digest_of_file(const char *path, digest *result);
