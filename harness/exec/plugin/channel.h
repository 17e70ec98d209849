/* The parent's end of the conversation with one worker process. */
#pragma once

#include "exec/backend/backend.h"
#include "exec/backend/supervisor.h"

typedef struct channel {
    supervisor supervisor;
    int socket;
    request request; /* fill it, then send */
    reply reply;
} channel;

typedef struct channel_spec {
    const strategy *plugin;
    const settings *settings;
    int input_fd; /* the shared memory, or -1 */
    int output_fd;
    uint32_t code_layout;
} channel_spec;

/* Starts a worker and has it load the library. If that is done, reply.plugin describes it. */
void channel_open(channel *self, const channel_spec *spec, outcome *result);
void channel_close(channel *self);

void channel_send(channel *self, request_kind kind);

/* After anything but OUTCOME_DONE the worker is gone. */
void channel_receive(channel *self, deadline limit, outcome *result);

/* Likewise for loading and creating, which have a generous deadline of their own. */
void channel_receive_start_up(channel *self, uint64_t timeout_ns, outcome *result);
