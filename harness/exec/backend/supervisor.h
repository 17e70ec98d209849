/* Watching a child process: its deadline, what it prints, and why it ended. */
#pragma once

#include "exec/backend/outcome.h"

enum { SUPERVISOR_KEPT_BYTES = 64 << 10 };

typedef struct supervisor {
    child process;
    const char *wrap; /* as in the spec */
    int printed_fd;
    size_t printed_length;
    bool reports_crash;  /* since the wait began, it has printed the start of a crash report */
    child_end end;       /* once stopped */
    uint64_t peak_bytes; /* over all children so far */
    char printed[2 * SUPERVISOR_KEPT_BYTES + 1]; /* the end of what it printed */
} supervisor;

typedef struct deadline {
    uint64_t allowed_ns;               /* 0 waits for ever */
    const volatile uint64_t *progress; /* the wait starts afresh when this rises; may be NULL */
    uint64_t most_progress;
} deadline;

typedef enum wait_result { WAIT_READABLE, WAIT_ENDED, WAIT_LATE, WAIT_INTERRUPTED } wait_result;

/* Standard output and error go to the supervisor, where the spec leaves them at -1. With a
 * wrapper, they go to the terminal. */
bool supervisor_start(supervisor *self, child_spec spec, errmsg *error);

/* Waits until `fd` is readable (-1 for none), the child ends, or the deadline passes. */
wait_result supervisor_wait(supervisor *self, int fd, deadline limit);

void supervisor_stop(supervisor *self, uint64_t grace_ns);

/* Stops the child after a wait that did not end well, and puts the cause into words. */
void supervisor_fail(supervisor *self, wait_result waited, outcome *result);

static inline crash_traces supervisor_traces(const supervisor *self) {
    return (crash_traces){self->printed, &self->process.stack};
}

static inline bool supervisor_running(const supervisor *self) {
    return self->process.keeper != 0;
}
