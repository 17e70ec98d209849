/* Limits on what a keeper's descendants really use: resident memory, and bytes written to files.
 *
 * The kernel's own limits count what is merely reserved, and language runtimes and sanitizers
 * reserve terabytes of address space and of sparse files. So the keeper looks from time to time,
 * and more often the nearer the processes are to their memory limit. */
#pragma once

#include <stdint.h>

typedef enum usage_limit { LIMIT_NONE, LIMIT_MEMORY, LIMIT_OUTPUT } usage_limit;

typedef struct usage_limits {
    uint64_t memory;     /* in bytes, or 0 for any */
    uint64_t output;     /* likewise */
    int output_files[2]; /* standard output and error where they are files, or -1 */
    const char *folder;  /* all of whose files are output, or NULL */
    uint64_t input;      /* the bytes that were in that folder at the start */
    uint64_t resident;   /* as last seen */
} usage_limits;

/* Call this before the child starts. It keeps descriptors of its own, from `least_fd` on. */
usage_limits usage_limits_new(uint64_t memory, uint64_t output, const char *folder, int least_fd);

/* The milliseconds until the next check is due, or -1 for never. */
int usage_limits_pause(const usage_limits *self);

/* These give the limit that is exceeded. The second is for when all processes have ended, and gets
 * the most memory that one of them used. */
usage_limit usage_limits_check(usage_limits *self);
usage_limit usage_limits_check_end(const usage_limits *self, uint64_t peak_bytes);
