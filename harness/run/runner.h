/* A strategy at work on one geometry: a desk of shared memory, and a worker that is started when
 * needed and started afresh after it was lost. The runner checks the worker's bookkeeping; judging
 * the answers is left to its caller. */
#ifndef RUN_RUNNER_H
#define RUN_RUNNER_H

#include "os/shared.h"
#include "protocol/batch_memory.h"
#include "run/channel.h"
#include "run/judge.h"
#include "run/program.h"
#include "run/strategy.h"
#include "sudoku/geometry.h"

typedef struct runner {
    const strategy *strategy;
    geometry shape;
    settings settings; /* seed, memory, and the timeout, which may be 0 for none */
    uint32_t capacity;
    shared input;
    shared output;
    uint8_t *copy;          /* of the output, out of the worker's reach */
    batch_memory exposed;   /* what the worker sees */
    batch_memory memory;    /* the same puzzles, and the answers as they were when the call ended */
    instance_info instance; /* once started */
    channel line;
    program_state *program; /* in place of the worker, for a `command` */
    call_request pending;
    uint64_t submitted_at;
    uint64_t calls; /* that the present instance has had */
    bool has_instance;
} runner;

/* A capacity at which puzzles and answers stay in a core's second-level cache. */
uint32_t runner_usual_capacity(geometry shape);

/* The same for a program, which needs long runs to outweigh its start. A generator's one run must
 * make all its `count` boards. */
uint32_t runner_program_capacity(const strategy *subject, geometry shape, uint64_t count);

runner *runner_new(const strategy *subject, geometry shape, const settings *run, uint32_t capacity,
                   errmsg *error);
void runner_free(runner *self);

/* Makes sure that a worker runs, with an instance. False, with the cause in `result`, if not. */
bool runner_start(runner *self, outcome *result);
void runner_stop(runner *self);

/* Stops the worker and moves the desk to other pages. */
bool runner_refresh(runner *self, errmsg *error);

/* Has the next start create a new instance, in the same worker if that still runs. */
void runner_renew(runner *self);

/* Hands a started runner the puzzles on its desk, or asks it for boards. */
void runner_submit(runner *self, call_request call);

/* Waits for that call, allowing each step `patience_ns` (0 for no limit). */
void runner_wait(runner *self, uint64_t patience_ns, outcome *result);

/* Most solvers answer in order, so this is where one was when its last call was lost. */
uint32_t runner_first_unanswered(const runner *self);

static inline const uint8_t *runner_puzzle(const runner *self, size_t index) {
    return self->memory.puzzles + index * self->shape.cells;
}

static inline const uint8_t *runner_board(const runner *self, size_t index) {
    return self->memory.boards + index * self->shape.cells;
}

static inline answer runner_answer(const runner *self, size_t index) {
    const uint64_t limit = self->pending.limit;
    const bool has_grid = limit == 1 || !strategy_counts_only(self->strategy);
    return (answer){runner_puzzle(self, index), has_grid ? runner_board(self, index) : NULL,
                    self->memory.counts[index], limit};
}

#endif
