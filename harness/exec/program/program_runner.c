/* Calling a program. A step's time is the wall time of its process, less the runner's start-up. */
#include "exec/program/program.h"

#include "exec/backend/runner.h"
#include "exec/program/launch.h"
#include "os/clock.h"

#include <stdio.h>

typedef struct program_state {
    supervisor supervisor;
    printed_at *places; /* of the last call's answers */
} program_state;

static bool program_attach(runner *self, errmsg *error) {
    (void)error;
    program_state *state = self->state = mem_alloc(1, sizeof *state);
    state->places = mem_alloc(self->capacity, sizeof *state->places);
    self->memory = batch_memory_new(runner_batch_size(self));
    return true;
}

static void program_detach(runner *self) {
    program_state *state = self->state;
    batch_memory_free(&self->memory);
    free(state->places);
    free(state);
}

static void program_start(runner *self, outcome *result) {
    (void)result;
    self->instance.declared = program_claims(self->strategy, self->shape, NULL);
}

static void program_stop(runner *self) {
    const program_state *state = self->state;
    self->peak_bytes = GREATER(self->peak_bytes, state->supervisor.peak_bytes);
}

static void program_submit(runner *self) {
    batch_memory_poison(&self->memory, self->call.count);
}

static void name_line(const runner *self, uint32_t line, flaw *found) {
    const char *file = ((const invocation *)self->strategy->state)->output;
    const flaw bare = *found;
    snprintf(found->reason, sizeof found->reason, "%.60s, line %u: %.300s",
             file ? file : "standard output", line, bare.reason);
}

static uint64_t without_startup(const runner *self, uint64_t ns) {
    return GREATER(ns - LESSER(self->startup_ns, ns), ns / 100);
}

static void add_step(runner *self, program_output *output, outcome *result) {
    const child_end *end = &((const program_state *)self->state)->supervisor.end;
    const uint64_t ns = without_startup(self, end->wall_ns);
    self->memory.times[result->call.done / self->call.step] = ns;
    result->ns += ns;
    result->call.done += LESSER(output->answers + 1, output->wanted);
    result->call.cpu_ns += without_startup(self, end->cpu_ns);
    result->call.delay_ns += end->delay_ns;
    if (output->flaw_line) {
        name_line(self, output->flaw_line, &output->found);
        error_set(&result->reason, "%s", output->found.reason);
        result->bad_output_line = output->flaw_line;
    }
}

static void run_step(runner *self, uint64_t deadline_ns, outcome *result) {
    program_state *state = self->state;
    const uint32_t done = result->call.done;
    program_output output = {.shape = self->shape,
                             .limit = self->strategy->generates ? 0 : self->call.limit,
                             .wanted = LESSER(self->call.step, self->call.count - done),
                             .boards = batch_memory_board(&self->memory, done),
                             .counts = self->memory.counts + done,
                             .places = state->places + done};
    const launch process = {.invocation = program_invocation(self->strategy, self->code_layout),
                            .supervisor = &state->supervisor,
                            .settings = &self->settings,
                            .puzzles = batch_memory_puzzle(&self->memory, done),
                            .output = &output,
                            .deadline_ns = deadline_ns ? deadline_ns + 3 * self->startup_ns : 0};
    launch_run(&process, result);
    if (result->kind == OUTCOME_DONE && output.gave_grids) {
        OUTCOME_SET(result, OUTCOME_UNSUPPORTED,
                    "it prints solutions, and limit %ju asks for their number",
                    (uintmax_t)self->call.limit);
    } else if (result->kind == OUTCOME_DONE) {
        add_step(self, &output, result);
    }
}

static void program_wait(runner *self, uint64_t deadline_ns, outcome *result) {
    const call_request *call = &self->call;
    const uint64_t start = clock_now();
    do {
        run_step(self, deadline_ns, result);
    } while (result->kind == OUTCOME_DONE && !result->bad_output_line &&
             result->call.done < call->count &&
             (!call->enough_ns || clock_now() - start < call->enough_ns));
    if (self->strategy->generates && result->call.done) {
        self->instance.declared = program_claims(self->strategy, self->shape, self->memory.boards);
    }
}

static uint32_t program_locate(const runner *self, uint32_t index, flaw *found) {
    printed_at place = ((const program_state *)self->state)->places[index];
    if (place.by_rows && found->cell_count) {
        place.line += found->cells[found->cell_count - 1] / self->shape.side;
    }
    name_line(self, place.line, found);
    return place.line;
}

const runner_ops program_runner_ops = {.attach = program_attach,
                                       .detach = program_detach,
                                       .start = program_start,
                                       .stop = program_stop,
                                       .submit = program_submit,
                                       .wait = program_wait,
                                       .locate = program_locate};
