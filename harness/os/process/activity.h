/* What a process and all its descendants are doing. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

typedef struct activity {
    uint64_t cpu_ns; /* of the descendants alone, dead ones too, in the kernel's ticks */
    bool working;    /* a thread runs, or waits for a core or for the disk */
} activity;

/* It reads the state of every process of the machine, so call it a few times a second at most. */
activity activity_of(pid_t root);
