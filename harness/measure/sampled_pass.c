#include "measure/sampled_pass.h"

enum {
    LEAST_GAP_NS = 8000,
    ENOUGH_SAMPLES = 30000,
    COUNTED_PERIOD =
        8,           /* Of so many slices, one has its instructions counted and is not sampled. */
    STRAY_CALLS = 1, /* may seem to sleep, because the whole job was stopped */
};

#define SLICE_NS 2e6

typedef struct pass_state {
    sampled_pass *pass;
    trial *trials[SIDES];
    uint64_t started_at;
    uint64_t position;
    uint64_t slices;
    uint32_t slice_items;
    bool has_counters;
} pass_state;

static sample_log *log_of(const pass_state *self, size_t side) {
    return self->pass->sides[side].strategy->samples;
}

/* The timed pass has shown whether the strategy sleeps or uses threads. Sampling slows it, so it
 * gets a longer timeout. */
static void open_side(pass_state *self, size_t side) {
    trial_setup setup = self->pass->sides[side];
    sample_log *log = log_of(self, side);
    self->pass->sees_all_threads[side] =
        log->sleeping_calls > STRAY_CALLS || log->threaded_calls > STRAY_CALLS;
    log->limit = setup.puzzles ? setup.settings.limit : 0;
    setup.settings.timeout_ns *= 3;
    self->trials[side] = trial_new(&setup);
    self->trials[side]->checker->usual_ns = (uint64_t)setup.entry->ns_per_item.estimate;
}

static uint32_t items_of_slice(const sampled_pass *pass) {
    double slowest_ns = 1;
    for (EACH(side, pass->sides, pass->side_count)) {
        slowest_ns = fmax(slowest_ns, side->entry->ns_per_item.estimate);
    }
    const uint32_t batch = (uint32_t)GREATER(pass->sides->settings.batch, 1);
    return batch * (uint32_t)fmax(SLICE_NS / slowest_ns / batch, 1);
}

static bool can_go_on(const pass_state *self) {
    return !FIND(one, self->trials, self->pass->side_count, !trial_can_go_on(*one));
}

static double share_done(const pass_state *self) {
    const uint64_t elapsed = strategy_now(self->pass->sides->strategy) - self->started_at;
    return (double)elapsed / (double)GREATER(self->pass->budget_ns, 1);
}

/* A trial learns from its first call how to warm up its later workers. */
static void start_workers(pass_state *self, uint64_t code_layout) {
    const size_t count = self->pass->side_count;
    const uint64_t items = self->pass->sides->items;
    for (EACH(one, self->trials, code_layout ? 0 : count)) {
        trial_run(*one, 0, (uint32_t)GREATER(self->pass->sides->settings.batch, 1),
                  &(call_time){0});
    }
    self->position += code_layout ? 0 : GREATER(self->pass->sides->settings.batch, 1);
    if (code_layout && FIND(one, self->trials, count, !trial_can_seek(*one))) {
        self->position = (self->position + items - 1) / items * items;
    }
    for (EACH(one, self->trials, count)) {
        if (code_layout) {
            trial_renew(*one, code_layout);
        }
        trial_prepare(*one, self->position);
    }
}

static void run_slice(pass_state *self) {
    sampled_pass *pass = self->pass;
    const bool counts = self->has_counters && self->slices % COUNTED_PERIOD == 1;
    uint32_t count = self->slice_items;
    for (size_t turn = 0; turn < pass->side_count && count; turn++) {
        const size_t side = (turn + self->slices) % pass->side_count;
        sample_log *log = log_of(self, side);
        log->wanted = (observation){pass->sees_all_threads[side] ? OBSERVE_ALL_THREADS
                                    : counts                     ? OBSERVE_COUNTERS
                                                                 : OBSERVE_ONE_THREAD,
                                    GREATER(pass->budget_ns / ENOUGH_SAMPLES, LEAST_GAP_NS)};
        call_time time;
        trial_run(self->trials[side], self->position, count, &time);
        log->wanted = (observation){0};
        pass->sampled_ns[side] += time.ns;
        count = time.count;
    }
    self->position += count;
    self->slices++;
}

static bool machine_has_counters(void) {
    hardware_counters counters;
    const bool opened = hardware_counters_open(&counters);
    hardware_counters_close(&counters);
    return opened;
}

bool sampled_pass_run(sampled_pass *self, errmsg *error) {
    pass_state state = {.pass = self,
                        .started_at = strategy_now(self->sides->strategy),
                        .slice_items = items_of_slice(self),
                        .has_counters = machine_has_counters()};
    const uint64_t block = LESSER(self->sides->strategy->code_layouts, CODE_LAYOUT_BLOCK);
    const uint64_t workers = GREATER(self->most_workers / block, 1) * block;
    for (size_t side = 0; side < self->side_count; side++) {
        open_side(&state, side);
    }
    for (uint64_t i = 0;
         i < workers && can_go_on(&state) && (i % block || share_done(&state) < 1 || !i); i++) {
        start_workers(&state, i);
        do {
            run_slice(&state);
            progress_show(self->watcher, fmin(share_done(&state), 1));
        } while (can_go_on(&state) && share_done(&state) < (double)(i + 1) / (double)workers);
    }
    bool whole = true;
    for (EACH(one, state.trials, self->side_count)) {
        whole &= trial_close(*one, error);
    }
    return whole;
}
