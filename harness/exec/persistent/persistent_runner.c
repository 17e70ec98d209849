/* Calling a persistent program. A step's time runs from writing its puzzles to reading its last
 * answer. */
#include "exec/persistent/persistent.h"

#include "exec/backend/runner.h"
#include "exec/persistent/first_answer.h"
#include "exec/program/program.h"
#include "os/clock.h"

#include <stdio.h>
#include <sys/wait.h>

#define ENDING_NS (100 * MILLISECOND) /* that a program has after its input has ended */

/* A {limit} in the command holds for the life of a process. A hunt keeps changing the limit, so
 * limits 1 and 2 have a process each, and all higher ones share a third. */
enum { PROCESSES = 3 };

typedef struct instance {
    coprocess process;
    first_answer first;
} instance;

typedef struct persistent_state {
    instance instances[PROCESSES];
    printed_at *places; /* of the last call's answers */
} persistent_state;

static bool persistent_attach(runner *self, errmsg *error) {
    (void)error;
    persistent_state *state = self->state = mem_alloc(1, sizeof *state);
    state->places = mem_alloc(self->capacity, sizeof *state->places);
    self->memory = batch_memory_new(runner_batch_size(self));
    return true;
}

static void persistent_detach(runner *self) {
    persistent_state *state = self->state;
    batch_memory_free(&self->memory);
    free(state->places);
    free(state);
}

static void stop_process(runner *self, coprocess *process) {
    if (coprocess_running(process)) {
        coprocess_stop(process, ENDING_NS);
        /* Other signals come from outside, as when a scheduler ends the whole job. */
        const int number = WTERMSIG(process->supervisor.end.status);
        if (number == SIGSEGV || number == SIGABRT || number == SIGBUS) {
            self->stop_signal = number;
        }
    }
    self->peak_bytes = GREATER(self->peak_bytes, process->supervisor.peak_bytes);
}

static void persistent_stop(runner *self) {
    for (EACH(one, ((persistent_state *)self->state)->instances, PROCESSES)) {
        stop_process(self, &one->process);
    }
}

/* The running instance for this limit. It is NULL, with the cause, if that cannot be started. */
static instance *instance_for(runner *self, uint64_t limit, outcome *result) {
    const invocation *how = program_invocation(self->strategy, self->code_layout);
    const bool is_told = invocation_has(how, "{limit}");
    persistent_state *state = self->state;
    instance *one = &state->instances[is_told ? LESSER(limit, PROCESSES) - 1 : 0];
    result->kind = OUTCOME_DONE;
    if (is_told && one->process.limit != limit) {
        stop_process(self, &one->process);
    }
    if (coprocess_running(&one->process)) {
        return one;
    }
    if (!coprocess_start(&one->process, how, &self->settings, self->shape, limit,
                         &result->reason)) {
        result->kind = OUTCOME_ABORTED;
        return NULL;
    }
    one->first = first_answer_ask(&one->process, self->shape, &self->settings, result);
    return result->kind == OUTCOME_DONE ? one : NULL;
}

static void persistent_start(runner *self, outcome *result) {
    const uint64_t start = clock_now();
    const uint64_t least = self->strategy->section->solutions ? 1 : 2;
    persistent_stop(self);
    const instance *one = instance_for(self, GREATER(self->settings.limit, least), result);
    const uint64_t ns = clock_now() - start;
    const session_times used = one ? session_read_times(&one->process.members) : (session_times){0};
    self->instance.create_ns = GREATER(ns - LESSER(used.delay_ns, ns), LESSER(used.cpu_ns, ns));
}

static void persistent_submit(runner *self) {
    batch_memory_poison(&self->memory, self->call.count);
}

static void name_line(uint32_t line, flaw *found) {
    const flaw bare = *found;
    snprintf(found->reason, sizeof found->reason, "standard output, line %u: %.700s", line,
             bare.reason);
}

static void blame_output(uint32_t line, flaw found, outcome *result) {
    name_line(line, &found);
    error_set(&result->reason, "%s", found.reason);
    result->bad_output_line = line;
}

static void explain_loss(coprocess *process, wait_result waited, outcome *result) {
    coprocess_fail(process, waited, result);
    if (result->kind == OUTCOME_CRASHED && !process->supervisor.end.status) {
        error_set(&result->reason, "%s, but a persistent program must go on until its input ends",
                  result->reason.text);
    }
}

static void run_step(runner *self, instance *one, uint64_t deadline_ns, outcome *result) {
    const uint32_t done = result->call.done;
    program_output output = {.shape = self->shape,
                             .limit = self->call.limit,
                             .wanted = LESSER(self->call.step, self->call.count - done),
                             .boards = batch_memory_board(&self->memory, done),
                             .counts = self->memory.counts + done,
                             .places = ((persistent_state *)self->state)->places + done};
    if (one->first.is_garbled) {
        output.flaw_line = one->first.flaw_line;
        output.found = one->first.found;
    }
    coprocess_send(&one->process, batch_memory_puzzle(&self->memory, done), output.wanted);
    const uint64_t start = clock_now();
    const wait_result waited = coprocess_receive(&one->process, &output, deadline_ns);
    const uint64_t ns = clock_now() - start;
    if (output.gave_grids) {
        OUTCOME_SET(result, OUTCOME_UNSUPPORTED,
                    "it prints solutions, and limit %ju asks for their number",
                    (uintmax_t)self->call.limit);
    } else if (waited != WAIT_READABLE) {
        explain_loss(&one->process, waited, result);
    } else {
        self->memory.times[done / self->call.step] = GREATER(ns, 1);
        result->ns += GREATER(ns, 1);
        result->call.done += LESSER(output.answers + 1, output.wanted);
        result->call.delay_ns += one->process.overrun_ns;
        if (output.flaw_line) {
            blame_output(output.flaw_line, output.found, result);
        } else if (one->first.flaw_line) {
            blame_output(one->first.flaw_line, one->first.found, result);
        }
    }
}

static uint64_t increase(uint64_t before, uint64_t after) {
    return after - LESSER(before, after); /* A thread that ends takes its times along. */
}

static void persistent_wait(runner *self, uint64_t deadline_ns, outcome *result) {
    const call_request *call = &self->call;
    instance *one = instance_for(self, call->limit, result);
    if (!one) {
        return;
    }
    const session_times before = session_read_times(&one->process.members);
    const uint64_t own_ns = session_own_ns();
    do {
        run_step(self, one, deadline_ns, result);
    } while (result->kind == OUTCOME_DONE && !result->bad_output_line &&
             result->call.done < call->count && (!call->enough_ns || result->ns < call->enough_ns));
    /* Writing the puzzles and reading the answers is our work, on the program's core. */
    result->call.delay_ns += session_own_ns() - own_ns;
    const session_times after = session_read_times(&one->process.members);
    result->call.delay_ns += increase(before.delay_ns, after.delay_ns);
    result->call.cpu_ns = increase(before.cpu_ns, after.cpu_ns);
    if (result->bad_output_line) { /* What it prints next would be out of step with the puzzles. */
        coprocess_stop(&one->process, 0);
    }
}

static uint32_t persistent_locate(const runner *self, uint32_t index, flaw *found) {
    printed_at place = ((const persistent_state *)self->state)->places[index];
    if (place.by_rows && found->cell_count) {
        place.line += found->cells[found->cell_count - 1] / self->shape.side;
    }
    name_line(place.line, found);
    return place.line;
}

const runner_ops persistent_runner_ops = {.attach = persistent_attach,
                                          .detach = persistent_detach,
                                          .start = persistent_start,
                                          .stop = persistent_stop,
                                          .submit = persistent_submit,
                                          .wait = persistent_wait,
                                          .locate = persistent_locate};
