/* A conversation that a worker under a wrapper goes through by itself. It lies in shared memory,
 * behind the descriptor of the socket, so a debugger can run the worker any number of times. */
#pragma once

#include "protocol/messages.h"

#define RECORDING_FLAG "--internal-recorded-worker"

/* The libraries to preload. The wrapper itself must not get them. */
#define RECORDING_PRELOAD "SBENCH_WORKER_PRELOAD"

typedef enum recording_state {
    RECORDING_UNPLAYED,
    RECORDING_STARTED,
    RECORDING_FINISHED
} recording_state;

typedef struct recording {
    request requests[REQUEST_CALL + 1];
    uint32_t count;

    /* The worker sets these, afresh in each run. */
    recording_state state;
    reply last_reply;
} recording;
