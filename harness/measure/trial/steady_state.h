/* Warming up a worker that may get quicker for seconds, as a persistent program does whose runtime
 * compiles as it goes. The first worker gets puzzles until its time stops falling, and later ones
 * as many as that took. */
#pragma once

#include "check/checker.h"

typedef struct trial trial;

/* Starts zeroed. */
typedef struct steady_state {
    call_request probe; /* is timed again and again; its count is 0 until it is chosen */
    uint64_t items;     /* that a worker needs; 0 until the first has shown it */
} steady_state;

/* Warms up the present worker. Returns how much longer that took than it would have a warm one. */
uint64_t steady_state_reach(trial *subject);
