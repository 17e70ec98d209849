/* One living process of a persistent program, with a pipe for puzzles and one for answers. */
#pragma once

#include "exec/backend/supervisor.h"
#include "exec/program/invocation.h"
#include "exec/program/program_output.h"
#include "os/process/session.h"

/* Starts zeroed. It holds both ends of each pipe, so that a write raises no SIGPIPE, and only the
 * keeper tells of the program's end. */
typedef struct coprocess {
    supervisor supervisor;
    session members;
    uint64_t limit; /* that it was started with */
    int input[2];
    int output[2];
    writer puzzles;
    size_t sent;         /* bytes of their text */
    buffer unread;       /* the start of a line of its output */
    uint32_t lines;      /* of its output so far */
    uint64_t overrun_ns; /* at most this much of the last exchange came after its last answer */
} coprocess;

bool coprocess_start(coprocess *self, const invocation *how, const settings *run, geometry shape,
                     uint64_t limit, errmsg *error);

/* Gives it `count` more puzzles. They are written while coprocess_receive waits. */
void coprocess_send(coprocess *self, const uint8_t *puzzles, uint32_t count);

/* Reads until `answers` is complete or has a flaw, which is WAIT_READABLE. After WAIT_LATE it may
 * be called again. With an `allowed_ns` of 0 it waits for ever. */
wait_result coprocess_receive(coprocess *self, program_output *answers, uint64_t allowed_ns);

/* Whether it has taken all that it was sent. */
bool coprocess_has_read_all(const coprocess *self);

void coprocess_end_input(coprocess *self);

/* Ends its input, and the process too after `grace_ns`. It can then be started again. */
void coprocess_stop(coprocess *self, uint64_t grace_ns);

/* Stops it after a wait that did not end well, and puts the cause into words. */
void coprocess_fail(coprocess *self, wait_result waited, outcome *result);

static inline bool coprocess_running(const coprocess *self) {
    return supervisor_running(&self->supervisor);
}
