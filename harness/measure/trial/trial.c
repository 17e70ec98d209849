#include "measure/trial/trial.h"

#include "base/text.h"
#include "check/claims.h"
#include "exec/batch_size.h"
#include "os/clock.h"

#define ALPHA 0.05

/* After the first pass, a solver that only counts has its grids checked after every nth call. */
enum { GRID_CHECK_PERIOD = 8 };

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
    return self;
}

bool trial_close(trial *self, errmsg *error) {
    const workload *puzzles = self->setup.puzzles;
    const bool ok =
        !checker_aborted(self->checker) ||
        FAIL(error, "%s%s%s was not measured: %s", self->setup.strategy->label,
             puzzles ? " on " : "", puzzles ? puzzles->label : "", self->checker->end.reason.text);
    checker_free(self->checker);
    free(self->rerun);
    free(self->each);
    free(self);
    return ok;
}

static void describe_boards(const checker *maker, result_entry *entry) {
    const sbench_instance *claims = &maker->instance->declared;
    buffer text = {0};
    claims_describe(claims, &text);
    entry->claims = buffer_take(&text);
    entry->covered = maker->made.boards.count;
    entry->min_clues = maker->made.min_clues;
    entry->max_clues = maker->made.max_clues;
    if (!(claims->claims & SBENCH_CLAIM_FULL)) {
        entry->unique_share = (double)maker->made.unique / (double)maker->made.boards.count;
    }
}

static void describe_times(const trial *self, const fraction *rounds, size_t round_count) {
    result_entry *entry = self->setup.entry;
    const plugin_info *info = &self->setup.strategy->info;
    const double counted = (double)self->counted_items;
    for (uint32_t i = 0; i < info->counter_count && self->counted_items; i++) {
        *APPEND(entry->counters, entry->counter_count) =
            (named_number){mem_text(info->counters[i]), (double)self->counters[i] / counted};
    }
    for (size_t i = 0; i < round_count; i++) {
        *APPEND(entry->rounds, entry->round_count) = rounds[i].above / rounds[i].below;
    }
    entry->timed_items = self->timed_items;
    entry->measured_ns = self->measured_ns;
    entry->ns_per_item = interval_of_ratio(rounds, round_count, ALPHA);
    entry->cpu_ns_per_item = self->counted_items ? (double)self->cpu_ns / counted : NAN;
    entry->startup_ns =
        interval_quantile(self->checker->startups, self->checker->startup_count, 0.5);
    fault_withdraw_time(entry);
}

void trial_finish(trial *self, const fraction *rounds, size_t round_count) {
    result_entry *entry = self->setup.entry;
    checker *subject = self->checker;
    if (subject->end.kind == OUTCOME_UNSUPPORTED && !trial_has_faults(self)) {
        entry->status = STATUS_UNSUPPORTED;
        mem_replace(&entry->note, subject->end.reason.text);
    }
    entry->items = self->setup.items;
    entry->covered = self->covered;
    entry->checked = self->verified + entry->wrong;
    entry->peak_memory = checker_peak_memory(subject);
    mem_replace(&entry->variant, subject->instance->variant[0] ? subject->instance->variant : NULL);
    if (subject->made.boards.count) {
        describe_boards(subject, entry);
    }
    describe_times(self, rounds, round_count);
}

/* Keeps the times of single puzzles for latency.c, as long as they follow on one another. */
static void keep_each(trial *self, uint64_t position, const call_report *report) {
    const batch_memory *memory = self->checker->memory;
    const uint32_t hung = report->covered > report->answered && report->lost_ns;
    for (uint32_t i = 0; i < report->answered + hung && position + i == self->each_count &&
                         self->each_count < self->setup.items;
         i++) {
        const bool late = i == report->answered || memory->counts[i] == SBENCH_GAVE_UP ||
                          memory->times[i] > self->setup.settings.timeout_ns;
        *APPEND(self->each, self->each_count) = late ? INFINITY : (double)memory->times[i];
    }
}

static const call_report *call_solver(trial *self, call_request call) {
    checker *subject = self->checker;
    workload_fill(self->setup.puzzles, self->setup.items, call.first, call.count,
                  subject->memory->puzzles);
    const call_report *report = checker_call(subject, call, &self->key);
    if (report->step == 1 && call.limit == self->setup.settings.limit) {
        keep_each(self, call.first, report);
    }
    for (size_t i = 0; i < subject->late_count; i++) {
        self->first_late = LESSER(self->first_late, subject->late[i]);
    }
    self->one_by_one |= report->lost_ns &&
                        (!self->setup.strategy->traits.has_startup || report->fault.needs_context);
    return report;
}

static const call_report *call_generator(trial *self, call_request call) {
    const uint32_t items = self->setup.items;
    call.first = strategy_makes_all_at_once(self->setup.strategy) ? 0 : call.first % items;
    call.count = (uint32_t)LESSER(call.count, items - call.first);
    call.step = LESSER(call.step, call.count);
    call.limit = 0;
    if (call.first == 0 && !trial_can_seek(self) && self->checker->calls) {
        checker_replace_instance(self->checker);
    }
    return checker_call(self->checker, call, NULL);
}

/* A call that lost the core, and never waited for anything of its own accord, was held up by other
 * processes alone. Its processor time is then its true time. Without this, load would count most
 * against whoever has the longest calls. Only a short call is still spoilt, by its cold caches. */
static call_time account(trial *self, const call_report *report) {
    const call_info *usage = &report->usage;
    const bool held_up = usage->preemptions && !usage->waits && usage->cpu_ns;
    const uint64_t ns = held_up ? LESSER(report->ns, usage->cpu_ns) : report->ns;
    const call_time time = {.count = report->covered,
                            .ns = ns + report->lost_ns,
                            .preempted = usage->preemptions && (!held_up || ns < 2 * MILLISECOND)};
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
        call_solver(self, call);
    }
}

bool trial_run(trial *self, uint64_t position, uint32_t count, call_time *time) {
    const settings *run = &self->setup.settings;
    *time = (call_time){0};
    self->checker->late_count = 0;
    if (self->checker->over) {
        return false;
    }
    count = LESSER(count, self->checker->setup.capacity);
    const uint32_t batch = self->one_by_one ? 1 : (uint32_t)run->batch;
    call_request call = {.count = count,
                         .step = batch ? LESSER(batch, count) : count,
                         .limit = run->limit,
                         .first = position,
                         .enough_ns = self->one_by_one ? run->timeout_ns : 0};
    const call_report *report = (self->setup.puzzles ? call_solver : call_generator)(self, call);
    *time = account(self, report);
    if (self->setup.puzzles && time->count && !report->fault.kind) {
        call.count = time->count;
        call.step = LESSER(call.step, call.count);
        check_lateness_and_grids(self, call, time->ns);
    }
    if (time->count) {
        self->covered = GREATER(self->covered, LESSER(position + time->count, self->setup.items));
    }
    return time->count && !checker_aborted(self->checker);
}

uint32_t trial_time_each(trial *self, uint64_t position, uint32_t count, uint64_t enough_ns) {
    if (self->checker->over) {
        return 0;
    }
    const call_request call = {.count = LESSER(count, self->checker->setup.capacity),
                               .step = 1,
                               .limit = self->setup.settings.limit,
                               .first = position,
                               .enough_ns = GREATER(enough_ns, 1)};
    const uint32_t answered = call_solver(self, call)->answered;
    return checker_aborted(self->checker) ? 0 : answered;
}

bool trial_can_seek(const trial *self) {
    return self->setup.puzzles || self->setup.strategy->info.capabilities & SBENCH_CAN_SEEK;
}

bool trial_was_too_short(const trial *self, const call_time *time) {
    return !self->setup.settings.batch && time->count < self->checker->setup.capacity &&
           time->ns < TRIAL_LEAST_WORK * self->checker->startup_ns && !trial_has_faults(self);
}

uint32_t trial_first_batch(const trial *self) {
    return strategy_makes_all_at_once(self->setup.strategy) ? self->setup.items : 1;
}
