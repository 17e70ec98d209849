#include "exec/backend/runner.h"

#include "os/clock.h"

bool runner_open(runner *self, errmsg *error) {
    runner_stop(self);
    /* The old memory is freed last, or the same pages would come straight back. */
    runner old = *self;
    const bool ok = self->strategy->backend->runner->attach(self, error);
    runner_close(&old);
    return ok;
}

void runner_close(runner *self) {
    if (self->state) {
        runner_stop(self);
        self->strategy->backend->runner->detach(self);
    }
}

bool runner_start(runner *self, outcome *result) {
    result->kind = OUTCOME_DONE;
    if (self->strategy->broken) {
        OUTCOME_SET(result, OUTCOME_CRASHED, "%s", self->strategy->broken);
    } else if (!self->has_instance) {
        self->strategy->backend->runner->start(self, result);
    }
    self->has_instance = result->kind == OUTCOME_DONE;
    return self->has_instance;
}

void runner_stop(runner *self) {
    if (self->state) {
        self->strategy->backend->runner->stop(self);
    }
    self->has_instance = false;
}

void runner_submit(runner *self, call_request call) {
    self->call = call;
    self->strategy->backend->runner->submit(self);
}

void runner_wait(runner *self, uint64_t deadline_ns, outcome *result) {
    result->call = (call_info){0};
    result->ns = 0;
    result->bad_output_line = 0;
    self->strategy->backend->runner->wait(self, deadline_ns, result);
    if (result->kind != OUTCOME_DONE && self->strategy->traits.keeps_state) {
        runner_stop(self);
        self->stop_signal = 0;
    }
}

batch_size runner_batch_size(const runner *self) {
    return (batch_size){.capacity = self->capacity,
                        .puzzle_size = self->strategy->generates ? 0 : self->shape.cells,
                        .board_size = self->shape.cells};
}

uint64_t runner_real_time(const strategy *subject) {
    (void)subject;
    return clock_now();
}
