/* Calling a plugin in its worker. The plugin can reach all that the worker writes, so the worker's
 * counts and times are checked here before anyone relies on them. */
#include "exec/plugin/plugin.h"

#include "exec/backend/runner.h"
#include "exec/plugin/channel.h"
#include "os/clock.h"
#include "os/shared.h"

#include <sys/wait.h>

enum { PAGE_BYTES = 4096 };

#define SAMPLES_DEADLINE_NS (10 * SECOND)

typedef struct plugin_state {
    channel channel;
    shared input;
    shared output;
    batch_memory exposed; /* what the worker sees; the runner's memory has a copy of the output */
    uint8_t *copy;
    uint64_t submitted_at;
} plugin_state;

static bool plugin_attach(runner *self, errmsg *error) {
    plugin_state *state = self->state = mem_alloc(1, sizeof *state);
    const batch_size size = runner_batch_size(self);
    if (!shared_create(&state->input, batch_memory_input_size(size), false, error) ||
        !shared_create(&state->output, batch_memory_output_size(size), true, error)) {
        return false;
    }
    /* The copy starts on a page, as the original does. On some processors, memcpy is far
     * slower between addresses whose places within a page lie a few bytes apart. */
    state->copy = mem_alloc(state->output.size + PAGE_BYTES, 1);
    uint8_t *copy = state->copy + (PAGE_BYTES - (uintptr_t)state->copy % PAGE_BYTES);
    state->exposed = batch_memory_lay_out(size, state->input.bytes, state->output.bytes);
    self->memory = batch_memory_lay_out(size, state->input.bytes, copy);
    return true;
}

static void plugin_detach(runner *self) {
    plugin_state *state = self->state;
    shared_free(&state->input);
    shared_free(&state->output);
    free(state->copy);
    free(state);
}

/* A worker that still runs destroys its instance and creates another. */
static void plugin_start(runner *self, outcome *result) {
    plugin_state *state = self->state;
    channel *worker = &state->channel;
    if (!supervisor_running(&worker->supervisor)) {
        const channel_spec spec = {self->strategy, &self->settings, state->input.fd,
                                   state->output.fd, self->code_layout};
        channel_open(worker, &spec, result);
    }
    if (result->kind != OUTCOME_DONE) {
        return;
    }
    create_request *create = &worker->request.create;
    *create = self->strategy->options;
    create->box_width = self->shape.box_width;
    create->box_height = self->shape.box_height;
    create->size = runner_batch_size(self);
    create->seed = self->settings.seed;
    channel_send(worker, REQUEST_CREATE);
    channel_receive_start_up(worker, self->settings.timeout_ns, result);
    if (result->kind == OUTCOME_DONE) {
        self->instance = worker->reply.instance;
    }
}

static void plugin_stop(runner *self) {
    channel *worker = &((plugin_state *)self->state)->channel;
    const bool was_running = supervisor_running(&worker->supervisor);
    channel_close(worker);
    /* Other signals come from outside, as when a scheduler ends the whole job. */
    const int number = was_running ? WTERMSIG(worker->supervisor.end.status) : 0;
    if (number == SIGSEGV || number == SIGABRT || number == SIGBUS || number == SIGFPE ||
        number == SIGILL) {
        self->stop_signal = number;
    }
    self->peak_bytes = GREATER(self->peak_bytes, worker->supervisor.peak_bytes);
}

static void plugin_submit(runner *self) {
    plugin_state *state = self->state;
    const sample_log *log = self->strategy->samples;
    self->call.observe = log && log->limit == self->call.limit ? log->wanted : (observation){0};
    state->channel.request.call = self->call;
    batch_memory_poison(&state->exposed, self->call.count);
    state->submitted_at = clock_now();
    channel_send(&state->channel, REQUEST_CALL);
}

static uint32_t steps_for(const runner *self, uint32_t count) {
    return count ? (count - 1) / self->call.step + 1 : 0;
}

/* Sums the times of the finished steps. False if they do not fit into the time that we saw pass. */
static bool add_times(const runner *self, outcome *result) {
    const uint64_t elapsed = clock_now() - ((const plugin_state *)self->state)->submitted_at;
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

/* A worker that fails here is gone. That counts against its call, which may have damaged it. */
static void fetch_samples(runner *self, outcome *result) {
    const strategy *subject = self->strategy;
    channel *worker = &((plugin_state *)self->state)->channel;
    AUTO_FREE char *path = layout_set_path(&subject->layouts, subject->state, self->code_layout);
    do {
        channel_send(worker, REQUEST_SAMPLES);
        channel_receive(worker, (deadline){.allowed_ns = SAMPLES_DEADLINE_NS}, result);
    } while (result->kind == OUTCOME_DONE &&
             sample_log_add_batch(subject->samples, &worker->reply.samples, path));
}

static void plugin_wait(runner *self, uint64_t deadline_ns, outcome *result) {
    plugin_state *state = self->state;
    const call_request *call = &self->call;
    channel_receive(&state->channel, (deadline){deadline_ns, state->exposed.progress, call->count},
                    result);
    batch_memory_copy_answers(&self->memory, &state->exposed, call->count,
                              steps_for(self, call->count));
    bool believable = false;
    if (result->kind != OUTCOME_DONE) {
        const uint64_t progress = *self->memory.progress;
        result->call.done = (uint32_t)progress;
        believable =
            progress < call->count && progress % call->step == 0 && add_times(self, result);
    } else if (!batch_memory_margins_intact(&state->exposed, call->count)) {
        OUTCOME_SET(result, OUTCOME_CRASHED, "wrote outside the buffers for its answers");
    } else {
        result->call = state->channel.reply.call;
        const uint32_t done = result->call.done;
        believable = done <= call->count && done >= (call->enough_ns ? 1 : call->count) &&
                     add_times(self, result) && result->ns == result->call.total_ns;
        if (!believable) {
            OUTCOME_SET(result, OUTCOME_CRASHED, "damaged the worker's memory");
        }
    }
    if (result->kind == OUTCOME_DONE && self->strategy->samples) {
        sample_log_add_call(self->strategy->samples, &result->call);
    }
    if (result->kind == OUTCOME_DONE && observation_takes_samples(call->observe.kind)) {
        fetch_samples(self, result);
        believable = result->kind == OUTCOME_DONE;
    }
    if (!believable) {
        result->call = (call_info){0};
        result->ns = 0;
    }
}

static void plugin_watch(const runner *self, int fds[2]) {
    const channel *worker = &((const plugin_state *)self->state)->channel;
    fds[0] = worker->socket;
    fds[1] = worker->supervisor.printed_fd;
}

const runner_ops plugin_runner_ops = {.attach = plugin_attach,
                                      .detach = plugin_detach,
                                      .start = plugin_start,
                                      .stop = plugin_stop,
                                      .submit = plugin_submit,
                                      .wait = plugin_wait,
                                      .watch = plugin_watch,
                                      .can_sample = true};
