#include "run/runner.h"

#include "os/clock.h"

uint32_t runner_usual_capacity(geometry shape) {
    return LESSER(2048 * 81 / shape.cells, 4096);
}

uint32_t runner_program_capacity(const strategy *subject, geometry shape, uint64_t count) {
    return subject->generates ? (uint32_t)LESSER(count, PLAN_MAX_COUNT)
                              : 32 * runner_usual_capacity(shape);
}

runner *runner_new(const strategy *subject, geometry shape, const settings *run, uint32_t capacity,
                   errmsg *error) {
    runner *self = mem_alloc(1, sizeof *self);
    self->strategy = subject;
    self->shape = shape;
    self->settings = *run;
    self->capacity = capacity;
    self->program =
        strategy_is_program(subject) ? program_new(subject, shape, run, capacity) : NULL;
    if (!runner_refresh(self, error)) {
        runner_free(self);
        return NULL;
    }
    return self;
}

bool runner_refresh(runner *self, errmsg *error) {
    const uint32_t cells = self->shape.cells;
    const uint32_t puzzles = self->strategy->generates ? 0 : self->capacity;
    /* Freed first, the same pages would come straight back. */
    shared input = self->input;
    shared output = self->output;
    self->output = (shared){0};
    const bool ok =
        shared_create(&self->input, batch_memory_input_size(puzzles, cells), false, error) &&
        shared_create(&self->output, batch_memory_output_size(self->capacity, cells), true, error);
    runner_stop(self);
    shared_free(&input);
    shared_free(&output);
    if (!ok) {
        return false;
    }
    self->memory = self->exposed =
        batch_memory_lay_out(self->capacity, cells, self->input.bytes, self->output.bytes);
    if (!self->program) { /* which has no access to the batch_memory */
        self->copy = self->copy ? self->copy : mem_alloc(self->output.size, 1);
        self->memory = batch_memory_lay_out(self->capacity, cells, self->input.bytes, self->copy);
    }
    return true;
}

void runner_free(runner *self) {
    if (self) {
        runner_stop(self);
        shared_free(&self->input);
        shared_free(&self->output);
        free(self->copy);
        program_free(self->program);
        free(self);
    }
}

static void create_instance(runner *self, outcome *result) {
    create_request *order = &self->line.order.create;
    *order = self->strategy->options;
    order->box_width = self->shape.box_width;
    order->box_height = self->shape.box_height;
    order->capacity = self->capacity;
    order->seed = self->settings.seed;
    channel_send(&self->line, REQUEST_CREATE);
    channel_receive_start_up(&self->line, self->settings.timeout_ns, result);
    if (result->kind == OUTCOME_DONE) {
        self->instance = self->line.answer.instance;
        self->has_instance = true;
    }
    self->calls = 0;
}

bool runner_start(runner *self, outcome *result) {
    const strategy *subject = self->strategy;
    result->kind = OUTCOME_DONE;
    if (self->program) {
        if (!self->has_instance) {
            self->instance.declared = program_claims(subject);
            program_measure_startup(self->program);
        }
        self->has_instance = true;
    } else if (subject->broken) {
        OUTCOME_SET(result, OUTCOME_CRASHED, "%s", subject->broken);
    } else if (!supervisor_running(&self->line.guard)) {
        const channel_spec spec = {
            .library = &subject->library,
            .function = subject->section->function,
            .flags = (uint32_t)subject->section->flags,
            .memory = self->settings.memory,
            .patience_ns = self->settings.timeout_ns,
            .input_fd = self->input.fd,
            .output_fd = self->output.fd,
        };
        channel_open(&self->line, &spec, result);
        self->has_instance = false;
    }
    if (result->kind == OUTCOME_DONE && !self->has_instance) {
        create_instance(self, result);
    }
    return result->kind == OUTCOME_DONE;
}

void runner_stop(runner *self) {
    channel_close(&self->line);
    self->has_instance = false;
}

void runner_renew(runner *self) {
    self->has_instance = false;
}

void runner_submit(runner *self, call_request call) {
    self->pending = self->line.order.call = call;
    self->calls++;
    batch_memory_poison(&self->exposed, call.count);
    self->submitted_at = clock_now();
    if (!self->program) {
        channel_send(&self->line, REQUEST_CALL);
    }
}

static uint32_t steps_for(const runner *self, uint32_t count) {
    return count ? (count - 1) / self->pending.step + 1 : 0;
}

/* Sums the steps' times. The plugin can reach them, so they must fit into the time that we saw. */
static bool add_times(const runner *self, outcome *result) {
    const uint64_t elapsed = clock_now() - self->submitted_at;
    const uint32_t steps = steps_for(self, result->call.done);
    for (uint32_t i = 0; i < steps; i++) {
        const uint64_t ns = self->memory.times[i];
        if (ns > elapsed - result->ns) {
            return false;
        }
        result->ns += ns;
    }
    return result->ns > 0 || result->call.done == 0;
}

void runner_wait(runner *self, uint64_t patience_ns, outcome *result) {
    const call_request *call = &self->pending;
    const deadline limit = {patience_ns, self->exposed.progress, call->count};
    result->call = (call_info){0};
    result->ns = 0;
    if (self->program) {
        program_call(self->program, &self->memory, call, patience_ns, &self->instance.declared,
                     result);
        return;
    }
    channel_receive(&self->line, limit, result);
    batch_memory_copy_answers(&self->memory, &self->exposed, call->count,
                              steps_for(self, call->count));
    if (result->kind != OUTCOME_DONE) {
        const uint64_t progress = *self->memory.progress;
        const bool possible = progress < call->count && progress % call->step == 0;
        result->call.done = possible ? (uint32_t)progress : 0;
        if (!add_times(self, result)) { /* then the progress is no better */
            result->call.done = 0;
            result->ns = 0;
        }
        return;
    }
    result->call = self->line.answer.call;
    const uint32_t done = result->call.done;
    if (!batch_memory_margins_intact(&self->exposed, call->count)) {
        OUTCOME_SET(result, OUTCOME_CRASHED, "wrote outside the buffers for its answers");
    } else if (done > call->count || done < (call->enough_ns ? 1 : call->count) ||
               !add_times(self, result) || result->ns != result->call.total_ns) {
        OUTCOME_SET(result, OUTCOME_CRASHED, "damaged the worker's memory");
    }
    if (result->kind != OUTCOME_DONE) {
        result->call = (call_info){.done = 0};
        result->ns = 0;
        runner_stop(self);
    }
}

uint32_t runner_first_unanswered(const runner *self) {
    uint32_t i = 0;
    while (i + 1 < self->pending.count && self->memory.counts[i] != BATCH_NO_COUNT) {
        i++;
    }
    return i;
}
