/* A runner has one strategy answer calls on one geometry. It starts the strategy when that is
 * needed, and afresh after a lost call. It does not judge the answers, so outside exec/ only
 * check/ may include this header. */
#pragma once

#include "exec/backend/backend.h"
#include "protocol/batch_memory.h"

struct runner {
    const strategy *strategy;
    geometry shape;
    settings settings;
    uint32_t capacity;      /* boards in one call */
    batch_memory memory;    /* the puzzles, and the answers as they were when the call ended */
    instance_info instance; /* once started */
    bool has_instance;
    call_request call;    /* the last one submitted */
    uint32_t code_layout; /* which of the strategy's its next process runs */
    uint64_t startup_ns;  /* is taken off each step's time; the runner's owner measures it */
    uint64_t paused_ns;   /* the length of all pauses before that call */
    uint64_t peak_bytes;  /* of all its processes that have been stopped */
    int stop_signal;      /* of which it died as it was being stopped, or 0; the owner clears it */
    void *state;          /* the backend's */
};

/* Prepares a runner whose first four members are set. One that is prepared already is stopped, and
 * gets other pages of memory. Close it whatever this returns. */
bool runner_open(runner *self, errmsg *error);
void runner_close(runner *self);

/* Makes sure that the strategy has an instance. If that fails, `result` has the cause. */
bool runner_start(runner *self, outcome *result);
void runner_stop(runner *self);

/* Hands a started runner the puzzles in its memory, or asks it for boards. */
void runner_submit(runner *self, call_request call);

/* Waits for that call, and allows each step `deadline_ns`, or with 0 any time. */
void runner_wait(runner *self, uint64_t deadline_ns, outcome *result);

/* For backends: the sizes of the runner's boards and batches, and their clock. */
batch_size runner_batch_size(const runner *self);
uint64_t runner_real_time(const strategy *subject);
