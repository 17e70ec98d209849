#include "worker/worker.h"

#include "os/clock.h"
#include "os/shared.h"
#include "protocol/batch_memory.h"
#include "worker/loader.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

typedef struct worker {
    loaded library;
    bool created;
    void *state;
    uint32_t box_width;
    uint32_t box_height;
    batch_memory memory;
    request order;
    reply answer;
} worker;

static sbench_status load(worker *self) {
    errmsg error;
    if (!loader_load(&self->library, PROTOCOL_LIBRARY_FD, &self->order.load, &self->answer.plugin,
                     &error)) {
        return sbench_fail(self->answer.message, SBENCH_REFUSED, error.text);
    }
    return SBENCH_OK;
}

static void destroy(worker *self) {
    if (self->created && self->library.plugin.destroy) {
        self->library.plugin.destroy(self->state);
    }
    self->created = false;
}

static bool attach(worker *self, batch_size size) {
    uint8_t *input = shared_attach(PROTOCOL_INPUT_FD, false);
    uint8_t *output = shared_attach(PROTOCOL_OUTPUT_FD, true);
    if (!input || !output) {
        return false;
    }
    self->memory = batch_memory_lay_out(size, input, output);
    if (self->library.function.call) {
        function_reserve(&self->library.function, size.capacity);
    }
    return true;
}

static sbench_status create(worker *self) {
    const create_request *order = &self->order.create;
    const sbench_plugin *plugin = &self->library.plugin;
    char *message = self->answer.message;
    const uint32_t side = order->box_width * order->box_height;
    destroy(self);
    if (side < plugin->min_side || (plugin->max_side && side > plugin->max_side)) {
        snprintf(message, SBENCH_MESSAGE_SIZE, "it does not take %ux%u boards", side, side);
        return SBENCH_UNSUPPORTED;
    }
    if (!self->memory.boards && !attach(self, order->size)) {
        return sbench_fail(message, SBENCH_FAILED, "the memory limit leaves no room for puzzles");
    }
    self->box_width = order->box_width;
    self->box_height = order->box_height;

    const char *texts[SBENCH_MAX_OPTIONS];
    for (size_t i = 0; i < SBENCH_MAX_OPTIONS; i++) {
        texts[i] = order->option_texts[i];
    }
    const sbench_setup setup = {
        .size = sizeof setup,
        .box_width = order->box_width,
        .box_height = order->box_height,
        .option_count = order->option_count,
        .option_numbers = order->option_numbers,
        .option_texts = texts,
        .seed = order->seed,
        .message = message,
    };
    sbench_instance instance = {.size = sizeof instance};
    const sbench_status status = plugin->create ? plugin->create(&setup, &instance) : SBENCH_OK;
    self->created = status == SBENCH_OK;
    self->state = instance.state;
    self->answer.instance.declared = instance;
    snprintf(self->answer.instance.variant, sizeof self->answer.instance.variant, "%s",
             self->created && instance.variant ? instance.variant : "");
    return status;
}

static sbench_status generate_step(worker *self, uint32_t first, uint32_t count, uint64_t *ns) {
    const sbench_generate_batch batch = {
        .size = sizeof batch,
        .box_width = self->box_width,
        .box_height = self->box_height,
        .count = count,
        .first = self->order.call.first + first,
        .padding = BATCH_MARGIN,
        .boards = batch_memory_board(&self->memory, first),
        .counters = self->answer.call.counters,
        .message = self->answer.message,
    };
    const uint64_t start = clock_now();
    const sbench_status status = self->library.plugin.generate(self->state, &batch);
    *ns = clock_now() - start;
    return status;
}

static sbench_status solve_step(worker *self, uint32_t first, uint32_t count, uint64_t *ns) {
    const function_solver *function = &self->library.function;
    const sbench_solve_batch batch = {
        .size = sizeof batch,
        .box_width = self->box_width,
        .box_height = self->box_height,
        .count = count,
        .limit = self->order.call.limit,
        .padding = BATCH_MARGIN,
        .puzzles = batch_memory_puzzle(&self->memory, first),
        .solutions = batch_memory_board(&self->memory, first),
        .counts = self->memory.counts + first,
        .counters = self->answer.call.counters,
        .message = self->answer.message,
    };
    if (!function->call) {
        const uint64_t start = clock_now();
        const sbench_status status = self->library.plugin.solve(self->state, &batch);
        *ns = clock_now() - start;
        return status;
    }
    function_prepare(function, &batch);
    const uint64_t start = clock_now();
    function_solve(function, &batch);
    *ns = clock_now() - start;
    if (!function_collect(function, &batch)) {
        /* Passed on as what it is: a write into the margin of the answers. */
        self->memory.boards[-1] = 0;
    }
    return SBENCH_OK;
}

static struct rusage thread_usage(void) {
    struct rusage usage = {0};
    getrusage(RUSAGE_THREAD, &usage);
    return usage;
}

static sbench_status call(worker *self) {
    const call_request order = self->order.call;
    call_info *info = &self->answer.call;
    const uint64_t cpu_before = clock_cpu();
    const struct rusage before = thread_usage();
    sbench_status status = SBENCH_OK;
    uint64_t total = 0;
    uint32_t done = 0; /* not counted in the reply, which lies beside the plugin's counters */
    uint64_t *times = self->memory.times;
    while (done < order.count && (!order.enough_ns || total < order.enough_ns)) {
        const uint32_t count = LESSER(order.step, order.count - done);
        uint64_t ns = 0;
        status = self->library.plugin.generate ? generate_step(self, done, count, &ns)
                                               : solve_step(self, done, count, &ns);
        if (status != SBENCH_OK) {
            break;
        }
        *times++ = ns;
        total += ns;
        done += count;
        *self->memory.progress = done;
    }
    info->done = done;
    info->total_ns = total;
    const struct rusage after = thread_usage();
    info->preemptions = (uint32_t)(after.ru_nivcsw - before.ru_nivcsw);
    info->waits = (uint64_t)(after.ru_nvcsw - before.ru_nvcsw);
    info->cpu_ns = clock_cpu() - cpu_before;
    return status;
}

static bool receive(request *order) {
    return TEMP_FAILURE_RETRY(recv(PROTOCOL_SOCKET_FD, order, sizeof *order, 0)) > 0;
}

int worker_main(void) {
    static sbench_status (*const handlers[])(worker *) = {load, create, call};
    worker *self = mem_alloc(1, sizeof *self);
    const pid_t pid = getpid();
    setvbuf(stdout, NULL, _IOLBF, 0); /* so that a plugin's last words survive its crash */
    while (receive(&self->order)) {
        const size_t size = protocol_reply_size(self->order.kind);
        memset(&self->answer, 0, size);
        self->answer.status = handlers[self->order.kind](self);
        self->answer.serial = self->order.serial;
        if (getpid() != pid) { /* a copy that the plugin forked has come back */
            _exit(0);
        }
        if (TEMP_FAILURE_RETRY(send(PROTOCOL_SOCKET_FD, &self->answer, size, MSG_NOSIGNAL)) < 0) {
            fputs("the plugin closed the worker's descriptors\n", stderr);
            _exit(1);
        }
    }
    destroy(self);
    free(self);
    return 0;
}
