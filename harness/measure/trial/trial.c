#include "measure/trial/trial.h"

#include "base/text.h"
#include "exec/batch_size.h"
#include "os/clock.h"

/* After the first pass, a solver that only counts has its grids checked after every nth call. */
enum { GRID_CHECK_PERIOD = 8 };

/* Unless a pass or each of its boards takes this long, a fresh worker would mostly show its cold
 * caches. */
#define LONG_PASS_NS (MILLISECOND / 2)
#define LONG_BOARD_NS (MILLISECOND / 20)

/* It has twice the budget, so that a fault that needs a warm worker has time to come again. */
char *trial_rerun_command(const trial_setup *setup) {
    buffer command = {0};
    AUTO_FREE char *pair = mem_format("%s%s%s", setup->strategy->label, setup->puzzles ? "/" : "",
                                      setup->puzzles ? setup->puzzles->label : "");
    buffer_format(&command, "%s --time %gs --only", setup->rerun,
                  2 * (double)setup->settings.time_ns / 1e9);
    text_add_word(&command, pair);
    return buffer_take(&command);
}

trial *trial_new(const trial_setup *setup) {
    trial *self = mem_alloc(1, sizeof *self);
    *self = (trial){.setup = *setup, .rerun = trial_rerun_command(setup), .first_late = UINT64_MAX};
    self->budget_ns = setup->settings.time_ns;
    if (setup->puzzles) {
        self->key = setup->puzzles->key;
        self->key.count = setup->items;
        self->key.denied = setup->denied;
        self->key.rerun = setup->rerun;
    }
    if (strategy_makes_all_at_once(setup->strategy)) {
        self->setup.settings.batch = 0;
    }
    const uint32_t usual = batch_capacity(setup->strategy, setup->shape, setup->items);
    const uint32_t batch = (uint32_t)self->setup.settings.batch;
    self->checker = checker_new(&(checker_setup){
        .strategy = setup->strategy,
        .shape = setup->shape,
        .settings = self->setup.settings,
        .capacity = batch ? GREATER(usual / batch, 1) * batch : usual,
        .purpose = CHECK_TO_TIME,
        .entry = setup->entry,
        .rerun = self->rerun,
    });
    self->checker->over |= result_entry_failed(setup->entry);
    trial_release(self);
    return self;
}

char *trial_name(const trial *self) {
    const workload *puzzles = self->setup.puzzles;
    return mem_format("%s%s%s", self->setup.strategy->label, puzzles ? " on " : "",
                      puzzles ? puzzles->label : "");
}

bool trial_close(trial *self, errmsg *error) {
    AUTO_FREE char *name = trial_name(self);
    const bool ok = !checker_aborted(self->checker) ||
                    FAIL(error, "%s was not measured: %s", name, self->checker->end.reason.text);
    checker_free(self->checker);
    free(self->rerun);
    free(self->each);
    free(self->warm_up.setups);
    free(self);
    return ok;
}

/* Keeps the times of single puzzles for latency.c, as long as they follow on one another. */
static void keep_each(trial *self, uint64_t position, const call_report *report) {
    const batch_memory *memory = self->checker->memory;
    if (report->step != 1) {
        return;
    }
    const uint32_t hung = report->covered > report->answered && report->lost_ns;
    for (uint32_t i = 0; i < report->answered + hung && position + i == self->each_count &&
                         self->each_count < self->setup.items;
         i++) {
        const bool late = i == report->answered || memory->counts[i] == SBENCH_GAVE_UP ||
                          memory->times[i] > self->setup.settings.timeout_ns;
        *APPEND(self->each, self->each_count) = late ? INFINITY : (double)memory->times[i];
    }
}

const call_report *trial_call(trial *self, call_request call) {
    checker *subject = self->checker;
    if (!self->setup.puzzles || subject->over) {
        return checker_call(subject, call, NULL);
    }
    workload_fill(self->setup.puzzles, self->setup.items, call.first, call.count,
                  subject->memory->puzzles);
    const call_report *report = checker_call(subject, call, &self->key);
    for (size_t i = 0; i < subject->late_count; i++) {
        self->first_late = LESSER(self->first_late, subject->late[i]);
    }
    self->one_by_one |= report->lost_ns &&
                        (!self->setup.strategy->traits.has_startup || report->fault.needs_context);
    return report;
}

void trial_renew(trial *self, uint64_t code_layout) {
    self->code_layout = code_layout;
    self->wants_worker = true;
    if (trial_can_seek(self)) {
        checker_stop(self->checker);
    }
}

void trial_reserve(trial *self, uint32_t count) {
    if (count > self->checker->setup.capacity) {
        checker_reserve(self->checker, count);
        self->wants_worker = true;
    }
}

void trial_release(trial *self) {
    self->wants_worker = true;
    if (trial_can_seek(self)) {
        checker_release(self->checker);
    }
}

void trial_start(trial *self) {
    if (self->wants_worker) {
        checker_renew(self->checker, self->code_layout);
        self->wants_worker = false;
    }
    if (!checker_is_started(self->checker)) {
        self->has_made_boards = false;
        const bool is_cold =
            checker_start(self->checker) && self->setup.strategy->traits.keeps_state;
        self->warm_up.need = is_cold ? NEEDS_FIRST_CALL : NEEDS_NOTHING;
    }
}

/* The call that times up to `count` items from `position` of the stream. */
static call_request call_for(const trial *self, uint64_t position, uint32_t count) {
    const settings *run = &self->setup.settings;
    call_request call = {.count = LESSER(count, self->checker->setup.capacity),
                         .limit = run->limit,
                         .first = position,
                         .enough_ns = self->one_by_one ? run->timeout_ns : 0};
    if (!self->setup.puzzles) {
        const uint32_t items = self->setup.items;
        call.first = strategy_makes_all_at_once(self->setup.strategy) ? 0 : position % items;
        call.count = (uint32_t)LESSER(call.count, items - call.first);
        call.limit = 0;
    }
    const uint32_t batch = self->one_by_one ? 1 : (uint32_t)run->batch;
    call.step = batch ? LESSER(batch, call.count) : call.count;
    if (!batch && self->setup.strategy->traits.keeps_state) { /* beside a program's long runs */
        call.step = LESSER(call.step, batch_capacity(self->setup.strategy, self->setup.shape, 0));
    }
    return call;
}

void trial_prepare(trial *self, uint64_t position) {
    trial_start(self);
    if (self->warm_up.warm_ns || self->setup.strategy->traits.warms_up) {
        warm_up_worker(self, call_for(self, position, 1));
    }
}

/* A generator makes the same boards in each pass, and must gain nothing by remembering them. So a
 * pass has a fresh instance, and unless it is very short, a fresh worker. */
static void begin_pass(trial *self) {
    if (!self->has_made_boards) {
        return;
    }
    self->wants_worker |= self->worker_per_pass;
    if (!self->wants_worker && checker_is_started(self->checker)) {
        checker_replace_instance(self->checker);
        checker_start(self->checker);
    }
}

/* Load would count most against whoever has the longest calls, so what it is known to have added is
 * left out. Only a short call is still spoilt by it, through its cold caches. */
static call_time account(trial *self, const call_report *report) {
    const call_info *usage = &report->usage;
    const uint64_t ns = call_own_ns(report);
    const uint64_t idle_ns = report->finished ? ns - LESSER(usage->cpu_ns, ns) : 0;
    const call_time time = {.count = report->covered,
                            .ns = ns + report->lost_ns,
                            .wall_ns = report->ns + report->lost_ns,
                            .waited = idle_ns > ns / TRIAL_IDLE_DIVISOR,
                            .preempted =
                                usage->preemptions && (!usage->delay_ns || ns < 2 * MILLISECOND)};
    if (report->finished) {
        self->cpu_ns += usage->cpu_ns;
        self->counted_items += usage->done;
        for (size_t i = 0; i < SBENCH_MAX_COUNTERS; i++) {
            self->counters[i] += usage->counters[i];
        }
    }
    self->verified += report->verified;
    self->timed_items += time.count;
    self->measured_ns += time.count ? time.ns : 0;
    self->delay_ns += time.wall_ns - time.ns;
    self->idle_ns += idle_ns;
    self->checker->usual_ns = self->measured_ns / GREATER(self->timed_items, 1);
    return time;
}

/* Untimed calls that look for what a timed call without faults can still hide. */
static void check_lateness_and_grids(trial *self, call_request call, uint64_t ns) {
    const strategy_traits *traits = &self->setup.strategy->traits;
    if (call.step > 1 && !traits->has_startup && ns > self->setup.settings.timeout_ns) {
        /* The batch was within its deadline, but one of its puzzles may not have been. */
        trial_time_each(self, call.first, call.count, UINT64_MAX);
    }
    if (traits->needs_grid_check && call.limit > 1 && !self->checker->over &&
        (call.first < self->setup.items || self->later_calls++ % GRID_CHECK_PERIOD == 0)) {
        call.limit = 1;
        trial_call(self, call);
    }
}

bool trial_run(trial *self, uint64_t position, uint32_t count, call_time *time) {
    *time = (call_time){0};
    self->checker->late_count = 0;
    if (self->checker->over) {
        return false;
    }
    call_request call = call_for(self, position, count);
    if (call.first == 0) {
        begin_pass(self);
    }
    if (trial_can_seek(self) || call.first == 0) {
        trial_start(self);
    }
    const call_report *report = warm_up_worker(self, call);
    report = report ? report : trial_call(self, call);
    *time = account(self, report);
    self->has_made_boards = !self->setup.puzzles && self->setup.strategy->traits.keeps_state;
    if (self->setup.puzzles) {
        keep_each(self, position, report);
    }
    if (time->count == call.count && !report->fault.kind) {
        warm_up_note(self, call, time->ns);
    }
    if (self->setup.puzzles && time->count && !report->fault.kind) {
        call.count = time->count;
        call.step = LESSER(call.step, call.count);
        check_lateness_and_grids(self, call, time->ns);
    }
    if (time->count && self->covered < self->setup.items) {
        self->covered = GREATER(self->covered, LESSER(position + time->count, self->setup.items));
        const uint64_t board_ns = self->checker->usual_ns;
        self->worker_per_pass =
            board_ns >= LONG_BOARD_NS || board_ns * self->setup.items >= LONG_PASS_NS;
    }
    return time->count && !checker_aborted(self->checker);
}

uint32_t trial_time_each(trial *self, uint64_t position, uint32_t count, uint64_t enough_ns) {
    trial_prepare(self, position);
    if (self->checker->over) {
        return 0;
    }
    const call_request call = {.count = LESSER(count, self->checker->setup.capacity),
                               .step = 1,
                               .limit = self->setup.settings.limit,
                               .first = position,
                               .enough_ns = GREATER(enough_ns, 1)};
    const call_report *report = trial_call(self, call);
    keep_each(self, position, report);
    return checker_aborted(self->checker) ? 0 : report->answered;
}

double trial_load(trial *const *trials, size_t count) {
    const size_t delay_ns = SUM(one, trials, count, (*one)->delay_ns);
    const size_t own_ns = SUM(one, trials, count, (*one)->measured_ns);
    return (double)delay_ns / (double)GREATER(delay_ns + own_ns, 1);
}

bool trial_can_seek(const trial *self) {
    return self->setup.puzzles || self->setup.strategy->info.capabilities & SBENCH_CAN_SEEK;
}

bool trial_was_too_short(const trial *self, const call_time *time) {
    return !self->setup.settings.batch && time->count < self->checker->setup.capacity &&
           time->ns < TRIAL_LEAST_WORK * self->checker->startup_ns && !trial_has_faults(self);
}

uint32_t trial_first_batch(const trial *self) {
    return strategy_makes_all_at_once(self->setup.strategy) ? self->setup.items
                                                            : GREATER(self->run_length.least, 1);
}
