/* The parent's end of the conversation with one worker process. */
#pragma once

#include "exec/backend/backend.h"
#include "exec/backend/supervisor.h"
#include "protocol/recording.h"

typedef struct channel_spec {
    const strategy *plugin;
    const settings *settings;
    int input_fd; /* the shared memory, or -1 */
    int output_fd;
    uint32_t code_layout;
} channel_spec;

/* With a wrapper, an ordinary worker still answers LOAD and CREATE. The first call, or a crash
 * before it, then has a worker under the wrapper go through the whole conversation. */
typedef struct channel {
    supervisor supervisor;
    channel_spec spec; /* without its settings */
    int socket;
    request request; /* fill it, then send */
    reply reply;
    const char *wrap;
    recording sent; /* only with a wrapper */
} channel;

/* The variables of a worker, with the libraries to preload under the given name. */
strings channel_environment(const strategy *plugin, const char *preload_name);

/* Starts a worker and has it load the library. If that is done, reply.plugin describes it. */
void channel_open(channel *self, const channel_spec *spec, outcome *result);
void channel_close(channel *self);

void channel_send(channel *self, request_kind kind);

/* After anything but OUTCOME_DONE the worker is gone. */
void channel_receive(channel *self, deadline limit, outcome *result);

/* Likewise for loading and creating, which have a generous deadline of their own. */
void channel_receive_start_up(channel *self, uint64_t timeout_ns, outcome *result);
