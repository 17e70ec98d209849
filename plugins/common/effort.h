/* The two counters of the textbook solvers, so that their figures can be compared. */
#pragma once

#include <stddef.h>

enum {
    EFFORT_GUESSES, /* candidates tried while another was still left to try */
    EFFORT_NODES,   /* positions that the search visited */
    EFFORT_COUNTERS
};

static const char *const effort_names[] = {"guesses", "nodes", NULL};
